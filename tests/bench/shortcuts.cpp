// What the shortcuts save: `SIZE RUNS SAMPLE WORKLOAD...` plants RUNS faults, two stuck-ats to each
// flip, in each bundled workload. Simulating the slow ways would take hours, so their time is
// worked out from the rows' cycles, at the speed of SAMPLE runs that really take no shortcut.
#include <fmt/format.h>

#include <ctime>

#include "harness/bundled.h"
#include "harness/campaign/plan.h"
#include "harness/experiment/judge.h"
#include "harness/report/table.h"

namespace harness {
namespace {

struct Seconds {
  double golden = 0;
  double shortcuts = 0;
  double snapshots_alone = 0;
  double no_shortcuts = 0;
};

double timed(auto&& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Seconds measure(const sim::Program& program, const Plan& plan, std::uint64_t sample) {
  Seconds seconds;
  GoldenRun golden;
  std::vector<Fault> faults;
  std::optional<GoldenTrail> trail;
  seconds.golden = timed([&] {
    golden = profile(sim::load_program(program, bundled_kernel()), bundled_rom());
    for (std::uint64_t id = 0; id < plan.count; ++id) {
      faults.push_back(
          draw_fault(plan, id, machine_sites(), golden.first_user_cycle, golden.last_user_cycle));
    }
    trail.emplace(golden, faults);
  });

  sim::Machine reused(golden.image, golden.options);
  double sample_seconds = 0;
  double sample_cycles = 0;
  for (std::uint64_t id = 0; id < plan.count; ++id) {
    Row row;
    const auto run = [&](sim::Machine& machine, const RunMode& mode) {
      const std::span one(&faults[id], 1);
      row = judge(one, run_with_faults(machine, golden, one, mode), golden.result, {});
    };
    seconds.shortcuts += timed([&] { run(reused, {.shortcuts = &*trail}); });
    const auto cycles = static_cast<double>(row.end_cycle.value());
    seconds.no_shortcuts += cycles;
    seconds.snapshots_alone += cycles - static_cast<double>(row.cycle);
    if (id >= sample) continue;

    const Row quick = row;
    sim::Machine machine(golden.image, golden.options);
    sample_seconds += timed([&] { run(machine, {}); });
    sample_cycles += cycles;
    if (row != quick) throw std::logic_error("the shortcuts changed the row of " + row.fault);
  }
  seconds.no_shortcuts *= sample_seconds / sample_cycles;
  seconds.snapshots_alone *= sample_seconds / sample_cycles;
  return seconds;
}

void add_row(Table& table, std::string_view name, const Seconds& seconds) {
  const auto slower = [&](double baseline) {
    return fmt::format("{:.0f} ({:.1f}x)", baseline, baseline / seconds.shortcuts);
  };
  table.add_row(name, fmt::format("{:.1f}", seconds.golden),
                fmt::format("{:.1f}", seconds.shortcuts), slower(seconds.snapshots_alone),
                slower(seconds.no_shortcuts));
}

void compare(const std::string& size, std::uint64_t runs, std::uint64_t sample,
             std::span<const std::string> names) {
  Table table;
  table.add_row("CPU seconds", "golden runs", "faulty runs", "snapshots alone", "no shortcuts");
  Plan plan{.count = runs, .kinds = all_values<FaultKind>()};
  Seconds all;
  for (const std::string& name : names) {
    sim::Program program;
    program.name = name;
    program.executable = executable_named(program.name);
    program.arguments = {size};
    const Seconds seconds = measure(program, plan, sample);
    fmt::print(stderr, "{} is done\n", name);
    add_row(table, name, seconds);
    all = {all.golden + seconds.golden, all.shortcuts + seconds.shortcuts,
           all.snapshots_alone + seconds.snapshots_alone, all.no_shortcuts + seconds.no_shortcuts};
    ++plan.seed;
  }
  add_row(table, "all", all);
  fmt::print("{}", table.text());
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  harness::compare(words.at(0), std::stoull(words.at(1)), std::stoull(words.at(2)),
                   std::span(words).subspan(3));
}
