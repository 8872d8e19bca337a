#include "sim/machine/coherent_read.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>
#include <string_view>

#include "generated/soc.h"

namespace sim {
namespace {

constexpr unsigned LineBytes = soc::LineBytes;
constexpr unsigned LineAddressBits = 32 - std::countr_zero(LineBytes);

// The layouts of l1d_pkg::entry_t, l2_directory's tags_t and l2_pkg::job_t.
constexpr unsigned L1dSets = soc::L1dBytes / LineBytes / soc::L1Ways;
constexpr unsigned L1dTagShift = 3;
constexpr unsigned L1dModified = 3;
constexpr unsigned L2Sets = soc::L2Bytes / LineBytes / soc::L2Ways;
constexpr unsigned L2WayBits = LineAddressBits - std::countr_zero(L2Sets) + 1;
constexpr unsigned JobInstallsBit = 4;

// The path of every instance in `table` that has a variable whose name ends in `suffix`.
std::vector<std::string> paths_before(const StateTable& table, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const StateVariable& variable : table.variables()) {
    if (variable.name.ends_with(suffix)) {
      paths.push_back(variable.name.substr(0, variable.name.size() - suffix.size()));
    }
  }
  if (paths.empty()) throw std::out_of_range("the model has no " + std::string(suffix));
  return paths;
}

}  // namespace

CoherentReader::CoherentReader(const StateTable& uncore, std::span<const StateTable> tiles,
                               const Dram& dram)
    : dram_(&dram) {
  for (const StateTable& tile : tiles) {
    for (const std::string& path : paths_before(tile, "l1d.entries_q")) {
      const auto at = [&](const char* name) { return &tile.at(path + "l1d." + name); };
      l1ds_.push_back({at("sweeping_q"), at("entries_q"), at("data_q"), at("writing_back_q"),
                       at("writeback_line_q"), at("writeback_data_q")});
    }
  }
  const std::string path = paths_before(uncore, "l2.data.data_q").front();
  const auto at = [&](const char* name) { return &uncore.at(path + "l2." + name); };
  l2_ = {at("directory.tag_table.group_live_q"), at("directory.tag_table.live_q"),
         at("directory.tag_table.entries_q"), at("directory.access_q"), at("data.data_q")};
}

void CoherentReader::read(std::uint64_t address, std::span<std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const std::size_t offset = address % LineBytes;
    const std::size_t count = std::min(bytes.size(), LineBytes - offset);
    std::copy_n(newest(address / LineBytes) + offset, count, bytes.begin());
    address += count;
    bytes = bytes.subspan(count);
  }
}

void CoherentReader::write_back(Dram& copy) const {
  for (unsigned set = 0; set < L2Sets; ++set) {
    for (unsigned way = 0; way < soc::L2Ways; ++way) {
      const std::uint64_t tag = l2_.tags->read(set, way * L2WayBits, L2WayBits) >> 1;
      const std::uint64_t line = tag * L2Sets + set;
      if (Dram::contains(line * LineBytes))
        copy.write_bytes(line * LineBytes, {newest(line), LineBytes});
    }
  }
}

const std::uint8_t* CoherentReader::newest(std::uint64_t line) const {
  for (const L1d& l1d : l1ds_) {
    if (const std::uint8_t* bytes = find_in(l1d, line)) return bytes;
  }
  const std::uint8_t* bytes = find_in(l2_, line);
  return bytes != nullptr ? bytes : dram_->data(line * LineBytes);
}

const std::uint8_t* CoherentReader::find_in(const L1d& cache, std::uint64_t line) {
  if (cache.sweeping->read() != 0) return nullptr;
  for (unsigned way = 0; way < soc::L1Ways; ++way) {
    const auto index = static_cast<unsigned>(line % L1dSets * soc::L1Ways + way);
    if (cache.entries->read(index) == (line / L1dSets << L1dTagShift | L1dModified)) {
      return cache.data->entry(index);
    }
  }
  const bool leaving = cache.writing_back->read() != 0 && cache.writeback_line->read() == line;
  return leaving ? cache.writeback_data->data : nullptr;
}

const std::uint8_t* CoherentReader::find_in(const L2& cache, std::uint64_t line) {
  const auto set = static_cast<unsigned>(line % L2Sets);
  const unsigned group = set / cache.live->width;
  if (cache.group_live->read(0, group, 1) == 0 ||
      cache.live->read(group, set % cache.live->width, 1) == 0) {
    return nullptr;
  }
  // A fill writes its tag one cycle before its data.
  if (cache.access->read(0, JobInstallsBit, 1) != 0 &&
      cache.access->read(0, cache.access->width - LineAddressBits, LineAddressBits) == line) {
    return nullptr;
  }
  for (unsigned way = 0; way < soc::L2Ways; ++way) {
    if (cache.tags->read(set, way * L2WayBits, L2WayBits) == (line / L2Sets << 1 | 1)) {
      return cache.data->entry(set * soc::L2Ways + way);
    }
  }
  return nullptr;
}

}  // namespace sim
