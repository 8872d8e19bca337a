#include "sim/machine/wiring.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "sim/machine/machine.h"

namespace sim {

Wiring::Wiring(std::span<const std::uint8_t> rom, const MswatSettings& settings, bool observe) {
  for (unsigned core = 0; core < soc::Cores; ++core) {
    tiles_[core] = std::make_unique<Tile>(context_, fmt::format("core{}", core));
    Tile& tile = *tiles_[core];
    tile->hart_id_i = core;
    tile->observe_i = observe;
    tile_savers_.emplace_back(tile.state());
  }
  std::ranges::copy(setting_words(settings), &uncore_->mswat_settings_i[0]);
  uncore_->uart_tx_ready_i = 1;
  load_rom(rom);
  reset();
}

Wiring::Saved Wiring::save(const std::shared_ptr<SpillFile>& file) {
  Saved saved{.tiles = {}, .uncore = uncore_saver_.save(file)};
  for (unsigned core = 0; core < soc::Cores; ++core) {
    saved.tiles[core] = tile_savers_[core].save(file);
  }
  return saved;
}

void Wiring::restore(const Saved& saved) {
  for (unsigned core = 0; core < soc::Cores; ++core) restore_tile(core, saved.tiles[core]);
  uncore_saver_.restore(saved.uncore);
  uncore_.settle();
}

void Wiring::restore_tile(unsigned core, const StateSaver::Saved& saved) {
  tile_savers_.at(core).restore(saved);
  tiles_[core]->settle();
  wake(core);
}

bool Wiring::equals(const Saved& saved, std::optional<unsigned> ignored_tile) const {
  // The tiles come first: they are small, and differ whenever much else does.
  for (unsigned core = 0; core < soc::Cores; ++core) {
    if (core != ignored_tile && !tile_savers_[core].equals(saved.tiles[core])) return false;
  }
  return uncore_saver_.equals(saved.uncore);
}

void Wiring::load_rom(std::span<const std::uint8_t> rom) {
  const auto cells = uncore_.state().at("side.rom.rom_q").bytes();
  if (rom.size() > cells.size()) {
    throw std::invalid_argument(fmt::format("the firmware has {} bytes, and the ROM holds only {}",
                                            rom.size(), cells.size()));
  }
  std::ranges::copy(rom, cells.begin());
  uncore_.settle();
}

void Wiring::reset() {
  for (int cycle = 0; cycle < Machine::ResetCycles; ++cycle) {
    for (unsigned core = 0; core < soc::Cores; ++core) wake(core);
    tick([](unsigned, Tile&) {});
  }
  // Outputs may follow the reset input without a clock edge.
  uncore_->rst_ni = 1;
  uncore_.settle();
  for (unsigned core = 0; core < soc::Cores; ++core) {
    (*tiles_[core])->rst_ni = 1;
    tiles_[core]->settle();
    wake(core);
  }
}

}  // namespace sim
