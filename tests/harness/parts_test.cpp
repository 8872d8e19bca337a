#include <gmock/gmock.h>

#include <map>
#include <set>

#include "harness/campaign/plan.h"
#include "harness/experiment/judge.h"

namespace harness {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Fault fault(const std::string& text) { return parse_fault(machine_sites(), text); }

TEST(Sites, EveryCoreHasEveryStructureAtItsFullSize) {
  std::map<Structure, std::uint64_t> bits;
  std::set<std::pair<unsigned, Structure>> strata;
  for (const Site& site : machine_sites()) {
    strata.emplace(site.core, site.structure);
    if (site.core == 0) bits[site.structure] += site.bits();
  }
  EXPECT_EQ(strata.size(), soc::Cores * all_values<Structure>().size());
  EXPECT_EQ(bits[Structure::Decoder], soc::Width * 32);
  EXPECT_EQ(bits[Structure::Alu], soc::AluUnits * 64);
  EXPECT_EQ(bits[Structure::Regfile], soc::IntRegisters * 64);
  EXPECT_EQ(bits[Structure::Agen], (soc::LoadUnits + soc::StoreUnits) * 64);
}

TEST(Faults, TextReadsBackAsTheSameFault) {
  for (const char* text : {"core2.alu0.result[17]:stuck1@50000", "core1.rob.dst[9][3]:flip@0",
                           "core0.regfile.int[40][63]:stuck0@7", "core3.regbus0.data[0]:flip@1"}) {
    EXPECT_EQ(fault(text).text(), text);
  }
  EXPECT_THAT(fault("core1.rob.dst[9][3]:flip@5"),
              testing::FieldsAre(testing::Field(&Site::core, 1), 9, 3, FaultKind::Flip, 5));
}

TEST(Faults, BadTextNamesTheCauseAndTheCure) {
  const std::map<std::string, std::string> messages{
      {"core2.alu0.reslt[1]:flip@5", "the nearest is core2.alu0.result"},
      {"core2.alu0.result[64]:flip@5", "no bit 64: choose one from 0 to 63"},
      {"core2.alu0.result[4294967297]:flip@5", "no bit 4294967297"},
      {"core2.rat.int[32][0]:flip@5", "no entry 32: choose one from 0 to 31"},
      {"core2.rat.int[3]:flip@5", "write core2.rat.int[ENTRY][BIT]"},
      {"core2.alu0.result[0][3]:flip@5", "write core2.alu0.result[BIT]"},
      {"core2.alu0.result[3]:stuck@5", "use one of stuck0, stuck1, flip"},
      {"core2.alu0.result[3]:flip", "write SITE[BIT]:KIND@CYCLE"},
      {"core2.alu0.result[3]:flip@99999999999999999999", "write SITE[BIT]:KIND@CYCLE"},
      {std::string(1'000'000, 'x'), "write SITE[BIT]:KIND@CYCLE"}};
  for (const auto& bad : messages) {
    EXPECT_THAT([&] { return fault(bad.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(bad.second)));
  }
}

TEST(Plans, EachRoundCoversEveryStructureCoreAndKindOnce) {
  const Plan plan;
  const std::uint64_t round = plan.structures.size() * soc::Cores * plan.kinds.size();
  std::set<std::tuple<Structure, unsigned, FaultKind>> strata;
  for (std::uint64_t id = round; id < 2 * round; ++id) {
    const Fault drawn = draw_fault(plan, id, machine_sites(), 100, 200);
    strata.emplace(drawn.site.structure, drawn.site.core, drawn.kind);
    EXPECT_EQ(fault(drawn.text()), drawn);
    EXPECT_THAT(drawn.cycle, testing::AllOf(testing::Ge(100), testing::Le(200)));
  }
  EXPECT_EQ(strata.size(), round);
}

TEST(Plans, EveryBitCanBeDrawnAndOnlyTheSeedChangesADraw) {
  const Plan plan{.structures = {Structure::Alu}};
  std::set<std::pair<std::string, unsigned>> bits;
  for (std::uint64_t id = 0; id < 10'000; ++id) {
    const Fault drawn = draw_fault(plan, id, machine_sites(), 0, 0);
    bits.emplace(drawn.site.name, drawn.bit);
  }
  EXPECT_EQ(bits.size(), soc::Cores * soc::AluUnits * 64);
  const auto draw = [](const Plan& from) {
    return draw_fault(from, 3, machine_sites(), 0, 999'999);
  };
  EXPECT_EQ(draw({.count = 56}), draw({.count = 560}));
  EXPECT_NE(draw({.seed = 1}), draw({.seed = 1 + (std::uint64_t{1} << 32)}));
}

sim::GuestResult printed(const std::string& output, int exit_status = 0) {
  sim::GuestResult result;
  result.standard_output = output;
  result.exit_status = exit_status;
  return result;
}

TEST(Output, RulesDecideWhatCountsAsADifference) {
  using enum OutputMatch;
  const sim::GuestResult golden = printed("time 12\na 1.50\nb -2e3\n");
  OutputRules rules;
  const auto match = [&](const std::string& output, int exit_status = 0) {
    return compare_output(golden, printed(output, exit_status), rules);
  };
  EXPECT_EQ(match(golden.standard_output), Same);
  EXPECT_EQ(match(golden.standard_output, 1), Different);
  EXPECT_EQ(match("time 12\na 1.50\nb -2e3"), Different);
  EXPECT_EQ(match("time 13\na 1.50\nb -2e3\n"), Different);
  rules.ignored = {R"(^time \d+$)"};
  EXPECT_EQ(match("time 13\na 1.50\nb -2e3\n"), Same);
  EXPECT_EQ(match("b -2e3\na 1.50\n"), Different);
  rules.unordered = true;
  EXPECT_EQ(match("b -2e3\na 1.50\n"), Same);
  EXPECT_EQ(match("b -2e3\na 1.50\na 1.50\n"), Different);
  rules.tolerance = 0.01;
  EXPECT_EQ(match("a 1.51\nb -1999\n"), WithinTolerance);
  EXPECT_EQ(match("a 1.52\nb -2e3\n"), Different);
  EXPECT_EQ(match("a nan\nb -2e3\n"), Different);
  rules.check_lines = {"FAILED"};
  rules.check_exit_statuses = {3};
  EXPECT_EQ(match("check FAILED\n"), OwnCheckFired);
  EXPECT_EQ(match("", 3), OwnCheckFired);
  rules.ignored = {"("};
  EXPECT_THROW(validate(rules), std::invalid_argument);
}

TEST(Output, WrittenFilesAreComparedToo) {
  sim::GuestResult golden;
  sim::GuestResult faulty;
  golden.written_files["out"] = "1\n2\n";
  EXPECT_EQ(first_difference(golden, faulty, {}), R"(the file "out" was not written)");
  faulty.written_files["out"] = "1\n3\n";
  EXPECT_EQ(compare_output(golden, faulty, {}), OutputMatch::Different);
  EXPECT_EQ(first_difference(golden, faulty, {}), R"(the file "out" has "3\n" in place of "2\n")");
}

class Judging : public testing::Test {
 protected:
  Row row(const std::string& kind = "stuck1") {
    return judge(std::array{fault("core2.alu0.result[1]:" + kind + "@5")}, seen, printed("ok"), {});
  }
  sim::Diagnosis& alarm(unsigned core, std::uint64_t instructions, sim::Verdict verdict) {
    seen.alarms.emplace_back().instructions.at(core) = instructions;
    sim::Diagnosis& diagnosis = seen.mswat.diagnoses.emplace_back();
    diagnosis.symptom = sim::Symptom::Panic;
    diagnosis.symptom_core = core;
    diagnosis.symptom_cycle = 900;
    diagnosis.verdict = verdict;
    diagnosis.verdict_cycle = 1000;
    return diagnosis;
  }

  Observation seen;
  const Corruption corruption{{.cycle = 50, .instructions = {10, 20, 30, 40}}, 0x1000, ""};
};

TEST_F(Judging, ARunWithNoSymptomIsJudgedByItsOutput) {
  EXPECT_EQ(row().outcome, Outcome::Timeout);
  seen.result = printed("ok");
  EXPECT_EQ(row().masking, Masking::NeverExcited);
  seen.excited_cycle = 6;
  EXPECT_EQ(row().masking, Masking::NotArchitectural);
  seen.corruption = corruption;
  EXPECT_EQ(row().masking, Masking::ByProgram);
  alarm(0, 100, sim::Verdict::Dismissed);
  EXPECT_EQ(row().outcome, Outcome::Masked);
  seen.result = printed("not ok");
  EXPECT_EQ(row().outcome, Outcome::Sdc);
  EXPECT_EQ(row().dismissed_alarms, 1);
}

TEST_F(Judging, LatencyIsInInstructionsOfTheSymptomsCore) {
  seen.corruption = corruption;
  alarm(0, 15, sim::Verdict::Dismissed);
  sim::Diagnosis& detection = alarm(1, 20 + seen.window, sim::Verdict::Transient);
  EXPECT_EQ(row().detection_latency, seen.window);
  EXPECT_EQ(row().outcome, Outcome::Detected);
  EXPECT_EQ(row().diagnosis_cycles, 100);
  EXPECT_EQ(row().older_checkpoint, true);
  ++seen.alarms.back().instructions[1];
  detection.oldest_checkpoint_cycle = 60;
  EXPECT_EQ(row().outcome, Outcome::Due);
  EXPECT_EQ(row().older_checkpoint, false);
}

TEST_F(Judging, TheFirstVerdictIsScoredAgainstThePlantedFault) {
  sim::Diagnosis& first = alarm(0, 0, sim::Verdict::Permanent);
  first.verdict_core = 2;
  EXPECT_EQ(row().score, Score::Correct);
  EXPECT_EQ(row("flip").score, Score::WrongCore);
  first.verdict_core = 0;
  EXPECT_EQ(row().score, Score::WrongCore);
  first.verdict = sim::Verdict::Transient;
  alarm(0, 0, sim::Verdict::Permanent).verdict_core = 2;
  EXPECT_EQ(row().score, Score::Missed);
  EXPECT_EQ(row("flip").score, Score::Correct);
}

}  // namespace
}  // namespace harness
