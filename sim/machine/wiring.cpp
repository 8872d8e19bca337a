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

Wiring::Saved Wiring::save() {
  Saved saved{.tiles = {}, .uncore = uncore_saver_.save()};
  std::ranges::transform(tile_savers_, saved.tiles.begin(), &StateSaver::save);
  return saved;
}

void Wiring::restore(const Saved& saved) {
  for (unsigned core = 0; core < soc::Cores; ++core) {
    tile_savers_[core].restore(saved.tiles[core]);
    tiles_[core]->settle();
    wake(core);
  }
  uncore_saver_.restore(saved.uncore);
  uncore_.settle();
}

bool Wiring::equals(const Saved& saved) const {
  // The tiles come first: they are small, and differ whenever much else does.
  return std::ranges::equal(tile_savers_, saved.tiles, &StateSaver::equals) &&
         uncore_saver_.equals(saved.uncore);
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
