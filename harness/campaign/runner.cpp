#include "harness/campaign/runner.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "harness/experiment/judge.h"

namespace harness {
namespace {

constexpr int Attempts = 2;

class Worker {
 public:
  Worker(const GoldenRun& golden, const GoldenTrail* shortcuts, const OutputRules& rules)
      : golden_(golden), shortcuts_(shortcuts), rules_(rules) {}

  Row run(const Fault& fault) {
    const std::span faults(&fault, 1);
    Row failure = blank_row(faults);
    for (int attempt = 0; attempt < Attempts; ++attempt) {
      try {
        if (!machine_ || shortcuts_ == nullptr) machine_.emplace(golden_.image, golden_.options);
        const Observation seen = run_with_faults(*machine_, golden_, faults, {shortcuts_});
        simulated_cycles_ += seen.simulated_cycles;
        return judge(faults, seen, golden_.result, rules_);
      } catch (const std::exception& error) {
        failure.error = error.what();
        machine_.reset();
      }
    }
    return failure;
  }

  [[nodiscard]] std::uint64_t simulated_cycles() const { return simulated_cycles_; }

 private:
  const GoldenRun& golden_;
  const GoldenTrail* shortcuts_;
  const OutputRules& rules_;
  std::optional<sim::Machine> machine_;
  std::uint64_t simulated_cycles_ = 0;
};

}  // namespace

std::uint64_t run_campaign(const GoldenRun& golden, std::span<const PlannedRun> runs,
                           const OutputRules& rules, const Execution& execution,
                           const std::function<void(const Row&)>& finished) {
  std::vector<Fault> faults;
  for (const PlannedRun& run : runs) faults.push_back(run.fault);
  std::optional<GoldenTrail> trail;
  if (execution.shortcuts) trail.emplace(golden, faults);

  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto work = [&] {
    Worker worker(golden, trail ? &*trail : nullptr, rules);
    try {
      for (std::size_t index = next++; index < faults.size(); index = next++) {
        Row row = worker.run(faults[index]);
        row.id = runs[index].id;
        const std::scoped_lock lock(reporting);
        finished(row);
      }
    } catch (...) {
      next = faults.size();  // With nowhere to put rows, the other workers should stop too.
      throw;
    }
    return worker.simulated_cycles();
  };

  std::vector<std::future<std::uint64_t>> workers(
      std::min<std::size_t>(execution.threads, faults.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  std::uint64_t simulated_cycles = 0;
  for (auto& worker : workers) simulated_cycles += worker.get();
  return simulated_cycles;
}

unsigned host_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace harness
