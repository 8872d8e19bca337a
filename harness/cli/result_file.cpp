#include "harness/cli/result_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

#include "harness/campaign/store.h"

namespace harness {

ResultFile::ResultFile(std::optional<std::string> path) : path_(std::move(path)) {
  if (!path_) return;
  std::error_code unknown;
  const auto type = std::filesystem::symlink_status(*path_, unknown).type();
  if (type == std::filesystem::file_type::fifo) return;  // Closing it would end its reader.
  spare_database();
  if (!std::ofstream(*path_, std::ios::app)) fail();
  if (type == std::filesystem::file_type::not_found) std::filesystem::remove(*path_);
}

void ResultFile::write_text(std::string_view text) const {
  if (!path_) return;
  spare_database();  // The command itself may have made it since.
  if (!(std::ofstream(*path_, std::ios::binary) << text << std::flush)) fail();
}

void ResultFile::write_json(const Json& json) const {
  write_text(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void ResultFile::spare_database() const {
  if (path_ && is_campaign_database(*path_)) {
    throw std::invalid_argument(
        fmt::format("a result would overwrite the database {}: name another file", *path_));
  }
}

void ResultFile::fail() const {
  throw std::invalid_argument(fmt::format("cannot write {}: {}; name a file in a writable folder",
                                          path_.value_or(""),
                                          std::generic_category().message(errno)));
}

}  // namespace harness
