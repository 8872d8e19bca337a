#include "harness/faults/site.h"

#include <fmt/format.h>

#include <regex>
#include <stdexcept>

#include "sim/machine/machine.h"

namespace harness {
namespace {

struct SiteRule {
  Structure structure;
  const char* state;  // Matches names in the tile's state table.
  const char* site;
};

constexpr std::array<SiteRule, 7> Rules{{
    {Structure::Decoder, R"(core\.frontend\.lanes\[(\d+)\]\.decoder\.instruction_q)",
     "decoder$1.instruction"},
    {Structure::Alu, R"(core\.alus\[(\d+)\]\.alu\.result_q)", "alu$1.result"},
    {Structure::Regbus, R"(core\.regfile\.bus\[(\d+)\]\.tap\.set_q)", "regbus$1.data"},
    {Structure::Regfile, R"(core\.regfile\.int_q)", "regfile.int"},
    {Structure::Rob, R"(core\.rob\.(src1|src2|dst)_q)", "rob.$1"},
    {Structure::Rat, R"(core\.rename\.int_rat_q)", "rat.int"},
    {Structure::Agen, R"(core\.lsu\.pipes\[(\d+)\]\.agen\.address_q)", "agen$1.address"},
}};

unsigned index_in(const sim::StateTable& tile, const sim::StateVariable& variable) {
  return static_cast<unsigned>(&variable - tile.variables().data());
}

Site::Tap tap_around(const sim::StateTable& tile, const sim::StateVariable& mask) {
  const std::string scope = mask.name.substr(0, mask.name.rfind('.'));
  return {.clear = index_in(tile, tile.at(scope + ".clear_q")),
          .set = index_in(tile, tile.at(scope + ".set_q")),
          .flip = index_in(tile, tile.at(scope + ".flip_q"))};
}

std::vector<Site> sites_of_one_tile(const sim::StateTable& tile) {
  std::vector<Site> sites;
  for (const SiteRule& rule : Rules) {
    const std::regex pattern(rule.state);
    const std::size_t earlier = sites.size();
    for (const sim::StateVariable& variable : tile.variables()) {
      std::smatch match;
      if (!std::regex_match(variable.name, match, pattern)) continue;
      Site& site = sites.emplace_back(Site{.name = match.format(rule.site),
                                           .structure = rule.structure,
                                           .width = variable.width,
                                           .depth = variable.depth,
                                           .variable = index_in(tile, variable),
                                           .tap = std::nullopt});
      if (rule.structure == Structure::Regbus) site.tap = tap_around(tile, variable);
    }
    if (sites.size() == earlier) {
      throw std::logic_error(fmt::format("no state in the tile matches {}", rule.state));
    }
  }
  return sites;
}

}  // namespace

std::vector<Site> list_sites(const sim::StateTable& tile, unsigned cores) {
  const std::vector<Site> in_tile = sites_of_one_tile(tile);
  std::vector<Site> sites;
  for (unsigned core = 0; core < cores; ++core) {
    for (Site site : in_tile) {
      site.name = fmt::format("core{}.{}", core, site.name);
      site.core = core;
      sites.push_back(std::move(site));
    }
  }
  return sites;
}

const std::vector<Site>& machine_sites() {
  static const std::vector<Site> sites =
      list_sites(sim::Machine(sim::MemoryImage{}).tile_state(0), soc::Cores);
  return sites;
}

}  // namespace harness
