// A campaign's SQLite database. Each row is committed as it arrives, so a campaign that is
// interrupted loses only the runs under way. Failures throw, with the cause and the cure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "harness/campaign/results.h"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}  // namespace SQLite

namespace harness {

[[nodiscard]] Results read_results(const std::filesystem::path& path);

class Store {
 public:
  static constexpr int FormatVersion = 1;

  // Creates the database, or opens one of the same identity with no more planned runs. One that
  // has no rows, as after a program that crashed with no fault, is taken over.
  Store(const std::filesystem::path& path, const Identity& identity, std::uint64_t planned);
  ~Store();

  void save(const Row& row);  // Replaces any with the same id.
  [[nodiscard]] Results results() const;

 private:
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace harness
