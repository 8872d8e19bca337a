// The build's own checks: each must pass what is sound, and name what is not.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace {
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

struct Outcome {
  bool succeeded;
  std::string output;
};

Outcome shell(const std::string& command) {
  FILE* pipe = popen(("(" + command + ") 2>&1").c_str(), "r");
  std::string output;
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
  return {pclose(pipe) == 0, output};
}

std::string complaint(const Outcome& outcome) {
  EXPECT_FALSE(outcome.succeeded) << outcome.output;
  return outcome.output;
}

std::string result(const Outcome& outcome) {
  EXPECT_TRUE(outcome.succeeded) << outcome.output;
  return outcome.output;
}

std::string scratch_file(const std::string& name, const std::string& text) {
  const std::filesystem::path folder = BUILD_DIR "/tests/build.scratch";
  std::filesystem::create_directories(folder);
  std::ofstream(folder / name) << text;
  return folder / name;
}

Outcome cpp_constants(const std::string& package) {
  const std::string header = scratch_file("constants.h", "");
  return shell(PYTHON " rtl/scripts/constants.py " + package + " --output " + header + " && cat " +
               header);
}

Outcome configure(const std::string& overrides) {
  const std::string package = scratch_file("config_pkg.sv", "");
  const Outcome outcome = shell(PYTHON " rtl/scripts/configure.py --output " + package + " " +
                                scratch_file("sizes.toml", overrides));
  return outcome.succeeded ? cpp_constants(package) : outcome;
}

TEST(Constants, EvaluatesExpressionsAndNumbersEnumerators) {
  const std::string package = scratch_file("example_pkg.sv", R"(
    localparam int Words = 8'h30 / 2;  // localparam int Hidden = 1;
    localparam paddr_t Base = 32'h8000_0000 + paddr_t'($clog2(Words));
    typedef enum logic [2:0] {First, Fifth = 3'b100, Sixth} order_e;)");
  EXPECT_THAT(result(cpp_constants(package)),
              AllOf(HasSubstr("int Words = 24;"), HasSubstr("uint32_t Base = 0x80000005;"),
                    HasSubstr("First = 0x0;"), HasSubstr("Sixth = 0x5;"),
                    testing::Not(HasSubstr("Hidden"))));
}

TEST(Configuration, OverridesOnlyWhatItNames) {
  EXPECT_THAT(result(configure("RobEntries = 64\nHasMswat = false")),
              AllOf(HasSubstr(" RobEntries = 64;"), HasSubstr(" HasMswat = false;"),
                    HasSubstr(" Width = 4;")));
}

TEST(Configuration, SuggestsTheNearestKey) {
  EXPECT_THAT(complaint(configure("rob_entries = 64")), HasSubstr("did you mean RobEntries?"));
}

TEST(Configuration, RefusesImpossibleValues) {
  EXPECT_THAT(complaint(configure("RobEntries = 96")), HasSubstr("must be a power of two"));
  EXPECT_THAT(complaint(configure("Cores = 2")), HasSubstr("Cores = 2: it must be from 4"));
  EXPECT_THAT(complaint(configure("RobEntries = 32")), HasSubstr("set WindowEntries to 32"));
  EXPECT_THAT(complaint(configure("Width = 'wide'")), HasSubstr("must be a whole number"));
  EXPECT_THAT(complaint(configure("HasMswat = 2")), HasSubstr("must be true or false"));
  EXPECT_THAT(complaint(configure("Width: 2")), HasSubstr("line 1"));
}

TEST(Configuration, LimitsEverySize) {
  const std::string sizes =
      result(shell(R"(sed -nE 's/.*localparam int (\w+) .*/\1 = -1/p' rtl/config_pkg.sv)"));
  const std::string refusals = complaint(configure(sizes));
  std::istringstream lines(sizes);
  for (std::string line; std::getline(lines, line);) EXPECT_THAT(refusals, HasSubstr(" " + line));
}

Outcome run_suite_that(const std::string& script) {
  const std::string suite = scratch_file("suite", "#!/bin/sh\n" + script);
  return shell("chmod +x " + suite + " && " PYTHON " .make/run_tests.py " + suite);
}

TEST(TestRunner, CountsFailuresCrashesAndSilence) {
  const std::string passes = "echo '[  PASSED  ] 3 tests.'\n";
  EXPECT_THAT(result(run_suite_that(passes)), EndsWith("\n3 passed, 0 failed\n"));
  EXPECT_THAT(complaint(run_suite_that(passes + "echo '[  FAILED  ] 2 tests, listed'; exit 1")),
              EndsWith("\n3 passed, 2 failed\n"));
  EXPECT_THAT(complaint(run_suite_that("kill -KILL $$")), EndsWith("\n0 passed, 1 failed\n"));
  EXPECT_THAT(complaint(run_suite_that("true")), EndsWith("\n0 passed, 1 failed\n"));
}

Outcome yosys(const std::string& top, const std::string& commands) {
  return shell(YOSYS " -q -p 'read_slang --threads 1 tests/build/yosys_cases.sv --top " + top +
               "; " + commands + "'");
}

Outcome synth_check(const std::string& top) { return yosys(top, "script rtl/synth/check.ys"); }

TEST(SynthCheck, PassesASoundModule) { EXPECT_EQ(result(synth_check("sound")), ""); }

TEST(SynthCheck, FindsALatch) {
  EXPECT_THAT(complaint(synth_check("with_latch")),
              AllOf(HasSubstr("@latches"), HasSubstr("held")));
}

TEST(SynthCheck, FindsALoopThroughTwoModules) {
  EXPECT_THAT(complaint(synth_check("with_loop")), HasSubstr("logic loop"));
}

TEST(SynthCheck, FindsABigArrayOfFlipFlops) {
  EXPECT_THAT(complaint(synth_check("with_packed_array")),
              AllOf(HasSubstr("not_memories"), HasSubstr("words_q")));
}

TEST(SynthCheck, FindsStateThatSnapshotsWouldMiss) {
  EXPECT_THAT(complaint(synth_check("with_unnamed_register")), HasSubstr("/data_o"));
  EXPECT_THAT(complaint(synth_check("with_unnamed_memory")), HasSubstr("/words"));
}

TEST(Banking, LeavesOneWritePortPerBankAndTheSameBehaviour) {
  // Two fields of three banks each, and each field's table of live banks.
  const Outcome outcome = yosys("three_writers",
                                "script rtl/synth/bank_memories.ys; memory_collect; "
                                "select -assert-count 6 t:$mem_v2 r:WR_PORTS=1 %i; "
                                "memory_map; bmuxmap; opt_clean; "
                                "sat -seq 4 -set-init-zero -prove agrees_o 1 -verify");
  EXPECT_TRUE(outcome.succeeded) << outcome.output;
}
}  // namespace
