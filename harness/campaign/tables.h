// The tables of a campaign's database. SQLite's exceptions pass through.
#pragma once

#include <SQLiteCpp/Database.h>

#include <optional>
#include <string>

#include "harness/campaign/results.h"

namespace harness::tables {

void create(SQLite::Database& database);
void clear(SQLite::Database& database);  // Of one that has no rows.
// All but the rows and profiles.
void write_campaign(SQLite::Database& database, const Results& campaign);
void write(SQLite::Database& database, const Row& row);
void write(SQLite::Database& database, const std::string& workload, const WorkloadProfile& profile);

[[nodiscard]] Results read_campaign(SQLite::Database& database);
[[nodiscard]] Shard read_shard(SQLite::Database& database);
[[nodiscard]] Identity read_identity(SQLite::Database& database);
[[nodiscard]] std::map<std::string, WorkloadProfile> read_profiles(SQLite::Database& database);
// By id: all, or else the one given if it is there.
[[nodiscard]] std::vector<Row> read_rows(SQLite::Database& database,
                                         std::optional<std::uint64_t> id = std::nullopt);

}  // namespace harness::tables
