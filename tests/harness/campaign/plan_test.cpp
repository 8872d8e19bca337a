// Plans: their files, and the faults that they draw.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/math/distributions/binomial.hpp>
#include <set>

#include "harness/campaign/plan_file.h"

namespace harness {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

// A file holds its own name, in brackets.
Plan parsed(const std::string& text) {
  const auto contents = [](const std::string& name) { return "<" + name + ">"; };
  Plan plan = parse_plan(text, "p.toml", {contents, contents});
  settle(plan);
  return plan;
}

constexpr const char* TwoWorkloads = "[[workload]]\nprogram='a'\n[[workload]]\nprogram='b'\n";

TEST(PlanFiles, EveryKindOfKeyIsReadAndSurvivesTheDatabasesForm) {
  const Plan plan = parsed(R"(
    runs = 1e3
    seed = 7
    confidence = 0.99
    kind = ["flip", "stuck0", "flip"]
    structure = "rob"
    [settings]
    window = 5_000
    checkpoint-cycles = 40_000
    rom-routine = false
    [[workload]]
    name = "größe \"2\""
    program = "bin/my solver"
    arguments = ["-p4", "two\nlines"]
    env = "A=b"
    stdin = "typed"
    input = {"in.dat" = "data/in 1.dat"}
    ignore = '^time\s'
    tolerance = 1e-6
    self-check-status = [3, 4]
  )");
  EXPECT_EQ(plan.count, 1000);
  EXPECT_THAT(plan.kinds, ElementsAre(FaultKind::Stuck0, FaultKind::Flip));
  EXPECT_THAT(plan.structures, ElementsAre(Structure::Rob));
  EXPECT_EQ(plan.window.instructions, 5000);
  EXPECT_EQ(plan.settings.checkpoint_cycles, 40'000);
  EXPECT_FALSE(plan.settings.rom_routine);
  const auto& [name, program, rules] = plan.workloads.at(0);
  EXPECT_EQ(program.executable, "<bin/my solver>");
  EXPECT_EQ(program.standard_input, "<typed>");
  EXPECT_THAT(program.input_files, ElementsAre(Pair("in.dat", "<data/in 1.dat>")));
  EXPECT_THAT(rules.ignored, ElementsAre("^time\\s"));
  EXPECT_THAT(rules.check_exit_statuses, ElementsAre(3, 4));

  const WrittenPlan written = write_plan(plan);
  const auto stored = [&](const std::string& hash) { return std::string(written.files.at(hash)); };
  const Plan again = parse_plan(written.text, "", {stored, stored});
  EXPECT_EQ(write_plan(again).text, written.text);
  EXPECT_EQ(again.seed, 7);
  EXPECT_EQ(again.confidence, 0.99);
  EXPECT_EQ(again.settings, plan.settings);
  EXPECT_EQ(again.workloads.at(0).name, "größe \"2\"");
  EXPECT_EQ(again.workloads[0].program.name, "bin/my solver");
  EXPECT_THAT(again.workloads[0].program.arguments, ElementsAre("-p4", "two\nlines"));
  EXPECT_EQ(again.workloads[0].program.input_files, program.input_files);
  EXPECT_EQ(again.workloads[0].rules.tolerance, 1e-6);

  Plan in_latin1 = plan;
  in_latin1.workloads[0].program.arguments = {"caf\xe9"};
  EXPECT_THROW(static_cast<void>(write_plan(in_latin1)), std::invalid_argument);
}

TEST(PlanFiles, AMistakeIsNamedWithItsLineAndItsCure) {
  const std::string lu = "[[workload]]\nprogram='lu'\n";
  const std::map<std::string, std::string> messages{
      {"\r\nsede = 2\r\n" + lu, "p.toml, line 2: unknown key 'sede': the nearest is 'seed'"},
      {"[[workloads]]\n", "line 1: unknown key 'workloads': the nearest is 'workload'"},
      {"[[workload]]\nprogam='lu'", "line 2: unknown key 'progam': the nearest is 'program'"},
      {"[settings]\ncheckpoint_cycles=1\n", "the nearest is 'checkpoint-cycles'"},
      {lu + "runs=5", "line 3: 'runs' belongs at the top"},
      {"window=5\n" + lu, "line 1: 'window' belongs under [settings]"},
      {"runs=0\n" + lu, "line 1: runs cannot be 0: give a whole number from 1"},
      {"runs=2.5\n" + lu, "runs cannot be 2.5"},
      {"seed=true\n" + lu, "seed cannot be true"},
      {"runs=5\nmargin=0.1\n" + lu, "line 2: runs, points and margin each set the size"},
      {"margin=5\n" + lu, "such as 0.01 for 1%"},
      {"margin=1e-9\n" + lu, "a wider margin"},
      {"confidence=nan\n" + lu, "give a fraction between 0 and 1"},
      {"kind=[\n'flip',\n'stuck']\n" + lu, "line 3: unknown kind 'stuck': use one of stuck0"},
      {"kind=[]\n" + lu, "give at least one"},
      {"[settings]\nfifo-words=0\n" + lu, "choose a value from 1"},
      {"[settings]\nlog-bytes=4294968320\n" + lu, "line 2: log-bytes cannot be"},
      {lu + "arguments=[4]", "line 3: arguments cannot be 4: give text in quotes"},
      {lu + "env='PATH'", "line 3: env cannot be"},
      {lu + "ignore='['", "not a regular expression"},
      {lu + R"(stdin="C:\data")", "'single' ones where it has a backslash"},
      {lu + "name=''", "line 3: name cannot be"},
      {lu + lu, "line 3: two workloads are called lu"},
      {"[[workload]]\n", "this workload has no program"},
      {"[workload]\nprogram='lu'", "give each program a line [[workload]]"},
      {"", "give each program a line [[workload]]"}};
  for (const auto& [text, message] : messages) {
    EXPECT_THAT([&] { parsed(text); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr(message)));
  }
}

TEST(Sampling, ThePapersPlanHasItsCount) {
  const Plan plan = parsed(sim::read_host_file("harness/campaign/paper.toml"));
  EXPECT_EQ(plan.count, 12'600 / 4 * soc::Cores);
}

TEST(Sampling, EachStratumGetsItsPointsWithinItsPhase) {
  const Plan plan =
      parsed(std::string("points=2\nphases=3\nkind=['stuck0','stuck1','flip']\n") + TwoWorkloads);
  std::map<std::tuple<std::string, std::uint64_t, unsigned, Structure, FaultKind>, int> strata;
  for (std::uint64_t id = 0; id < plan.count; ++id) {
    const Fault fault = draw_fault(plan, id, machine_sites(), 1000, 1299);
    const std::uint64_t phase = phase_of(plan, id).value();
    ASSERT_EQ((fault.cycle - 1000) / 100, phase);
    ++strata[{plan.workload_of(id).name, phase, fault.site.core, fault.site.structure, fault.kind}];
  }
  EXPECT_EQ(strata.size(), 2 * 3 * soc::Cores * 7 * 3);
  EXPECT_THAT(strata, Each(Pair(testing::_, 2)));
}

TEST(Sampling, TheFirstRunFavoursNoCoreOrPhase) {
  constexpr int RunsEach = 100;
  std::map<std::pair<unsigned, std::uint64_t>, int> seen;
  for (std::uint64_t seed = 0; seed < RunsEach * 5 * soc::Cores; ++seed) {
    const Fault fault = draw_fault({.seed = seed}, 0, machine_sites(), 0, 4);
    ++seen[{fault.site.core, fault.cycle}];
  }
  EXPECT_EQ(seen.size(), 5 * soc::Cores);
  EXPECT_THAT(seen, Each(Pair(testing::_, AllOf(testing::Gt(60), testing::Lt(140)))));
}

TEST(Sampling, UniformSamplingFollowsTheBits) {
  const Plan plan = parsed(
      std::string("runs=6000\nsampling='uniform'\nstructure=['alu','rat','rob']\n") + TwoWorkloads);
  std::map<Structure, double> bits;
  double all_bits = 0;
  for (const Site& site : machine_sites()) {
    if (std::ranges::count(plan.structures, site.structure) == 0) continue;
    bits[site.structure] += static_cast<double>(site.bits());
    all_bits += static_cast<double>(site.bits());
  }
  std::map<Structure, int> drawn;
  std::set<std::pair<unsigned, std::uint64_t>> moments;
  for (std::uint64_t id = 0; id < plan.count; ++id) {
    const Fault fault = draw_fault(plan, id, machine_sites(), 10, 19);
    ++drawn[fault.site.structure];
    moments.emplace(fault.site.core, fault.cycle);
  }
  EXPECT_EQ(moments.size(), soc::Cores * 10);
  EXPECT_EQ(phase_of(plan, 0), std::nullopt);
  for (const auto& [structure, count] : drawn) {
    const double expected = 6000 * bits.at(structure) / all_bits;
    EXPECT_NEAR(count, expected, 4 * std::sqrt(expected)) << name_of(structure);
  }
}

TEST(Sampling, AMarginIsJustMetByTheWidestExactInterval) {
  for (const auto& [margin, confidence] : {std::pair{0.01, 0.95}, {0.05, 0.99}, {0.1, 0.9}}) {
    const std::string size = fmt::format("margin={}\nconfidence={}\n", margin, confidence);
    const std::uint64_t runs = parsed(size + TwoWorkloads).count / 2;
    const auto trials = static_cast<double>(runs);
    const double half_width =
        boost::math::binomial::find_upper_bound_on_p(trials, trials / 2, (1 - confidence) / 2) -
        0.5;
    EXPECT_THAT(half_width, AllOf(testing::Le(margin), testing::Gt(margin * 0.97)));
    EXPECT_EQ(parsed(size + "kind=['stuck0','stuck1','flip']\n" + TwoWorkloads).count, 6 * runs);
  }
}

TEST(Sampling, ShardsAreEvenAndEachMeetsEveryStructure) {
  std::map<std::uint64_t, std::multiset<Structure>> shards;
  for (std::uint64_t id = 0; id < 49; ++id) {
    shards[shard_of(id, 7)].insert(draw_fault({}, id, machine_sites(), 0, 9).site.structure);
  }
  EXPECT_EQ(shards.size(), 7);
  EXPECT_THAT(shards, Each(Pair(testing::_, testing::ElementsAreArray(all_values<Structure>()))));
}

}  // namespace
}  // namespace harness
