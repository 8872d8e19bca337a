#include "harness/campaign/tables.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include "harness/campaign/plan_file.h"
#include "harness/experiment/cells.h"

namespace harness::tables {
namespace {

void for_each_figure(auto& profile, auto visit) {
  visit("cycles", profile.cycles);
  visit("first_cycle", profile.first_cycle);
  visit("last_cycle", profile.last_cycle);
  visit("high_os_instructions", profile.high_os_instructions);
  visit("loop_cycles", profile.loop_cycles);
  visit("checkpoint_cycles", profile.checkpoint_cycles);
}

Cell integer(std::uint64_t value) { return static_cast<std::int64_t>(value); }

void insert(SQLite::Database& database, std::string_view table, const std::vector<Cell>& cells) {
  SQLite::Statement statement(database,
                              fmt::format("INSERT OR REPLACE INTO {} VALUES ({})", table,
                                          fmt::join(std::string(cells.size(), '?'), ",")));
  for (int parameter = 1; const Cell& cell : cells) {
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (!std::is_null_pointer_v<Value>) statement.bind(parameter, value);
        },
        cell);
    ++parameter;
  }
  statement.exec();
}

Cell cell_of(const SQLite::Column& column) {
  if (column.isNull()) return nullptr;
  if (column.isInteger()) return column.getInt64();
  return column.getString();
}

void for_each_record(SQLite::Database& database, const std::string& query, auto visit) {
  for (SQLite::Statement record(database, query); record.executeStep();) visit(record);
}

Plan plan_in(SQLite::Database& database, const std::string& text) {
  const auto contents = [&](const std::string& hash) {
    SQLite::Statement file(database, "SELECT bytes FROM files WHERE sha256 = ?");
    file.bind(1, hash);
    if (!file.executeStep()) throw SQLite::Exception("it has lost the file " + hash);
    return file.getColumn(0).getString();
  };
  return parse_plan(text, "the plan in " + database.getFilename(), {contents, contents});
}

}  // namespace

void create(SQLite::Database& database) {
  std::string figures;
  const WorkloadProfile profile;
  for_each_figure(profile, [&](const char* name, auto) { figures += fmt::format(", {}", name); });
  database.exec(fmt::format(
      "CREATE TABLE campaign (plan TEXT, planned INTEGER, shard INTEGER, shards INTEGER, "
      "cores INTEGER);"
      "CREATE TABLE identity (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
      "CREATE TABLE files (sha256 TEXT PRIMARY KEY, bytes BLOB);"
      "CREATE TABLE structures (name TEXT PRIMARY KEY, bits INTEGER);"
      "CREATE TABLE profiles (workload TEXT PRIMARY KEY{});"
      "CREATE TABLE runs ({}, PRIMARY KEY (id))",
      figures, fmt::join(field_names(), ", ")));
}

void clear(SQLite::Database& database) {
  for (const char* table : {"identity", "files", "structures", "profiles"}) {
    database.exec(fmt::format("DELETE FROM {}", table));
  }
}

void write_campaign(SQLite::Database& database, const Results& campaign) {
  const WrittenPlan plan = write_plan(campaign.plan);
  std::uint64_t planned = 0;
  for (std::uint64_t id = 0; id < campaign.plan.count; ++id) planned += campaign.shard.holds(id);
  database.exec("DELETE FROM campaign");
  insert(database, "campaign",
         {plan.text, integer(planned), integer(campaign.shard.index), integer(campaign.shard.count),
          integer(campaign.cores)});
  for (const auto& [name, value] : campaign.identity) insert(database, "identity", {name, value});
  for (const auto& [structure, bits] : campaign.bits) {
    insert(database, "structures", {std::string(name_of(structure)), integer(bits)});
  }
  for (const auto& [hash, bytes] : plan.files) {
    SQLite::Statement file(database, "INSERT OR IGNORE INTO files VALUES (?, ?)");
    file.bind(1, hash);
    file.bindNoCopy(2, static_cast<const void*>(bytes.data()), static_cast<int>(bytes.size()));
    file.exec();
  }
}

void write(SQLite::Database& database, const Row& row) { insert(database, "runs", to_cells(row)); }

void write(SQLite::Database& database, const std::string& workload,
           const WorkloadProfile& profile) {
  std::vector<Cell> cells{workload};
  for_each_figure(profile, [&](const char*, auto figure) { cells.push_back(integer(figure)); });
  insert(database, "profiles", cells);
}

Results read_campaign(SQLite::Database& database) {
  Results results;
  SQLite::Statement campaign(database, "SELECT * FROM campaign");
  campaign.executeStep();
  const auto number = [&](const char* name) -> std::uint64_t {
    return campaign.getColumn(name).getInt64();
  };
  results.plan = plan_in(database, campaign.getColumn("plan").getString());
  results.planned = number("planned");
  results.shard = read_shard(database);
  results.cores = number("cores");
  results.identity = read_identity(database);
  for_each_record(database, "SELECT name, bits FROM structures", [&](SQLite::Statement& record) {
    results.bits[parse_name<Structure>(record.getColumn(0).getString(), "structure")] =
        record.getColumn(1).getInt64();
  });
  return results;
}

Shard read_shard(SQLite::Database& database) {
  Shard shard;
  for_each_record(database, "SELECT shard, shards FROM campaign", [&](SQLite::Statement& record) {
    shard = {.index = record.getColumn(0).getUInt(),
             .count = std::max(record.getColumn(1).getUInt(), 1U)};
  });
  return shard;
}

Identity read_identity(SQLite::Database& database) {
  Identity identity;
  for_each_record(database, "SELECT name, value FROM identity", [&](SQLite::Statement& record) {
    identity[record.getColumn(0).getString()] = record.getColumn(1).getString();
  });
  return identity;
}

std::map<std::string, WorkloadProfile> read_profiles(SQLite::Database& database) {
  std::map<std::string, WorkloadProfile> profiles;
  for_each_record(database, "SELECT * FROM profiles", [&](SQLite::Statement& record) {
    for_each_figure(
        profiles[record.getColumn("workload").getString()],
        [&](const char* name, auto& figure) { figure = record.getColumn(name).getInt64(); });
  });
  return profiles;
}

std::vector<Row> read_rows(SQLite::Database& database, std::optional<std::uint64_t> id) {
  std::vector<Row> rows;
  const std::string query = fmt::format("SELECT {} FROM runs {}", fmt::join(field_names(), ", "),
                                        id ? fmt::format("WHERE id = {}", *id) : "ORDER BY id");
  for_each_record(database, query, [&](SQLite::Statement& record) {
    std::vector<Cell> cells(record.getColumnCount());
    for (int index = 0; Cell & cell : cells) cell = cell_of(record.getColumn(index++));
    rows.push_back(from_cells(cells));
  });
  return rows;
}

}  // namespace harness::tables
