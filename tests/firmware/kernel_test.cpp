#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "sim/isa/guest_abi.h"
#include "tests/firmware/guest_run.h"

namespace tests {
namespace {

using Ending = sim::GuestResult::Ending;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Case {
  const char* program;
  const char* name;
  int status = 0;
};
void PrintTo(const Case& test_case, std::ostream* stream) { *stream << test_case.name; }

constexpr int killed_by(int signal) { return 128 + signal; }

constexpr Case Cases[] = {
    {"system", "mutexes_and_barriers"},
    {"system", "hundreds_of_threads"},
    {"system", "spinning_threads_take_turns"},
    {"system", "threads_come_and_go"},
    {"system", "condition_variables"},
    {"system", "timeouts"},
    {"system", "raw_futexes"},
    {"system", "cancellation"},
    {"system", "first_thread_ends_first"},
    {"system", "exit_from_another_thread", 42},
    {"system", "mappings"},
    {"system", "remapping"},
    {"system", "random_mapping_calls"},
    {"system", "heap_and_large_bss"},
    {"system", "freed_pages_come_back_zeroed"},
    {"system", "shootdown_of_busy_cores"},
    {"system", "shootdown_of_idle_cores"},
    {"system", "generated_code"},
    {"system", "standard_input"},
    {"system", "input_and_output_files"},
    {"system", "positions_and_holes"},
    {"system", "names_and_descriptors"},
    {"system", "mapped_files"},
    {"system", "every_alignment"},
    {"system", "large_transfers"},
    {"system", "threads_share_output"},
    {"system", "handlers_and_masks"},
    {"system", "handler_mends_a_fault"},
    {"system", "handlers_leave_registers_alone"},
    {"system", "signals_interrupt_waits"},
    {"system", "signals_between_threads"},
    {"system", "overflow_on_alternate_stack"},
    {"system", "aborts", killed_by(SIGABRT)},
    {"system", "follows_null", killed_by(SIGSEGV)},
    {"system", "overflows_stack", killed_by(SIGSEGV)},
    {"system", "overflows_thread_stack", killed_by(SIGSEGV)},
    {"system", "writes_to_code", killed_by(SIGSEGV)},
    {"system", "reads_kernel_memory", killed_by(SIGSEGV)},
    {"system", "runs_illegal_instruction", killed_by(SIGILL)},
    {"system", "terminates_itself", killed_by(SIGTERM)},
    {"library", "arguments_and_environment"},
    {"library", "streams"},
    {"library", "exceptions"},
    {"library", "uncaught_exception", killed_by(SIGABRT)},
    {"library", "mathematics"},
    {"library", "sorting"},
    {"library", "openmp"},
};

class LikeQemu : public testing::TestWithParam<Case> {};

TEST_P(LikeQemu, UnderCoarseAndFineInterleaving) {
  const sim::Program program = test_program(GetParam().program, GetParam().name);
  const sim::GuestResult expected = run_on_qemu(program);
  ASSERT_EQ(expected.exit_status, GetParam().status);
  if (expected.exit_status == 0) ASSERT_THAT(expected.standard_output, EndsWith("done\n"));
  for (const std::uint64_t turn_cycles : {2000, 23}) {
    SCOPED_TRACE(turn_cycles);
    const sim::GuestResult result = run_on_iss(program, {.turn_cycles = turn_cycles});
    EXPECT_EQ(result.ending, expected.ending) << result.message;
    EXPECT_EQ(result.exit_status, expected.exit_status) << result.message;
    EXPECT_EQ(result.standard_output, expected.standard_output);
    EXPECT_EQ(result.standard_error, expected.standard_error);
    EXPECT_TRUE(result.written_files == expected.written_files);
    EXPECT_THAT(result.unsupported_calls, IsEmpty());
    EXPECT_FALSE(result.damaged);
  }
}
INSTANTIATE_TEST_SUITE_P(Kernel, LikeQemu, testing::ValuesIn(Cases),
                         testing::PrintToStringParamName());

sim::GuestResult run_case(const std::string& name) {
  return run_on_iss(test_program("system", name));
}
std::string output_of(const std::string& name) { return run_case(name).standard_output; }

TEST(Kernel, SpreadsThreadsOverAllCores) {
  const std::string cores = std::to_string(soc::Cores);
  EXPECT_THAT(output_of("threads_spread_over_cores"), StartsWith(cores + " of " + cores));
}

TEST(Kernel, KeepsPinnedThreadsOnTheirCores) {
  EXPECT_THAT(output_of("affinity"), StartsWith("misplaced = 0"));
}

TEST(Kernel, TellsOfADeadMutexOwner) {
  EXPECT_THAT(output_of("robust_mutex"), StartsWith("EOWNERDEAD"));
}

TEST(Kernel, RefusesBeyondItsLimits) {
  EXPECT_THAT(output_of("too_many_threads"), StartsWith("count = 1024"));
  EXPECT_THAT(output_of("storage_fills_up"),
              testing::MatchesRegex(
                  ".* = -1 ENOSPC\n.* = 0 \n.* = -1 ENOSPC\n.* = 0 \nfiles = 1019 \ndone\n"));
}

TEST(Kernel, KillsAProgramThatExhaustsMemory) {
  const sim::GuestResult result = run_case("out_of_memory");
  EXPECT_EQ(result.exit_status, killed_by(SIGKILL));
  EXPECT_THAT(result.message, HasSubstr("MiB of memory"));
}

TEST(Kernel, SaysWhereAProgramCrashed) {
  EXPECT_THAT(run_case("follows_null").message,
              testing::MatchesRegex("killed by SIGSEGV at pc 0x[0-9a-f]+, address 0x0"));
}

TEST(Kernel, NamesUnsupportedCalls) {
  const sim::GuestResult result = run_case("unsupported_calls");
  EXPECT_THAT(result.standard_output, StartsWith("fork() = -1 ENOSYS"));
  EXPECT_THAT(result.unsupported_calls, ElementsAre("clone", "chroot", "system call 5000"));
}

TEST(Kernel, ReachesNoHostFile) {
  const Scratch scratch;
  scratch.write("file", "host");
  const std::string path = scratch.path / "file";
  sim::Program program = test_program("system");
  program.arguments = {"host_files_are_out_of_reach", path};
  const sim::GuestResult result = run_on_iss(program);
  EXPECT_THAT(result.standard_output, HasSubstr("ENOENT"));
  EXPECT_THAT(result.written_files, ElementsAre(testing::Pair(path, "guest")));
  EXPECT_EQ(sim::read_host_file(path), "host");
}

TEST(Kernel, DrawsTheSameRandomBytesInEveryRun) {
  const std::string output = output_of("random_bytes");
  EXPECT_THAT(output, testing::ContainsRegex("[0-9a-f]{12} [0-9a-f]{12}"));
  EXPECT_EQ(output, output_of("random_bytes"));
}

TEST(Kernel, LetsEveryCoreSleepWithNoTick) {
  sim::Iss iss(boot_image(test_program("system", "deadlock")));
  EXPECT_EQ(iss.run(10'000'000), sim::Iss::Stop::Asleep);
  EXPECT_EQ(result_in(iss.dram()).ending, Ending::Running);
}

TEST(Kernel, PanicsWhenItsRecordsAreCorrupt) {
  using namespace sim::guest_abi;
  sim::Iss iss(boot_image(test_program("system", "input_and_output_files")));
  iss.edit_dram().write(RecordsAddress + offsetof(Records, file_table.count), MaxFiles + 1);
  ASSERT_EQ(iss.run(10'000'000), sim::Iss::Stop::Exited);
  const sim::GuestResult result = result_in(iss.dram());
  EXPECT_EQ(result.ending, Ending::Panicked);
  EXPECT_EQ(iss.exit_status(), 255);
  EXPECT_THAT(result.message, HasSubstr("table.count <= abi::MaxFiles"));
}

TEST(Kernel, PanicsWhenItTraps) {
  sim::Iss iss(boot_image(test_program("hello")));
  iss.edit_dram().write(OutputRootAddress, sim::guest_abi::PageNumber{1});
  ASSERT_EQ(iss.run(10'000'000), sim::Iss::Stop::Exited);
  EXPECT_THAT(result_in(iss.dram()).message, HasSubstr("trap inside the kernel"));
}

TEST(Boot, EndsThroughAnIllegalInstructionOnAnUnexpectedTrap) {
  sim::Iss iss(boot_image(test_program("four_threads")));
  ASSERT_EQ(iss.run(1), sim::Iss::Stop::CycleLimit);
  iss.set_state_word(0, soc::StateMedeleg, 0);
  ASSERT_EQ(iss.run(1'000'000), sim::Iss::Stop::Exited);
  EXPECT_EQ(iss.exit_status(), 255);
  EXPECT_EQ(iss.state_word(0, soc::StateMcause), soc::CauseIllegalInstruction);
}

TEST(Boot, ServesTheSupervisorBinaryInterface) {
  sim::Program payload;
  payload.executable = sim::read_host_file(BUILD_DIR "/firmware/sbi_check.elf");
  sim::Iss iss(sim::load_bare_program(payload), {.turn_cycles = 10});
  ASSERT_EQ(iss.run(1'000'000), sim::Iss::Stop::Exited);
  EXPECT_EQ(iss.exit_status(), 0) << "that is the failing line of sbi_check.cpp";
}

}  // namespace
}  // namespace tests
