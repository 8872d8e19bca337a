// Plans as TOML: those that users write, and the one form in which a database keeps them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "harness/campaign/plan.h"

namespace harness {

// Gives the contents of the files that a plan names.
struct PlanFiles {
  std::function<std::string(const std::string& name)> executable;
  std::function<std::string(const std::string& name)> data;
  std::filesystem::path folder{};  // Of those that are opened only later.
};

// These throw std::invalid_argument with the source, the line, the cause and the cure.
[[nodiscard]] Plan parse_plan(std::string_view text, const std::string& source,
                              const PlanFiles& files);
// The paths in it start from its own folder.
[[nodiscard]] Plan read_plan(const std::filesystem::path& path);

// A plan with every key spelt out, which names each file by its SHA-256.
struct WrittenPlan {
  std::string text;
  std::map<std::string, std::string_view> files;  // They point into the plan.
  std::map<std::string, std::string> deciding;    // The values in `text` that decide rows, by key.
};
[[nodiscard]] WrittenPlan write_plan(const Plan& plan);

}  // namespace harness
