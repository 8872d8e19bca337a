// The host's counterpart of rtl/soc.sv: the tile is Verilated once and instantiated for each core,
// and the links between tiles and uncore are copied in every cycle.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "generated/soc.h"
#include "models/tile/Vtile__Syms.h"
#include "models/uncore/Vuncore__Syms.h"
#include "sim/machine/clocked_model.h"
#include "sim/machine/state_saver.h"
#include "sim/mswat_settings.h"

EVALUATE_DIRECTLY(Vtile)
EVALUATE_DIRECTLY(Vuncore)

namespace sim {

class Wiring {
 public:
  using Tile = ClockedModel<Vtile>;
  using Uncore = ClockedModel<Vuncore>;
  using DownLink = std::remove_reference_t<decltype(Vtile::down_i)>;

  struct Saved {
    std::array<StateSaver::Saved, soc::Cores> tiles;
    StateSaver::Saved uncore;
  };

  // Loads the ROM and takes the SoC through reset. With `observe`, retirement records are whole.
  Wiring(std::span<const std::uint8_t> rom, const MswatSettings& settings, bool observe);

  // One clock edge. Calls `ticked(core, tile)` for each tile that was not skipped as idle.
  void tick(auto&& ticked) {
    for (unsigned core = 0; core < soc::Cores; ++core) {
      Tile& tile = *tiles_[core];
      if (std::memcmp(&tile->down_i, &uncore_->down_o[core], sizeof(DownLink)) != 0) {
        tile->down_i = uncore_->down_o[core];
        awake_[core] = true;
      }
      tile->time_i = uncore_->time_o;
    }
    uncore_.tick();
    for (unsigned core = 0; core < soc::Cores; ++core) {
      if (!awake_[core]) continue;
      Tile& tile = *tiles_[core];
      tile.tick();
      uncore_->up_i[core] = tile->up_o;
      awake_[core] = tile->idle_o == 0;
      ticked(core, tile);
    }
  }

  [[nodiscard]] const Tile& tile(unsigned core) const { return *tiles_.at(core); }
  [[nodiscard]] const Uncore& uncore() const { return uncore_; }
  [[nodiscard]] Uncore& uncore() { return uncore_; }

  void observe(bool whole_records) {
    for (const auto& tile : tiles_) (*tile)->observe_i = whole_records;
  }

  bool poke(unsigned core, const StateVariable& variable, unsigned entry, unsigned bit,
            bool value) {
    if (!tiles_[core]->poke(variable, entry, bit, value)) return false;
    wake(core);
    return true;
  }

  [[nodiscard]] Saved save(const std::shared_ptr<SpillFile>& file);
  void restore(const Saved& saved);
  void restore_tile(unsigned core, const StateSaver::Saved& saved);
  [[nodiscard]] bool equals(const Saved& saved, std::optional<unsigned> ignored_tile) const;
  [[nodiscard]] StateSaver& tile_saver(unsigned core) { return tile_savers_.at(core); }

 private:
  void wake(unsigned core) {
    uncore_->up_i[core] = (*tiles_[core])->up_o;
    awake_[core] = true;
  }
  void load_rom(std::span<const std::uint8_t> rom);
  void reset();

  ModelContext context_;
  Uncore uncore_{context_, "uncore"};
  std::array<std::unique_ptr<Tile>, soc::Cores> tiles_;
  std::array<bool, soc::Cores> awake_{};
  StateSaver uncore_saver_{uncore_.state()};
  std::vector<StateSaver> tile_savers_;
};

}  // namespace sim
