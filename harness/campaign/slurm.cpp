#include "harness/campaign/slurm.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>
#include <stdexcept>
#include <thread>

#include "harness/campaign/digest.h"

namespace harness {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr int MostFruitlessRounds = 2;
constexpr std::chrono::milliseconds FirstPause = 250ms;
constexpr std::chrono::milliseconds LongestPause = 30s;  // The controller serves a whole cluster.

std::string shell_word(std::string_view word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return text + "'";
}

// Returns the command's output. Its complaints go to standard error.
std::string ask_slurm(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += shell_word(word) + ' ';
  std::string output;
  std::FILE* pipe = popen(command.c_str(), "r");
  for (int letter = 0; pipe != nullptr && (letter = std::fgetc(pipe)) != EOF;) {
    output += static_cast<char>(letter);
  }
  if (pipe == nullptr || pclose(pipe) != 0) {
    throw std::runtime_error(
        fmt::format("{} failed: see that Slurm works on this host, and that it takes the --sbatch "
                    "options; the same command then resumes",
                    words.front()));
  }
  return output;
}

std::ptrdiff_t queued_tasks(const std::string& job_name) {
  return std::ranges::count(
      ask_slurm({"squeue", "--noheader", "--array", "--format=%i", "--name=" + job_name}), '\n');
}

class JobArray {
 public:
  JobArray(const fs::path& database, SlurmJob job)
      : database_(fs::canonical(database)),
        folder_(database_.string() + ".slurm"),
        name_("mswat-" + sha256(database_.string()).substr(0, 12)),
        job_(std::move(job)) {}

  void submit(const std::vector<std::uint64_t>& ids) const {
    std::set<std::uint64_t> tasks;
    for (const std::uint64_t id : ids) tasks.insert(shard_of(id, job_.tasks));
    fs::create_directories(folder_);
    std::vector<std::string> words{"sbatch"};
    words.insert(words.end(), job_.sbatch_options.begin(), job_.sbatch_options.end());
    // Ours come last, and so win. A requeued task would write its file from a second host.
    words.insert(words.end(),
                 {"--parsable", "--no-requeue", "--job-name=" + name_,
                  fmt::format("--array={}", fmt::join(tasks, ",")),
                  fmt::format("--cpus-per-task={}", job_.execution.workers),
                  "--chdir=" + folder_.string(), "--output=%A-%a.log", "--wrap=" + task_script()});
    const std::string answer = ask_slurm(words);
    fmt::print(stderr, "submitted {} runs in {} tasks as job {}, with logs in {}\n", ids.size(),
               tasks.size(), answer.substr(0, answer.find_first_of(";\n")), folder_.string());
  }

  void wait() const {
    std::ptrdiff_t earlier = 0;
    for (auto pause = FirstPause;; pause = std::min(pause * 5 / 4, LongestPause)) {
      const std::ptrdiff_t queued = queued_tasks(name_);
      if (queued == 0) return;
      if (queued != earlier) fmt::print(stderr, "waiting for {} tasks of {}\n", queued, name_);
      earlier = queued;
      std::this_thread::sleep_for(pause);
    }
  }

  void gather(Store& store) const {
    for (const fs::path& part : files(".db")) {
      if (holds_a_campaign(part)) store.absorb(read_results(part), part);
      fs::remove(part);
    }
  }

  // What the task that ended last had to say.
  [[nodiscard]] std::string last_words() const {
    const std::vector<fs::path> logs = files(".log");
    if (logs.empty()) return "no task left a log: every node must see " + folder_.string();
    const fs::path last =
        std::ranges::max(logs, {}, [](const fs::path& log) { return fs::last_write_time(log); });
    return fmt::format("{} says:\n{}", last.string(), sim::read_host_file(last));
  }

  void clean_up() const {
    for (const char* extension : {".log", ".db-journal"}) {
      for (const fs::path& file : files(extension)) fs::remove(file);
    }
    std::error_code holds_other_files;
    fs::remove(folder_, holds_other_files);
  }

 private:
  // The plan comes from the database, so editing its files does not reach a task that still waits.
  [[nodiscard]] std::string task_script() const {
    return fmt::format(
        "exec {} campaign --trust --rest-of {} --shard $SLURM_ARRAY_TASK_ID/{} -j {}{} "
        "-o {}/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.db >/dev/null",
        shell_word(fs::canonical("/proc/self/exe").string()), shell_word(database_.string()),
        job_.tasks, job_.execution.workers, job_.execution.shortcuts ? "" : " --no-shortcuts",
        shell_word(folder_.string()));
  }

  [[nodiscard]] std::vector<fs::path> files(std::string_view extension) const {
    std::vector<fs::path> found;
    if (!fs::exists(folder_)) return found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
      if (entry.path().extension() == extension) found.push_back(entry.path());
    }
    return found;
  }

  fs::path database_;
  fs::path folder_;
  std::string name_;  // It finds the array again, even if its submitter died before it had an id.
  SlurmJob job_;
};

}  // namespace

void require_slurm() { queued_tasks("mswat"); }

void run_on_slurm(Store& store, const fs::path& path, const SlurmJob& job) {
  const JobArray array(path, job);
  const auto gather_and_list_missing = [&] {
    array.wait();
    array.gather(store);
    return unfinished_ids(store.results());
  };
  std::vector<std::uint64_t> ids = gather_and_list_missing();
  for (int fruitless = 0; !ids.empty();) {
    if (fruitless == MostFruitlessRounds) {
      fmt::print(stderr, "the tasks finish no more runs; {}\n", array.last_words());
      return;
    }
    array.submit(ids);
    const std::size_t submitted = ids.size();
    ids = gather_and_list_missing();
    fruitless = ids.size() < submitted ? 0 : fruitless + 1;
  }
  array.clean_up();
}

}  // namespace harness
