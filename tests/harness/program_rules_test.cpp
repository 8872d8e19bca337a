// What a user can say about a program: regions, own checks, acceptable output, and the pre-checks.
#include "harness/experiment/program_rules.h"

#include <gmock/gmock.h>

#include "harness/bundled.h"
#include "harness/experiment/golden_run.h"
#include "harness/experiment/pictures.h"

namespace harness {
namespace {

using enum OutputMatch;
using testing::HasSubstr;

auto refuses(const std::string& cause, const std::string& cure) {
  return testing::ThrowsMessage<std::invalid_argument>(
      testing::AllOf(HasSubstr(cause), HasSubstr(cure)));
}

sim::GuestResult run_on_iss(const sim::MemoryImage& image) {
  sim::Iss iss(image);
  EXPECT_EQ(iss.run(iss.cycles() + 10'000'000), sim::Iss::Stop::Exited);
  return guest_result(iss);
}

sim::GuestResult wrote(const std::map<std::string, std::string>& files) {
  sim::GuestResult result;
  result.written_files = files;
  return result;
}

class Rules : public testing::Test {
 protected:
  static sim::Program flawed(const std::string& flaw) {
    sim::Program program;
    program.name = "flawed";
    program.executable = sim::read_host_file(BUILD_DIR "/programs/test_flawed.elf");
    program.arguments = {flaw};
    return program;
  }
  sim::MemoryImage image(const std::string& flaw = "none") {
    return boot_image(flawed(flaw), rules);
  }
  auto loading() {
    return [this] { image(); };
  }
  auto prechecking(const std::string& flaw) {
    return [this, flaw] { precheck(flawed(flaw), image(flaw), rules); };
  }

  ProgramRules rules;
};

TEST_F(Rules, AProgramThatOutlastsItsLimitIsRefused) {
  rules.max_cycles = 10'000;
  EXPECT_THAT(loading(), testing::ThrowsMessage<std::invalid_argument>(
                             testing::HasSubstr("raise --max-cycles")));
}

TEST_F(Rules, ARegionResumesOnTheRtlInLockstepAndBoundsTheFaults) {
  const GoldenRun whole = profile(image(), bundled_rom());
  rules.region = "smooth";
  const GoldenRun part = profile(image(), bundled_rom());
  EXPECT_EQ(part.result, whole.result);
  EXPECT_LT(part.cycles, whole.cycles - 50'000);
  EXPECT_LT(part.last_user_cycle, part.cycles - 20'000) << "the printing at the end is outside";
  sim::Machine machine(part.image, part.options);
  const sim::Machine::Stop stop = machine.run();
  EXPECT_EQ(stop, sim::Machine::Stop::Exited) << machine.describe(stop);
}

// Before any thread, while cores start or wake, and after the last.
TEST_F(Rules, ARegionCanBeginAnywhere) {
  const sim::GuestResult expected = run_on_iss(image());
  for (const char* name :
       {"main", "pthread_create", "start_thread", "solver::work(void*)", "pthread_barrier_wait",
        "_ZN6solver6smoothEld", "pthread_join", "exit"}) {
    rules.region = name;
    EXPECT_EQ(run_on_iss(image()), expected) << name;
  }
}

TEST_F(Rules, ABadFunctionIsNamedWithItsCure) {
  rules.region = "solver::smoothe";
  EXPECT_THAT(loading(), refuses("the nearest is solver::smooth", "noinline"));
  rules.region = "twin";
  EXPECT_THAT(loading(), refuses("several functions", "solver::twin(double)"));
  rules.region = "twin(int)";
  EXPECT_THAT(loading(), refuses("ends without calling", "another region"));
}

TEST_F(Rules, ACheckFunctionEndsTheRunBeforeItCanAbort) {
  const sim::GuestResult golden = run_on_iss(image());
  EXPECT_EQ(compare_output(golden, run_on_iss(image("failing")), rules), Different);
  rules.check_functions = {"report_corruption", "twin"};
  EXPECT_EQ(run_on_iss(image()), golden);
  // profile() refuses a run that shows a symptom.
  EXPECT_EQ(compare_output(golden, profile(image("failing"), bundled_rom()).result, rules),
            OwnCheckFired);
  EXPECT_THAT(prechecking("failing"), refuses("fires with no fault", "--self-check"));
}

TEST_F(Rules, PrechecksNameTheLineAndTheSettingForTiming) {
  EXPECT_THAT(prechecking("timed"),
              refuses("\"time (in us): ", R"(--ignore '^time +\(in +us\): +')"));
  EXPECT_THAT(prechecking("unordered"), refuses("is done", "add --unordered"));
  rules.ignored = {R"(^time +\(in +us\): +)"};
  rules.unordered = true;
  EXPECT_NO_THROW(prechecking("timed")());
  EXPECT_NO_THROW(prechecking("unordered")());
}

TEST_F(Rules, PrechecksRefuseOutputWithNoResult) {
  EXPECT_NO_THROW(prechecking("none")());
  EXPECT_THAT(prechecking("mute"), refuses("holds no result", "checksum"));
  rules.ignored = {"^sum"};
  EXPECT_THAT(prechecking("none"), refuses("holds no result", "--ignore"));
  rules.skips_prechecks = true;
  EXPECT_NO_THROW(prechecking("mute")());
  EXPECT_THAT(prechecking("failing"), refuses("SIGABRT", "mend it first"));
}

TEST_F(Rules, EveryBundledWorkloadPassesThePrechecks) {
  for (const auto& [name, bytes] : bundled_workloads()) {
    sim::Program program;
    program.name = name;
    program.executable = executable_named(program.name);
    rules = bundled_rules(name);
    EXPECT_NO_THROW(precheck(program, boot_image(program, rules), rules)) << name;
  }
}

TEST_F(Rules, OnlyNamedFilesAreCompared) {
  const sim::GuestResult golden = wrote({{"/out/result", "1"}, {"log", "a"}});
  rules.compared_files = {"./out//result"};
  EXPECT_EQ(compare_output(golden, wrote({{"/out/result", "1"}, {"log", "b"}}), rules), Same);
  EXPECT_EQ(compare_output(golden, wrote({{"/out/result", "2"}, {"log", "a"}}), rules), Different);
  rules.compared_files = {"result"};
  EXPECT_THAT([&] { check_rules_fit(golden, rules); },
              refuses("does not write result", "/out/result, log"));
}

TEST_F(Rules, PsnrIsTakenOverTheSamplesOfEachFormat) {
  const std::string samples(600, 'a');
  const std::string netpbm = "P5\n# grey\n20 30\n255\n" + samples + "P6 10 20 255\n" + samples;
  const std::string y4m = "YUV4MPEG2 W20 H20 F25:1\nFRAME\n" + samples + "FRAME\n" + samples;
  for (const std::string& pictures : {netpbm, y4m}) {
    const auto ratio = [&](std::size_t at, char error) {
      std::string faulty = pictures;
      faulty[at] = static_cast<char>(faulty[at] + error);
      return lowest_psnr(wrote({{"out", pictures}}), wrote({{"out", faulty}}), "");
    };
    // 255^2 * 1200 samples / 10^2 is 780,300.
    EXPECT_NEAR(ratio(pictures.size() - 1, 10), 58.9226, 1e-4);
    EXPECT_EQ(ratio(1, 1), 0);
    EXPECT_EQ(lowest_psnr(wrote({{"out", pictures}}), wrote({}), ""), 0);
  }
  rules.psnr = 50;
  EXPECT_THAT([&] { check_rules_fit(wrote({{"out", "text"}}), rules); },
              refuses("no 8-bit PGM", "--decoder"));
}

TEST_F(Rules, AnEncodersOutputIsJudgedDecoded) {
  rules.psnr = 50;
  rules.decoder = BUILD_DIR "/programs/test_unpack.elf";
  const auto match = [&](const std::string& runs) {
    return compare_output(wrote({{"runs", "5000 10 5000 90"}}), wrote({{"runs", runs}}), rules);
  };
  EXPECT_EQ(match("5001 10 4999 90"), WithinTolerance);  // 50.07 dB.
  EXPECT_EQ(match("5002 10 4998 90"), Different);
  EXPECT_EQ(match("5000 10 5000 90 broken"), Different);
  EXPECT_EQ(match("2000000000 10"), Different);
}

TEST_F(Rules, TheBundledCodecsAcceptASmallErrorOnly) {
  const auto golden_of = [this](const std::string& name) {
    sim::Program program;
    program.name = name;
    program.executable = executable_named(name);
    rules = bundled_rules(name);
    return run_on_iss(boot_image(program, rules));
  };
  const sim::GuestResult decoded = golden_of("mpegdec");
  sim::GuestResult faulty = decoded;
  std::string& video = faulty.written_files.at("video.y4m");
  video.back() ^= 1;
  EXPECT_EQ(compare_output(decoded, faulty, rules), WithinTolerance);
  for (char& sample : std::span(video).last(100)) sample ^= INT8_MIN;
  EXPECT_EQ(compare_output(decoded, faulty, rules), Different);

  const sim::GuestResult encoded = faulty = golden_of("mpegenc");
  faulty.standard_output = "another digest";
  EXPECT_EQ(compare_output(encoded, faulty, rules), WithinTolerance);
  faulty.written_files.at("video.bits").resize(encoded.written_files.at("video.bits").size() / 2);
  EXPECT_EQ(compare_output(encoded, faulty, rules), Different);
}

TEST_F(Rules, ACommandSeesBothOutputsAndNoFileThatAFaultNamed) {
  const sim::GuestResult golden = wrote({{"../a/b", "abc"}});
  rules.compare_command =
      R"(f() { [ $(find "$2" -type f | wc -l) = 3 ] && cmp -n 2 "$1"/files/__/a/b "$2"/files/__/a/b; }; f)";
  EXPECT_EQ(compare_output(golden, wrote({{"../a/b", "abd"}, {"wild", ""}}), rules),
            WithinTolerance);
  EXPECT_EQ(compare_output(golden, wrote({{"../a/b", "xbc"}}), rules), Different);
  rules.compare_command = "false";
  EXPECT_THAT([&] { check_rules_fit(golden, rules); },
              refuses("rejects the golden", "exit with 0"));
  rules.compare_command = "./no-such-command";
  EXPECT_THAT([&] { check_rules_fit(golden, rules); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("not found")));
}

}  // namespace
}  // namespace harness
