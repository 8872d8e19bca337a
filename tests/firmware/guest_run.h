// Runs the test programs under the kernel, and under qemu-riscv64 for reference.
#pragma once

#include <filesystem>
#include <string>

#include "sim/guest/program.h"
#include "sim/guest/result.h"
#include "sim/isa/guest_abi.h"
#include "sim/iss/iss.h"

namespace tests {

// Where the kernel keeps the root page of standard output, for tests that damage it.
inline constexpr std::uint64_t OutputRootAddress =
    sim::guest_abi::RecordsAddress + offsetof(sim::guest_abi::Records, file_table.files) +
    sim::guest_abi::StandardOutput * sizeof(sim::guest_abi::File) +
    offsetof(sim::guest_abi::File, root);

// A folder of its own, removed with its contents.
struct Scratch {
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  void write(const std::string& name, const std::string& bytes) const;
  std::filesystem::path path;
};

// One of tests/firmware/programs, with the arguments and inputs that its cases expect.
sim::Program test_program(const std::string& name, const std::string& test_case = "");
sim::MemoryImage boot_image(const sim::Program& program);

sim::GuestResult result_in(const sim::Dram& dram);
// Throws unless the machine powers off with the status that the kernel recorded.
sim::GuestResult run_on_iss(const sim::Program& program, const sim::IssOptions& options = {});
// The message is left empty.
sim::GuestResult run_on_qemu(const sim::Program& program);

}  // namespace tests
