#include "harness/report/sdc_sources.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "harness/source_lines.h"

namespace harness {
namespace {

// The kernel has the upper half of the address space.
bool in_kernel(std::uint64_t pc) { return static_cast<std::int64_t>(pc) < 0; }

std::vector<SdcSource> joined(const std::vector<SdcSource>& sources) {
  std::map<std::tuple<std::string, std::string, std::string, std::uint64_t>, SdcSource> places;
  for (const SdcSource& source : sources) {
    const auto [entry, is_new] =
        places.try_emplace({source.workload, source.function, source.file, source.line}, source);
    if (is_new) continue;
    entry->second.count += source.count;
    entry->second.first_id = std::min(entry->second.first_id, source.first_id);
  }
  std::vector<SdcSource> result;
  for (const auto& [place, source] : places) result.push_back(source);
  std::ranges::sort(result, [](const SdcSource& a, const SdcSource& b) {
    return std::tie(b.count, a.first_id) < std::tie(a.count, b.first_id);
  });
  return result;
}

}  // namespace

std::vector<SdcSource> sdcs_by_line(const Results& results) {
  std::vector<SdcSource> sources;
  for (const Workload& workload : results.plan.workloads) {
    std::optional<SourceLines> lines;
    for (const Row& row : results.rows) {
      if (row.outcome != Outcome::Sdc || row.workload != workload.name) continue;
      SourceLine place;
      if (row.corruption_pc && in_kernel(*row.corruption_pc)) {
        place.function = "(kernel)";
      } else if (row.corruption_pc) {
        if (!lines) lines.emplace(workload.program.executable);
        place = lines->at(*row.corruption_pc);
      }
      if (place.function.empty()) place.function = "(unknown)";
      sources.push_back({workload.name, place.function, place.file, place.line, 1, row.id});
    }
  }
  return joined(sources);
}

std::vector<SdcSource> by_function(std::vector<SdcSource> lines) {
  for (SdcSource& source : lines) {
    source.file.clear();
    source.line = 0;
  }
  return joined(lines);
}

}  // namespace harness
