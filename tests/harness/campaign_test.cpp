#include <gmock/gmock.h>

#include "harness/bundled.h"
#include "harness/campaign/plan.h"
#include "harness/campaign/runner.h"
#include "harness/experiment/iss_finish.h"
#include "harness/experiment/judge.h"
#include "harness/faults/injector.h"
#include "harness/report/export.h"
#include "sim/guest/program.h"

namespace harness {

void PrintTo(const Row& row, std::ostream* stream) { *stream << rows_csv({&row, 1}); }

namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const GoldenRun& golden() {
  static const GoldenRun run = [] {
    sim::MswatSettings settings;
    settings.checkpoint_cycles = 10'000;
    sim::Program program;
    program.name = "small_sums";
    program.executable = sim::read_host_file(BUILD_DIR "/programs/test_small_sums.elf");
    return profile(sim::load_program(program, bundled_kernel()), bundled_rom(), settings);
  }();
  return run;
}

// Its cycle is `percent` of the way through the program.
Fault fault(const std::string& text, unsigned percent) {
  Fault planted = parse_fault(machine_sites(), text + "@0");
  planted.cycle = golden().first_user_cycle +
                  (golden().last_user_cycle - golden().first_user_cycle) * percent / 100;
  return planted;
}

Observation observe(std::span<const Fault> faults, const RunMode& mode = {}) {
  sim::Machine machine(golden().image, golden().options);
  return run_with_faults(machine, golden(), faults, mode);
}

std::vector<Row> campaign(const GoldenRun& against, std::span<const PlannedRun> runs,
                          const Execution& execution) {
  std::vector<Row> rows(runs.size());
  run_campaign(against, runs, {}, execution, [&](const Row& row) { rows.at(row.id) = row; });
  return rows;
}

std::vector<Row> campaign(const Plan& plan, const Execution& execution) {
  std::vector<PlannedRun> runs;
  for (std::uint64_t id = 0; id < plan.count; ++id) {
    runs.push_back({id, draw_fault(plan, id, machine_sites(), golden().first_user_cycle,
                                   golden().last_user_cycle)});
  }
  return campaign(golden(), runs, execution);
}

TEST(Injector, AStuckBitHoldsThroughWritesWhileItsNeighbourMoves) {
  const Fault stuck = fault("core0.alu0.result[4]:stuck1", 0);
  const Injector injector({&stuck, 1});
  sim::StateBit neighbour = target_of(stuck);
  ++neighbour.bit;
  sim::Machine machine(golden().image, golden().options);
  int changes = 0;
  int neighbour_ones = 0;
  for (; machine.cycles() < stuck.cycle + 1000; machine.step()) {
    changes += injector.apply(machine);
    if (machine.cycles() < stuck.cycle) {
      ASSERT_EQ(changes, 0);
      continue;
    }
    ASSERT_TRUE(machine.peek(target_of(stuck)));
    neighbour_ones += machine.peek(neighbour);
  }
  EXPECT_GT(changes, 1);
  EXPECT_THAT(neighbour_ones, testing::AllOf(testing::Gt(0), testing::Lt(1000)));
}

TEST(FaultyRuns, AFaultOnEveryCoreStillEndsTheRun) {
  std::vector<Fault> faults;
  for (const Site& site : machine_sites()) {
    if (site.structure == Structure::Decoder) faults.push_back(fault(site.name + "[0]:stuck0", 50));
  }
  const Row row = judge(faults, observe(faults), golden().result, {});
  EXPECT_EQ(row.outcome, Outcome::Detected);
  EXPECT_EQ(row.verdict, Verdict::Undiagnosed);
}

TEST(FaultyRuns, AFlipThatIsDetectedIsRecoveredFrom) {
  // Screening starts from the newest checkpoint, so that must be older than the flip.
  GoldenRun unbroken = golden();
  unbroken.options.mswat.checkpoint_cycles = 1'000'000;
  const Plan plan{.kinds = {FaultKind::Flip}, .structures = {Structure::Rat}};
  for (std::uint64_t id = 0; id < 40; ++id) {
    const std::array faults{
        draw_fault(plan, id, machine_sites(), golden().first_user_cycle, golden().last_user_cycle)};
    sim::Machine machine(unbroken.image, unbroken.options);
    const Observation seen = run_with_faults(machine, unbroken, faults, {.recover = true});
    const Row row = judge(faults, seen, golden().result, {});
    if (row.outcome != Outcome::Detected) continue;
    EXPECT_EQ(row.verdict, Verdict::Transient);
    EXPECT_EQ(seen.result, golden().result);
    return;
  }
  FAIL() << "no flip was detected";
}

TEST(FaultyRuns, TheIssFinishesAFaultFreeRunFromEveryCheckpoint) {
  sim::MachineOptions options = golden().options;
  options.mswat.checkpoint_cycles = 3000;
  sim::Machine machine(golden().image, options);
  int checkpoints = 0;
  while (!machine.step() && machine.cycles() < golden().last_user_cycle) {
    if (!machine.at_checkpoint()) continue;
    ++checkpoints;
    EXPECT_EQ(finish_on_iss(machine.checkpointed_state(), 10 * golden().cycles).result,
              golden().result)
        << machine.cycles();
  }
  EXPECT_GT(checkpoints, 5);
}

TEST(FaultyRuns, OnlyARunPastItsWindowFinishesOnTheIss) {
  GoldenRun brief = golden();
  brief.window = {.instructions = 0, .finish_on_iss = true};
  const Plan plan{.kinds = {FaultKind::Stuck1}, .structures = {Structure::Regfile}};
  std::vector<PlannedRun> runs;
  for (std::uint64_t id = 0; id < 12; ++id) {
    Fault drawn =
        draw_fault(plan, id, machine_sites(), brief.first_user_cycle, brief.first_user_cycle);
    drawn.bit = id % 3;
    runs.push_back({id, drawn});
  }
  const std::vector<Row> rows = campaign(brief, runs, {.workers = 2, .shortcuts = true});
  EXPECT_EQ(campaign(brief, runs, {.workers = 2, .shortcuts = false}), rows);
  EXPECT_THAT(rows, testing::Contains(testing::Field(&Row::finished_on_iss, true)));
  for (const Row& row : rows) {
    EXPECT_TRUE(!row.finished_on_iss || (row.corruption_cycle < row.end_cycle && !row.verdict));
  }
}

TEST(Campaigns, RowsAreTheSameWithAnyShortcutsAndWorkers) {
  const Plan plan{.count = 21, .kinds = all_values<FaultKind>()};
  const std::vector<Row> rows = campaign(plan, {.workers = 2, .shortcuts = false});
  EXPECT_EQ(campaign(plan, {.workers = 1, .shortcuts = true}), rows);
  const auto has = [](Outcome outcome) {
    return testing::Contains(testing::Field(&Row::outcome, outcome));
  };
  EXPECT_THAT(rows, testing::AllOf(has(Outcome::Masked), has(Outcome::Detected),
                                   testing::Not(has(Outcome::Error))));
}

TEST(Campaigns, EachShortcutSkipsCyclesAndKeepsTheRow) {
  std::vector<Fault> faults{fault("core1.rat.int[0][0]:stuck0", 10),
                            fault("core1.rat.int[0][0]:stuck1", 10)};
  for (const char* entry : {"40", "41"}) {
    faults.push_back(fault(std::string("core0.regfile.int[") + entry + "][50]:flip", 30));
    faults.push_back(fault(std::string("core2.regfile.int[") + entry + "][33]:stuck0", 0));
  }
  const GoldenTrail trail(golden(), faults);
  int unsimulated = 0;
  int rejoined = 0;
  int mostly_alone = 0;
  for (const Fault& planted : faults) {
    const std::span one(&planted, 1);
    const Observation quick = observe(one, {.shortcuts = &trail});
    const Observation whole = observe(one);
    const auto row = [&](const Observation& seen) { return judge(one, seen, golden().result, {}); };
    EXPECT_EQ(row(quick), row(whole));
    EXPECT_LT(quick.simulated_cycles, whole.simulated_cycles);
    unsimulated += quick.simulated_cycles + quick.lone_tile_cycles == 0;
    mostly_alone += quick.lone_tile_cycles > 4 * trail.interval_cycles();
    rejoined += quick.excited_cycle && quick.ending == Observation::Ending::Rejoined;
  }
  EXPECT_GT(unsimulated, 0);
  EXPECT_GT(rejoined, 0);
  EXPECT_GT(mostly_alone, 0);
}

TEST(Campaigns, AFailureOfTheToolIsAnErrorRow) {
  GoldenRun broken = golden();
  broken.options.mswat.fifo_words = 0;
  std::vector<Row> rows;
  run_campaign(broken, std::array{PlannedRun{5, fault("core0.alu0.result[4]:flip", 0)}}, {},
               {.shortcuts = false}, [&](const Row& row) { rows.push_back(row); });
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows[0].outcome, Outcome::Error);
  EXPECT_THAT(rows[0].error, testing::Optional(HasSubstr("fifo-words")));
}

}  // namespace
}  // namespace harness
