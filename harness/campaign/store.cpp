#include "harness/campaign/store.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <stdexcept>

#include "harness/experiment/cells.h"

namespace harness {
namespace {

constexpr int ApplicationId = 0x6d535754;  // "mSWT"
constexpr int BusyMilliseconds = 60'000;

int query_integer(SQLite::Database& database, const char* query) {
  return database.execAndGet(query).getInt();
}

void check_format(SQLite::Database& database) {
  if (query_integer(database, "PRAGMA application_id") != ApplicationId) {
    throw std::invalid_argument(
        fmt::format("{} is not a campaign database: name one that `mswat campaign` wrote, or is "
                    "to create",
                    database.getFilename()));
  }
  if (const int version = query_integer(database, "PRAGMA user_version");
      version != Store::FormatVersion) {
    throw std::invalid_argument(
        fmt::format("{} has format version {}, and this mswat reads version {}: use the mswat that "
                    "wrote it, or run the campaign again into another file",
                    database.getFilename(), version, Store::FormatVersion));
  }
}

void create_tables(SQLite::Database& database) {
  database.exec(fmt::format(
      "PRAGMA application_id = {}; PRAGMA user_version = {};"
      "CREATE TABLE identity (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
      "CREATE TABLE campaign (planned INTEGER NOT NULL); INSERT INTO campaign VALUES (0);"
      "CREATE TABLE runs ({}, PRIMARY KEY (id))",
      ApplicationId, Store::FormatVersion, fmt::join(field_names(), ", ")));
}

void write_identity(SQLite::Database& database, const Identity& identity) {
  database.exec("DELETE FROM identity");
  for (const auto& [name, value] : identity) {
    SQLite::Statement insert(database, "INSERT INTO identity VALUES (?, ?)");
    insert.bind(1, name);
    insert.bind(2, value);
    insert.exec();
  }
}

Cell cell_of(const SQLite::Column& column) {
  if (column.isNull()) return nullptr;
  if (column.isInteger()) return column.getInt64();
  return column.getString();
}

Results results_in(SQLite::Database& database) {
  Results results;
  results.planned = database.execAndGet("SELECT planned FROM campaign").getInt64();
  SQLite::Statement identity(database, "SELECT name, value FROM identity");
  while (identity.executeStep()) {
    results.identity[identity.getColumn(0).getString()] = identity.getColumn(1).getString();
  }
  SQLite::Statement runs(
      database, fmt::format("SELECT {} FROM runs ORDER BY id", fmt::join(field_names(), ", ")));
  while (runs.executeStep()) {
    std::vector<Cell> cells(runs.getColumnCount());
    for (int index = 0; Cell & cell : cells) cell = cell_of(runs.getColumn(index++));
    results.rows.push_back(from_cells(cells));
  }
  return results;
}

void check_resumable(SQLite::Database& database, const Identity& identity, std::uint64_t planned) {
  Results earlier = results_in(database);
  for (const auto& [name, value] : identity) {
    if (earlier.identity[name] == value) continue;
    throw std::invalid_argument(
        fmt::format("{} holds another campaign, whose {} is '{}', not '{}': give -o another file, "
                    "or remove this one",
                    database.getFilename(), name, earlier.identity[name], value));
  }
  if (earlier.planned > planned) {
    throw std::invalid_argument(
        fmt::format("{0} holds a campaign of {1} runs: give -n {1} or more, or -o another file",
                    database.getFilename(), earlier.planned));
  }
}

}  // namespace

Results read_results(const std::filesystem::path& path) {
  const auto unreadable = [&](const std::exception& error) {
    return std::invalid_argument(
        fmt::format("cannot read {}: {}; name a database that `mswat campaign` wrote",
                    path.string(), error.what()));
  };
  try {
    SQLite::Database database(path.string(), SQLite::OPEN_READONLY, BusyMilliseconds);
    check_format(database);
    return results_in(database);
  } catch (const SQLite::Exception& error) {
    throw unreadable(error);
  } catch (const std::bad_variant_access&) {
    throw unreadable(std::runtime_error("a run has a field of the wrong type"));
  }
}

Store::Store(const std::filesystem::path& path, const Identity& identity, std::uint64_t planned) {
  try {
    database_ = std::make_unique<SQLite::Database>(
        path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, BusyMilliseconds);
    SQLite::Transaction transaction(*database_);
    if (query_integer(*database_, "SELECT count(*) FROM sqlite_master") == 0) {
      create_tables(*database_);
    }
    check_format(*database_);
    if (query_integer(*database_, "SELECT count(*) FROM runs") == 0) {
      write_identity(*database_, identity);
    } else {
      check_resumable(*database_, identity, planned);
    }
    database_->exec(fmt::format("UPDATE campaign SET planned = {}", planned));
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    throw std::invalid_argument(
        fmt::format("cannot use {}: {}; give -o a new file in a writable folder, or the database "
                    "of a campaign to resume",
                    path.string(), error.what()));
  }
}

Store::~Store() = default;

void Store::save(const Row& row) {
  const std::vector<Cell> cells = to_cells(row);
  SQLite::Statement insert(*database_, fmt::format("INSERT OR REPLACE INTO runs VALUES ({})",
                                                   fmt::join(std::string(cells.size(), '?'), ",")));
  for (int parameter = 1; const Cell& cell : cells) {
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (!std::is_null_pointer_v<Value>) insert.bind(parameter, value);
        },
        cell);
    ++parameter;
  }
  insert.exec();
}

Results Store::results() const { return results_in(*database_); }

}  // namespace harness
