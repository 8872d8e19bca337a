// A campaign's SQLite database. Each row is committed as it arrives, so a campaign that is
// interrupted loses only the runs under way. Failures throw, with the cause and the cure.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "harness/campaign/results.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}  // namespace SQLite

namespace harness {

[[nodiscard]] Results read_results(const std::filesystem::path& path);
// False of a file that is absent, or whose writer died before its first commit.
[[nodiscard]] bool holds_a_campaign(const std::filesystem::path& path);
// False of any other file, readable or not.
[[nodiscard]] bool is_campaign_database(const std::filesystem::path& path);

class Store {
 public:
  static constexpr int FormatVersion = 1;

  // Creates the database of `campaign`, leaving out its rows and profiles, or opens one of the same
  // identity and shard with no more runs. One with no rows, as after a program that crashed with no
  // fault, is taken over.
  Store(const std::filesystem::path& path, const Results& campaign);
  ~Store();

  // A result replaces an error. Nothing replaces a result, and one that differs from it is refused.
  void save(const Row& row);
  void save(const std::string& workload, const WorkloadProfile& profile);
  // Saves all that `other`, which came from the file `source`, has of the plan, or nothing.
  void absorb(const Results& other, const std::filesystem::path& source);

  [[nodiscard]] Results results() const;
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  void require_still_ours() const;

  std::unique_ptr<SQLite::Database> database_;
  Identity identity_;
  Shard shard_;
  std::uint64_t count_;
};

}  // namespace harness
