#include "sim/machine/lone_tile.h"

#include "sim/machine/tape_format.h"
#include "sim/machine/wiring.h"

namespace sim {

struct LoneTile::Model {
  Model(const LinkTape& tape, unsigned core) : blocks(tape.blocks.at(core)) {
    tile->hart_id_i = core;
    tile->observe_i = 1;
    tile->rst_ni = 1;
  }

  const std::vector<std::span<const std::uint8_t>>& blocks;
  ModelContext context;
  Wiring::Tile tile{context, "lone"};
  StateSaver saver{tile.state()};
  bool awake = true;
  std::uint64_t cycle = 0;
  tape::BlockReader reader;
  tape::OutputDigester outputs;
};

LoneTile::LoneTile(const LinkTape& tape, unsigned core)
    : model_(std::make_unique<Model>(tape, core)) {}

LoneTile::~LoneTile() = default;

void LoneTile::restore(const Machine::TileState& state, std::uint64_t cycle) {
  model_->saver.restore(state);
  model_->tile.settle();
  model_->awake = true;
  model_->cycle = cycle;
}

Machine::TileState LoneTile::save() { return model_->saver.save(); }
bool LoneTile::equals(const Machine::TileState& state) const { return model_->saver.equals(state); }

LoneTile::Drift LoneTile::step() {
  auto& [blocks, context, tile, saver, awake, cycle, reader, outputs] = *model_;
  const unsigned in_block = cycle % LinkTape::BlockCycles;
  if (in_block == 0) {
    reader = tape::BlockReader(blocks.at(cycle / LinkTape::BlockCycles));
    outputs = {};
  }
  if (reader.drive(*tile, in_block) || awake) {
    tile.tick();
    awake = tile->idle_o == 0;
  }
  outputs.add(*tile, in_block);
  if (++cycle % LinkTape::BlockCycles != 0) return Drift::None;
  if (outputs.digests().link != reader.recorded().link) return Drift::Link;
  return outputs.digests().values != reader.recorded().values ? Drift::Values : Drift::None;
}

std::uint64_t LoneTile::cycles() const { return model_->cycle; }

bool LoneTile::peek(const StateBit& bit) const {
  return model_->tile.state().variables()[bit.variable].read(bit.entry, bit.bit, 1) != 0;
}

bool LoneTile::poke(const StateBit& bit, bool value) {
  const bool changed =
      model_->tile.poke(model_->tile.state().variables()[bit.variable], bit.entry, bit.bit, value);
  model_->awake |= changed;
  return changed;
}

}  // namespace sim
