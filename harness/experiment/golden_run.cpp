#include "harness/experiment/golden_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace harness {
namespace {

constexpr std::uint64_t QuietCycles = 10'000'000;  // Between two lines of progress.

// Fills in what the run shows, and returns the settings that its profile asks for.
sim::MswatSettings measure(GoldenRun& golden) {
  sim::Machine machine(golden.image, golden.options);
  golden.first_user_cycle = 0;
  machine.observe([&](unsigned, const sim::Retirement& record) {
    if (record.mode != soc::ModeUser || !golden.image.in_region(record.pc)) return;
    golden.last_user_cycle = machine.cycles();
    if (golden.first_user_cycle == 0) golden.first_user_cycle = machine.cycles();
  });
  const sim::MswatStatus& status = machine.mswat_status();
  std::optional<sim::Machine::Stop> stop;
  while (!stop && status.diagnoses.empty()) {
    stop = machine.step();
    if (machine.cycles() % QuietCycles != 0) continue;
    fmt::print(stderr, "the run with no fault is at {} million cycles\n",
               machine.cycles() / 1'000'000);
  }

  if (stop != sim::Machine::Stop::Exited) {
    throw std::invalid_argument(fmt::format(
        "the program fails with no fault planted, so mend it first (`mswat run` shows more): {}",
        stop ? machine.describe(*stop)
             : fmt::format("core{} shows the symptom {} at cycle {}",
                           status.diagnoses[0].symptom_core, name(status.diagnoses[0].symptom),
                           machine.cycles())));
  }
  golden.result = guest_result(machine);
  golden.cycles = machine.cycles();
  return sim::profiled(status, golden.options.mswat);
}

}  // namespace

GoldenRun profile(sim::MemoryImage image, std::span<const std::uint8_t> rom,
                  const sim::MswatSettings& settings) {
  GoldenRun golden;
  golden.image = std::move(image);
  golden.options = {.lockstep = false, .rom = rom, .mswat = settings};
  golden.options.mswat.heuristic_detectors = false;
  const sim::MswatSettings profiled = measure(golden);
  if (std::exchange(golden.options.mswat, profiled).checkpoint_interval() !=
      profiled.checkpoint_cycles) {
    measure(golden);
  }
  golden.options.lockstep = true;
  return golden;
}

sim::GuestResult guest_result(const sim::Machine& machine) {
  return sim::read_guest_result([&](std::uint64_t address, std::span<std::uint8_t> bytes) {
    machine.read_memory(address, bytes);
  });
}

sim::GuestResult guest_result(const sim::Iss& iss) {
  return sim::read_guest_result([&](std::uint64_t address, std::span<std::uint8_t> bytes) {
    std::copy_n(iss.dram().data(address), bytes.size(), bytes.begin());
  });
}

}  // namespace harness
