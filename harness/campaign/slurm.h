// Runs a campaign as a Slurm job array. Each task writes a database of its own into a folder beside
// the campaign's, and only the submitting host writes the campaign's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/campaign/runner.h"
#include "harness/campaign/store.h"

namespace harness {

struct SlurmJob {
  std::uint64_t tasks = 16;
  Execution execution;  // Of each task.
  std::vector<std::string> sbatch_options;
};

// Throws unless Slurm's commands are installed and its controller answers.
void require_slurm();

// Submits what `store`, which is at `path`, lacks, waits for it and gathers it, for as long as that
// adds rows. It first waits for any array that an interrupted call left behind.
void run_on_slurm(Store& store, const std::filesystem::path& path, const SlurmJob& job);

}  // namespace harness
