#include "tests/firmware/guest_run.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace tests {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "mswat-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path = pattern;
}

Scratch::~Scratch() { fs::remove_all(path); }

void Scratch::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((path / name).parent_path());
  std::ofstream(path / name, std::ios::binary) << bytes;
}

sim::Program test_program(const std::string& name, const std::string& test_case) {
  std::string numbers;
  for (int line = 0; line < 3000; ++line) numbers += std::to_string(line * 7919 % 100'003) + '\n';
  return {.name = name,
          .executable = sim::read_host_file(BUILD_DIR "/programs/test_" + name + ".elf"),
          .arguments = {test_case, "two words", ""},
          .environment = {"GREETING=a=b c"},
          .standard_input = numbers,
          .input_files = {{"data/input.txt", numbers}, {"empty", ""}}};
}

sim::MemoryImage boot_image(const sim::Program& program) {
  static const std::string kernel = sim::read_host_file(BUILD_DIR "/firmware/kernel.elf");
  return sim::load_program(program,
                           {reinterpret_cast<const std::uint8_t*>(kernel.data()), kernel.size()});
}

sim::GuestResult result_in(const sim::Dram& dram) {
  return sim::read_guest_result([&dram](std::uint64_t address, std::span<std::uint8_t> bytes) {
    if (address < soc::DramBase || address - soc::DramBase + bytes.size() > soc::DramBytes) {
      throw std::out_of_range("the reader left DRAM");
    }
    std::copy_n(dram.data(address), bytes.size(), bytes.begin());
  });
}

sim::GuestResult run_on_iss(const sim::Program& program, const sim::IssOptions& options) {
  constexpr std::uint64_t CycleLimit = 500'000'000;
  sim::Iss iss(boot_image(program), options);
  const bool exited = iss.run(CycleLimit) == sim::Iss::Stop::Exited;
  sim::GuestResult result = result_in(iss.dram());
  if (!exited || static_cast<int>(iss.exit_status()) != result.exit_status) {
    throw std::runtime_error("no proper end after this output: " + result.standard_output);
  }
  return result;
}

sim::GuestResult run_on_qemu(const sim::Program& program) {
  const Scratch scratch;
  scratch.write("program", program.executable);
  fs::permissions(scratch.path / "program", fs::perms::owner_all);
  scratch.write("in", program.standard_input);
  for (const auto& [name, bytes] : program.input_files) scratch.write("root/" + name, bytes);
  fs::create_directories(scratch.path / "root");

  const auto quoted = [](const std::string& text) { return " '" + text + "'"; };
  std::string command = "ulimit -c 0; cd" + quoted(scratch.path / "root") + " && exec env";
  for (const std::string& variable : program.environment) command += quoted(variable);
  command += " qemu-riscv64 ../program";
  for (const std::string& argument : program.arguments) command += quoted(argument);
  const int status = std::system((command + " <../in >>../out 2>>../err").c_str());

  using Ending = sim::GuestResult::Ending;
  sim::GuestResult result;
  result.ending = WIFEXITED(status) ? Ending::Exited : Ending::Signalled;
  result.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  result.standard_output = sim::read_host_file(scratch.path / "out");
  const std::string errors = sim::read_host_file(scratch.path / "err");
  result.standard_error = errors.substr(0, errors.find("qemu: uncaught"));
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path / "root")) {
    if (!entry.is_regular_file()) continue;
    const std::string name = entry.path().lexically_relative(scratch.path / "root");
    const std::string bytes = sim::read_host_file(entry.path());
    const auto input = program.input_files.find(name);
    if (input == program.input_files.end() || input->second != bytes)
      result.written_files[name] = bytes;
  }
  return result;
}

}  // namespace tests
