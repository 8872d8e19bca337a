#include "harness/campaign/runner.h"

#include <sched.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "harness/campaign/worker_pool.h"
#include "harness/experiment/cells.h"
#include "harness/experiment/judge.h"

namespace harness {
namespace {

// MessagePack, since a row's text need not be UTF-8.
std::string pack(const Row& row) {
  nlohmann::json cells;
  for (const Cell& cell : to_cells(row)) {
    std::visit([&](const auto& value) { cells.push_back(value); }, cell);
  }
  std::string bytes;
  nlohmann::json::to_msgpack(cells, bytes);
  return bytes;
}

Row unpack(const std::string& bytes) {
  std::vector<Cell> cells;
  for (const nlohmann::json& value : nlohmann::json::from_msgpack(bytes)) {
    Cell& cell = cells.emplace_back(nullptr);
    if (value.is_string()) cell = value.get<std::string>();
    if (value.is_boolean()) cell = value.get<bool>();
    if (value.is_number()) cell = value.get<std::int64_t>();
  }
  return from_cells(cells);
}

}  // namespace

Runner::Runner(const GoldenRun& golden, std::span<const PlannedRun> planned,
               const OutputRules& rules, const Execution& execution)
    : golden_(golden), rules_(rules), workers_(execution.workers) {
  if (!execution.shortcuts) return;
  std::vector<Fault> faults;
  for (const PlannedRun& run : planned) faults.push_back(run.fault);
  trail_.emplace(golden, faults);
}

void Runner::run(std::span<const PlannedRun> runs,
                 const std::function<void(const Row&)>& finished) const {
  const auto faults_of = [&](std::size_t index) { return std::span(&runs[index].fault, 1); };
  const auto report = [&](std::size_t index, Row row) {
    row.id = runs[index].id;
    finished(row);
  };
  std::optional<sim::Machine> machine;  // Each worker makes its own.
  const auto simulate = [&](std::size_t index) {
    if (!machine || !trail_) machine.emplace(golden_.image, golden_.options);
    const Observation seen =
        run_with_faults(*machine, golden_, faults_of(index), {trail_ ? &*trail_ : nullptr});
    return pack(judge(faults_of(index), seen, golden_.result, rules_));
  };
  const auto report_result = [&](std::size_t index, const std::string& bytes) {
    report(index, unpack(bytes));
  };
  const auto report_error = [&](std::size_t index, const std::string& cause) {
    Row row = blank_row(faults_of(index));
    row.error = cause;
    report(index, row);
  };
  run_in_workers({runs.size(), simulate, report_result, report_error}, workers_);
}

std::uint64_t Runner::scratch_bytes() const { return trail_ ? trail_->tape().file->size() : 0; }

unsigned host_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace harness
