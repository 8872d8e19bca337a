#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/bundled.h"
#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/cli/shared_options.h"
#include "harness/experiment/golden_run.h"
#include "harness/report/story.h"
#include "sim/iss/iss.h"

namespace harness {
namespace {

constexpr std::uint64_t HighestExitStatus = 255;

struct Finished {
  std::optional<std::string> failure;  // Why the program did not reach its end.
  std::uint64_t exit_status = 0;
  std::uint64_t cycles = 0;
  std::uint64_t instructions = 0;
  std::string uart_output;
  sim::GuestResult guest;  // Empty for a bare program.
  sim::MswatStatus mswat;
};

std::string_view cause_of(sim::Iss::Stop stop) {
  if (stop == sim::Iss::Stop::Asleep) return "every core is asleep, with nothing to wake it";
  if (stop == sim::Iss::Stop::Trapping) return "no core retires anything: those awake only trap";
  return "the program has not ended";
}

Finished run_on_iss(const sim::MemoryImage& image, std::uint64_t cycle_limit) {
  sim::Iss iss(image);
  const sim::Iss::Stop stop = iss.run(cycle_limit);
  Finished run;
  run.cycles = iss.cycles();
  run.instructions = iss.instructions();
  run.uart_output = iss.uart_output();
  if (stop == sim::Iss::Stop::Exited) {
    run.exit_status = iss.exit_status();
  } else {
    run.failure = fmt::format("at cycle {}, {}", run.cycles, cause_of(stop));
  }
  if (image.panic_pc) run.guest = guest_result(iss);
  return run;
}

Finished run_on_rtl(const sim::MemoryImage& image, std::uint64_t cycle_limit,
                    const Arguments& arguments) {
  sim::MachineOptions options;
  options.lockstep = arguments.has("check");
  options.mswat = mswat_settings_from(arguments);
  if (image.panic_pc) options.rom = bundled_rom();
  sim::Machine machine(image, options);
  if (const auto path = arguments.text("wave")) machine.record_wave(*path);
  const sim::Machine::Stop stop = machine.run(cycle_limit);
  Finished run;
  run.cycles = machine.cycles();
  run.instructions = machine.instructions();
  run.uart_output = machine.uart_output();
  run.mswat = machine.mswat_status();
  if (stop == sim::Machine::Stop::Exited) {
    run.exit_status = machine.exit_status();
  } else {
    run.failure = machine.describe(stop);
  }
  if (image.panic_pc) run.guest = guest_result(machine);
  return run;
}

void show_output(const Finished& run) {
  fmt::print("{}{}", run.uart_output, run.guest.standard_output);
  static_cast<void>(std::fflush(stdout));
  fmt::print(stderr, "{}", run.guest.standard_error);
  if (!run.guest.unsupported_calls.empty()) {
    fmt::print(stderr, "mswat: the kernel answered these system calls with ENOSYS: {}\n",
               fmt::join(run.guest.unsupported_calls, ", "));
  }
  for (const sim::Diagnosis& diagnosis : run.mswat.diagnoses) {
    fmt::print(stderr, "mswat: at cycle {}, symptom {} on core{}; verdict: {}\n",
               diagnosis.symptom_cycle, name(diagnosis.symptom), diagnosis.symptom_core,
               describe_verdict(diagnosis));
  }
  if (!run.guest.message.empty()) fmt::print(stderr, "mswat: {}\n", run.guest.message);
}

// The guest chooses its files' names, so only those that the user gave reach the host.
void save_files(const sim::GuestResult& guest, std::map<std::string, ResultFile> wanted) {
  for (const auto& [path, bytes] : guest.written_files) {
    if (const auto file = wanted.extract(guest_path(path))) {
      file.mapped().write_text(bytes);
    } else {
      fmt::print(stderr, "mswat: the program wrote {:?}; name it with --output to keep it\n", path);
    }
  }
  for (const auto& [path, file] : wanted) {
    fmt::print(stderr, "mswat: the program did not write {}\n", path);
  }
}

int run(const Arguments& arguments) {
  const bool on_iss = arguments.has("iss");
  if (on_iss && (arguments.has("check") || arguments.has("wave"))) {
    throw std::invalid_argument("--check and --wave look at the RTL: leave out --iss");
  }
  const sim::Program program = program_from(arguments.operands(), arguments);
  const std::uint64_t cycle_limit = arguments.number("max-cycles", 1).value_or(UINT64_MAX);
  const ResultFile json_file(arguments.text("json"));
  std::map<std::string, ResultFile> wanted;
  for (const std::string& path : arguments.all("output")) {
    wanted.emplace(guest_path(path), path);
  }
  const sim::MemoryImage image = arguments.has("bare")
                                     ? sim::load_bare_program(program)
                                     : sim::load_program(program, bundled_kernel());

  const auto start = std::chrono::steady_clock::now();
  const Finished run =
      on_iss ? run_on_iss(image, cycle_limit) : run_on_rtl(image, cycle_limit, arguments);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;

  show_output(run);
  if (run.failure) throw std::runtime_error(*run.failure);
  save_files(run.guest, std::move(wanted));
  json_file.write_json({{"exit_status", run.exit_status},
                        {"cycles", run.cycles},
                        {"instructions", run.instructions},
                        {"host_seconds", spent.count()},
                        {"symptoms", run.mswat.symptoms()},
                        {"dismissed_alarms", run.mswat.dismissals()},
                        {"high_os_peak", run.mswat.high_os_peak},
                        {"loop_peak", run.mswat.loop_peak}});
  // A bare program's status can be wider than the host's, where 256 would read as success.
  return static_cast<int>(std::min(run.exit_status, HighestExitStatus));
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .operands = "PROGRAM [OPTION]... [-- ARGUMENT...]",
          .summary = "Run a program with no fault, and exit with its status.",
          .example = "mswat run lu --check -- small",
          .options =
              Options{{"iss", "", "Use the instruction-set simulator in place of the RTL."},
                      {"check", "", "Check every retired instruction against the ISS."},
                      {"bare", "", "PROGRAM is an M-mode ELF file that ends through `tohost`."},
                      {"wave", "F.fst", "Write the registers' waveforms."},
                      {"max-cycles", "N", "Give up after this many cycles."},
                      {"output", "FILE", "Keep this file, which the program writes. Repeatable."}} +
              program_options() + mswat_options(),
          .run = run};
}

}  // namespace harness
