// Turns a user's program and its inputs into the DRAM contents that a machine boots from.
// Bad input throws std::invalid_argument with a message that names the cause and the cure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/memory_image.h"

namespace sim {

// Everything that a guest can see of the host. Contents are byte strings.
struct Program {
  std::string name;                      // Its argv[0], and its name in messages.
  std::string executable;                // A static RISC-V Linux executable.
  std::vector<std::string> arguments;    // From argv[1] on.
  std::vector<std::string> environment;  // Each reads NAME=VALUE.
  std::string standard_input;
  std::map<std::string, std::string> input_files;  // By the path under which the guest opens them.
};

inline constexpr std::uint64_t MaxHostFileBytes = 256 << 20;
inline constexpr std::uint64_t MaxInputBytes = 128 << 20;  // Of all inputs together.

// The contents of a host file, to fill a Program with.
[[nodiscard]] std::string read_host_file(const std::filesystem::path& path);

// `firmware` is the ELF file of the boot firmware and kernel.
// The kernel ends the program with Ending::CheckFired if it calls one of `check_functions`.
[[nodiscard]] MemoryImage load_program(const Program& program,
                                       std::span<const std::uint8_t> firmware,
                                       std::span<const std::uint64_t> check_functions = {});

// Loads an M-mode executable that starts at the reset vector and ends through its `tohost` symbol.
// Only the name and the executable of `program` matter.
[[nodiscard]] MemoryImage load_bare_program(const Program& program);

}  // namespace sim
