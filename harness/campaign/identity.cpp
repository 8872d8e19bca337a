#include "harness/campaign/identity.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/crc.hpp>

namespace harness {
namespace {

std::string checksum(const std::string& bytes) {
  constexpr std::uint64_t Ecma182 = 0x42f0e1eba9ea3693;
  boost::crc_optimal<64, Ecma182, UINT64_MAX, UINT64_MAX, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("{:016x}", crc.checksum());
}

std::string names(const auto& values) {
  std::string text;
  for (const auto value : values)
    text += fmt::format("{}{}", text.empty() ? "" : ",", name_of(value));
  return text;
}

}  // namespace

Identity identity_of(const sim::Program& program, const Plan& plan, const OutputRules& rules) {
  std::map<std::string, std::string> inputs;
  for (const auto& [path, bytes] : program.input_files) inputs[path] = checksum(bytes);
  return {{"build", checksum(sim::read_host_file("/proc/self/exe"))},
          {"program", program.name},
          {"executable", checksum(program.executable)},
          {"arguments", fmt::to_string(program.arguments)},
          {"env", fmt::to_string(program.environment)},
          {"stdin", checksum(program.standard_input)},
          {"input", fmt::to_string(inputs)},
          {"seed", fmt::to_string(plan.seed)},
          {"kind", names(plan.kinds)},
          {"structure", names(plan.structures)},
          {"ignore", fmt::to_string(rules.ignored)},
          {"unordered", fmt::to_string(rules.unordered)},
          {"tolerance", fmt::to_string(rules.tolerance)},
          {"self-check-line", fmt::to_string(rules.check_lines)},
          {"self-check-status", fmt::to_string(rules.check_exit_statuses)}};
}

void require_same_build(const Results& results, const std::filesystem::path& path) {
  if (results.identity.at("build") == checksum(sim::read_host_file("/proc/self/exe"))) return;
  throw std::invalid_argument(
      fmt::format("{} comes from another build: use the mswat that wrote it", path.string()));
}

}  // namespace harness
