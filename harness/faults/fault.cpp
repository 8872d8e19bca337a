#include "harness/faults/fault.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <stdexcept>

#include "harness/names.h"

namespace harness {
namespace {

constexpr std::size_t LongestFault = 256;  // std::regex recurses once for each character.

const Site& find_site(std::span<const Site> sites, const std::string& name) {
  const auto found = std::ranges::find(sites, name, &Site::name);
  if (found != sites.end()) return *found;
  std::vector<std::string_view> names;
  for (const Site& site : sites) names.push_back(site.name);
  throw std::invalid_argument(
      fmt::format("unknown site '{}': the nearest is {}, and `mswat sites` lists them all", name,
                  nearest_name(name, names)));
}

unsigned index_below(unsigned limit, const std::string& digits, const Site& site,
                     std::string_view what) {
  const std::uint64_t index = std::stoull(digits);
  if (index >= limit) {
    throw std::invalid_argument(
        fmt::format("{} has no {} {}: choose one from 0 to {}", site.name, what, index, limit - 1));
  }
  return static_cast<unsigned>(index);
}

}  // namespace

std::string Fault::text() const {
  return fmt::format("{}{}[{}]:{}@{}", site.name, site.depth > 1 ? fmt::format("[{}]", entry) : "",
                     bit, name_of(kind), cycle);
}

Fault parse_fault(std::span<const Site> sites, const std::string& text) {
  static const std::regex form(R"(([^\[:@]+)(?:\[(\d{1,19})\])?\[(\d{1,19})\]:([^@]+)@(\d{1,19}))");
  std::smatch parts;
  if (text.size() > LongestFault || !std::regex_match(text, parts, form)) {
    throw std::invalid_argument(
        fmt::format("cannot read the fault '{}': write SITE[BIT]:KIND@CYCLE, or "
                    "SITE[ENTRY][BIT]:KIND@CYCLE for an array, as in "
                    "core2.alu0.result[17]:stuck1@50000",
                    text));
  }
  const Site& site = find_site(sites, parts[1]);
  if (parts[2].matched != (site.depth > 1)) {
    throw std::invalid_argument(
        site.depth > 1 ? fmt::format("{0} is an array of {1} entries: write {0}[ENTRY][BIT]",
                                     site.name, site.depth)
                       : fmt::format("{0} is not an array: write {0}[BIT]", site.name));
  }
  return {.site = site,
          .entry = parts[2].matched ? index_below(site.depth, parts[2], site, "entry") : 0,
          .bit = index_below(site.width, parts[3], site, "bit"),
          .kind = parse_name<FaultKind>(parts.str(4), "kind of fault"),
          .cycle = std::stoull(parts[5])};
}

}  // namespace harness
