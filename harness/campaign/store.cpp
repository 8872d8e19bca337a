#include "harness/campaign/store.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <stdexcept>
#include <variant>

#include "harness/campaign/identity.h"
#include "harness/campaign/tables.h"

namespace harness {
namespace {

constexpr int ApplicationId = 0x6d535754;  // "mSWT"
constexpr int BusyMilliseconds = 60'000;
constexpr std::string_view AnotherFile = "give -o another file, or remove this one";

std::int64_t query_integer(SQLite::Database& database, const char* query) {
  return database.execAndGet(query).getInt64();
}

bool is_blank(SQLite::Database& database) {
  return query_integer(database, "SELECT count(*) FROM sqlite_master") == 0;
}

void check_format(SQLite::Database& database) {
  if (query_integer(database, "PRAGMA application_id") != ApplicationId) {
    throw std::invalid_argument(
        fmt::format("{} is not a campaign database: name one that `mswat campaign` wrote, or is "
                    "to create",
                    database.getFilename()));
  }
  if (const std::int64_t version = query_integer(database, "PRAGMA user_version");
      version != Store::FormatVersion) {
    throw std::invalid_argument(
        fmt::format("{} has format version {}, and this mswat reads version {}: use the mswat that "
                    "wrote it, or run the campaign again into another file",
                    database.getFilename(), version, Store::FormatVersion));
  }
}

Results results_in(SQLite::Database& database) {
  const SQLite::Transaction of_one_moment(database);
  Results results = tables::read_campaign(database);
  results.profiles = tables::read_profiles(database);
  results.rows = tables::read_rows(database);
  return results;
}

void require_shard(SQLite::Database& database, const Shard& wanted) {
  const Shard found = tables::read_shard(database);
  if (found == wanted) return;
  throw std::invalid_argument(fmt::format(
      "{} holds {}: give each shard a file of its own, and join them with `mswat merge`",
      database.getFilename(),
      found == Shard{} ? "the whole campaign"
                       : fmt::format("only shard {}/{}", found.index, found.count)));
}

void check_resumable(SQLite::Database& database, const Results& campaign) {
  const Results earlier = tables::read_campaign(database);
  require_identity(campaign.identity, earlier.identity, database.getFilename(), AnotherFile);
  require_shard(database, campaign.shard);
  if (earlier.plan.count > campaign.plan.count) {
    throw std::invalid_argument(
        fmt::format("{0} holds a campaign of {1} runs: give -n {1} or more, or -o another file",
                    database.getFilename(), earlier.plan.count));
  }
}

// It asks for write access only because SQLite needs that to undo the half commit of a killed
// writer. A write-protected file is still read.
auto reading(const std::filesystem::path& path, auto read) {
  const auto unreadable = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format(
        "cannot read {}: {}; name a database that `mswat campaign` wrote", path.string(), cause));
  };
  try {
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE, BusyMilliseconds);
    return read(database);
  } catch (const SQLite::Exception& error) {
    throw unreadable(error.what());
  } catch (const std::bad_variant_access&) {
    throw unreadable("a run has a field of the wrong type");
  }
}

void writing(const std::string& path, auto write) {
  try {
    write();
  } catch (const SQLite::Exception& error) {
    const bool no_room =
        error.getErrorCode() == SQLITE_FULL || error.getErrorCode() == SQLITE_IOERR;
    throw std::invalid_argument(fmt::format(
        "cannot write {}: {}; {}", path, error.what(),
        no_room ? "make room on its disk, and the same command resumes with every saved row"
                : "give -o a new file in a writable folder, or the database of a campaign to "
                  "resume"));
  }
}

// Taking the lock first lets SQLite wait for another writer, where an upgrade would fail at once.
void transact(SQLite::Database& database, auto write) {
  writing(database.getFilename(), [&] {
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    write();
    transaction.commit();
  });
}

[[noreturn]] void refuse_difference(const SQLite::Database& database, const std::string& what) {
  throw std::runtime_error(
      fmt::format("{} differs from the one in {}, under the same plan and build: see whether a "
                  "file was edited, or a comparing command changes its answer",
                  what, database.getFilename()));
}

void keep(SQLite::Database& database, const Row& row) {
  const std::vector<Row> earlier = tables::read_rows(database, row.id);
  if (earlier.empty() || earlier[0].outcome == Outcome::Error) {
    tables::write(database, row);
  } else if (row.outcome != Outcome::Error && row != earlier[0]) {
    refuse_difference(database, fmt::format("the result of run {}", row.id));
  }
}

void keep(SQLite::Database& database, const std::string& workload, const WorkloadProfile& profile) {
  const auto profiles = tables::read_profiles(database);
  if (!profiles.contains(workload)) {
    tables::write(database, workload, profile);
  } else if (profiles.at(workload) != profile) {
    refuse_difference(database, "the fault-free run of " + workload);
  }
}

}  // namespace

Results read_results(const std::filesystem::path& path) {
  return reading(path, [](SQLite::Database& database) {
    check_format(database);
    return results_in(database);
  });
}

bool holds_a_campaign(const std::filesystem::path& path) {
  return std::filesystem::exists(path) && !reading(path, is_blank);
}

bool is_campaign_database(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  try {
    SQLite::Database database(path.string(), SQLite::OPEN_READONLY, BusyMilliseconds);
    return query_integer(database, "PRAGMA application_id") == ApplicationId;
  } catch (const SQLite::Exception& error) {
    // One that a killed campaign left with a journal cannot be read until it is recovered.
    return error.getErrorCode() == SQLITE_READONLY;
  }
}

std::vector<std::uint64_t> unfinished_ids(const Results& results) {
  std::vector<bool> finished(results.plan.count);
  for (const Row& row : results.rows) {
    if (row.id < finished.size() && row.outcome != Outcome::Error) finished[row.id] = true;
  }
  std::vector<std::uint64_t> ids;
  for (std::uint64_t id = 0; id < results.plan.count; ++id) {
    if (!finished[id] && results.shard.holds(id)) ids.push_back(id);
  }
  return ids;
}

Store::Store(const std::filesystem::path& path, const Results& campaign)
    : identity_(campaign.identity), shard_(campaign.shard), count_(campaign.plan.count) {
  writing(path.string(), [&] {
    database_ = std::make_unique<SQLite::Database>(
        path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, BusyMilliseconds);
  });
  SQLite::Database& database = *database_;
  transact(database, [&] {
    if (is_blank(database)) {
      database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                ApplicationId, FormatVersion));
      tables::create(database);
    }
    check_format(database);
    if (query_integer(database, "SELECT count(*) FROM runs") > 0) {
      check_resumable(database, campaign);
    } else {
      tables::clear(database);
    }
    tables::write_campaign(database, campaign);
  });
}

Store::~Store() = default;

// Another command may have taken the database over before its first row.
void Store::require_still_ours() const {
  require_identity(identity_, tables::read_identity(*database_), database_->getFilename(),
                   "give each campaign a file of its own");
  require_shard(*database_, shard_);
}

void Store::save(const Row& row) {
  transact(*database_, [&] {
    require_still_ours();
    keep(*database_, row);
  });
}

void Store::save(const std::string& workload, const WorkloadProfile& profile) {
  transact(*database_, [&] {
    require_still_ours();
    keep(*database_, workload, profile);
  });
}

void Store::absorb(const Results& other, const std::filesystem::path& source) {
  require_identity(identity_, other.identity, source, "it cannot join " + database_->getFilename());
  transact(*database_, [&] {
    require_still_ours();
    for (const auto& [workload, profile] : other.profiles) keep(*database_, workload, profile);
    for (const Row& row : other.rows) {
      if (row.id < count_) keep(*database_, row);
    }
  });
}

Results Store::results() const { return results_in(*database_); }

std::uint64_t Store::bytes() const {
  return query_integer(*database_, "PRAGMA page_count") *
         query_integer(*database_, "PRAGMA page_size");
}

}  // namespace harness
