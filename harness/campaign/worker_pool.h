// Runs tasks in forked processes, which share the caller's memory until they write to it. A worker
// that crashes or is killed takes nothing but its own task along, and none outlives the caller.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace harness {

struct Tasks {
  std::size_t count = 0;
  // In a worker, where what it changes lasts until that worker's next task.
  std::function<std::string(std::size_t task)> run;
  // In the caller, which gets one of these for each task. If they throw, the workers are ended.
  std::function<void(std::size_t task, const std::string& result)> finished;
  std::function<void(std::size_t task, const std::string& cause)> failed;
};

// A task that throws, or whose worker dies, gets a second attempt in a new worker.
void run_in_workers(const Tasks& tasks, unsigned workers);

}  // namespace harness
