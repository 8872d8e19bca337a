#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/campaign/conduct.h"
#include "harness/campaign/identity.h"
#include "harness/campaign/slurm.h"
#include "harness/cli/command.h"
#include "harness/cli/dry_run.h"
#include "harness/cli/plan_options.h"
#include "harness/cli/progress.h"
#include "harness/cli/stored_campaign.h"
#include "harness/report/text_report.h"

namespace harness {
namespace {

constexpr std::uint64_t MostWorkers = 1024;
constexpr std::uint64_t MostTasks = 1000;  // Slurm's usual limit for an array.

Options slurm_options() {
  return {{"tasks", "N", "For --slurm: the size of the array (default 16)."},
          {"sbatch", "OPTION", "For --slurm: as in --sbatch=--time=2:00:00. Repeatable."}};
}

// Each commit is whole or absent, so nothing needs finishing.
void stop_at_once(int signal) {
  constexpr std::string_view Message = "\nmswat: interrupted; the same command resumes\n";
  static_cast<void>(write(STDERR_FILENO, Message.data(), Message.size()));
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

Shard shard_from(const Arguments& arguments) {
  const auto text = arguments.text("shard");
  if (!text) return {};
  const std::size_t slash = text->find('/');
  if (slash == std::string::npos) {
    throw std::invalid_argument(fmt::format("--shard cannot be '{}': write I/N, as in 2/8", *text));
  }
  const std::uint64_t count = parse_number(text->substr(slash + 1), "shard's N", 1, MostRuns);
  return {.index = parse_number(text->substr(0, slash), "shard's I", 0, count) % count,
          .count = count};
}

std::optional<SlurmJob> slurm_job_from(const Arguments& arguments, const Execution& execution) {
  if (!arguments.has("slurm")) {
    refuse_options(arguments, slurm_options(), "is for a cluster: add --slurm");
    return std::nullopt;
  }
  if (arguments.has("shard")) {
    throw std::invalid_argument("--slurm makes its own shards: give --tasks in place of --shard");
  }
  if (arguments.has("rest-of") && arguments.text("rest-of") != arguments.text("database")) {
    throw std::invalid_argument("--slurm gathers into one database: give -o that of --rest-of");
  }
  SlurmJob job{.execution = execution, .sbatch_options = arguments.all("sbatch")};
  job.tasks = arguments.number("tasks", 1, MostTasks).value_or(job.tasks);
  return job;
}

// The campaign, with the rows and profiles that the database of --rest-of has.
Results campaign_from(const Arguments& arguments) {
  const auto path = arguments.text("rest-of");
  if (!path) return blank_results(plan_from(arguments), shard_from(arguments));
  refuse_options(arguments, plan_options(), "would change the plan: leave it out, or --rest-of");
  if (!arguments.operands().empty() || !arguments.passed_on().empty()) {
    throw std::invalid_argument("--rest-of brings its own plan: name no other, and no program");
  }
  Results campaign = campaign_to_run(*path, arguments);
  if (arguments.has("shard")) campaign.shard = shard_from(arguments);
  return campaign;
}

// `campaign`, and also the rows and profiles of `saved`.
Results joined(Results campaign, const Results& saved) {
  campaign.rows.insert(campaign.rows.end(), saved.rows.begin(), saved.rows.end());
  campaign.profiles.insert(saved.profiles.begin(), saved.profiles.end());
  return campaign;
}

void tell_cost(Results campaign, const std::string& path, const Execution& execution,
               std::uint64_t hosts, const ResultFile& json_file) {
  if (!path.empty() && holds_a_campaign(path)) {
    if (const Results saved = read_results(path); !saved.rows.empty()) {
      require_identity(campaign.identity, saved.identity, path, "give -o another file");
      campaign = joined(std::move(campaign), saved);
    }
  }
  const std::vector<std::uint64_t> ids = unfinished_ids(campaign);
  precheck_workloads(campaign, ids);
  dry_run(campaign, ids, execution, hosts, json_file);
}

void run_here(const Results& campaign, const Execution& execution, Store& store) {
  const Results saved = store.results();
  const Results known = joined(campaign, saved);
  const std::vector<std::uint64_t> ids = unfinished_ids(known);
  const std::uint64_t done = saved.planned - ids.size();
  if (done > 0) {
    fmt::print(stderr, "the campaign has {} of the {} runs already\n", done, saved.planned);
  }
  precheck_workloads(known, ids);
  Progress progress(done, saved.planned);
  conduct(campaign.plan, ids, execution, store, [&](bool last) { progress.count_run(last); });
}

int campaign(const Arguments& arguments) {
  const Results campaign = campaign_from(arguments);
  const unsigned usual_workers = arguments.has("slurm") ? 1 : host_cores();
  const Execution execution{.workers = static_cast<unsigned>(
                                arguments.number("jobs", 1, MostWorkers).value_or(usual_workers)),
                            .shortcuts = !arguments.has("no-shortcuts")};
  const std::optional<SlurmJob> job = slurm_job_from(arguments, execution);
  const std::string path = arguments.text("database").value_or("");
  const ResultFile json_file(arguments.text("json"));
  if (arguments.has("dry-run")) {
    tell_cost(campaign, path, execution, job ? job->tasks : 1, json_file);
    return 0;
  }
  if (path.empty()) throw std::invalid_argument("no database given: add -o FILE.db");
  if (job) require_slurm();

  static_cast<void>(std::signal(SIGINT, stop_at_once));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // So that the write fails, with a message.
  Store store(path, campaign);
  if (job) {
    run_on_slurm(store, path, *job);
  } else {
    run_here(campaign, execution, store);
  }

  const Results results = store.results();
  fmt::print("{}", text_report(results));
  json_file.write_json(summary_json(results));
  return unfinished_ids(joined(campaign, results)).empty() ? 0 : ToolFailure;
}

}  // namespace

Command campaign_command() {
  return {
      .name = "campaign",
      .operands = "(PLAN.toml | PROGRAM) -o DB [OPTION]... [-- ARGUMENT...]",
      .summary = "Run programs with many faults, one in each run. Given again, it resumes.",
      .example = "mswat campaign lu -o lu.db -n 560 --kind stuck0,stuck1",
      .options =
          Options{{"database,o", "DB", "The SQLite file that gets a row for each run."},
                  {"jobs,j", "J", "Runs at a time (default: the host's cores, or 1 for --slurm)."},
                  {"no-shortcuts", "", "Simulate every cycle of every run, for the same rows."},
                  {"dry-run", "", "Tell runs, time and disk from a short trial, and save nothing."},
                  {"shard", "I/N", "Do only part I of N, counting from 0 or from 1."},
                  {"rest-of", "DB", "Take the plan of this database, and do the runs it lacks."},
                  {"slurm", "", "Submit a job array, wait for it, and gather its rows."}} +
          trust_options() + slurm_options() + plan_options(),
      .run = campaign};
}

}  // namespace harness
