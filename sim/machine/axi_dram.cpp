#include "sim/machine/axi_dram.h"

namespace sim {
namespace {

std::uint64_t line_of(std::uint64_t address) { return address - address % soc::LineBytes; }

}  // namespace

AxiDram::Line AxiDram::load(const Dram& dram, std::uint64_t address) {
  return Dram::contains(address) ? dram.read<Line>(line_of(address)) : Line{};
}

void AxiDram::store(Dram& dram, std::uint64_t address, const void* data, std::uint64_t strobes) {
  if (!Dram::contains(address)) return;
  std::uint8_t* line = dram.writable(line_of(address), soc::LineBytes);
  for (int byte = 0; byte < soc::LineBytes; ++byte) {
    if ((strobes >> byte & 1) != 0) line[byte] = static_cast<const std::uint8_t*>(data)[byte];
  }
}

}  // namespace sim
