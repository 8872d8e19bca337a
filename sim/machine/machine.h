// The SoC's RTL, cycle by cycle: one Verilated tile per core beside a Verilated uncore, with DRAM
// behind the AXI port. A Machine belongs to one thread; its snapshots can be shared by all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "generated/soc.h"
#include "sim/lockstep/lockstep.h"
#include "sim/machine/checkpointed_state.h"
#include "sim/machine/link_tape.h"
#include "sim/machine/progress.h"
#include "sim/machine/state_saver.h"
#include "sim/machine/state_table.h"
#include "sim/memory_image.h"
#include "sim/mswat_settings.h"
#include "sim/mswat_status.h"
#include "sim/retirement.h"

namespace sim {

struct MachineOptions {
  bool lockstep = false;  // Check every retirement against the instruction semantics.
  // The mSWAT firmware, which must outlive the machine. Without it, that hardware stays off.
  std::span<const std::uint8_t> rom;
  MswatSettings mswat;  // The machine adds the PCs that the image has it watch.
};

// One bit of a tile's state, in any instance of the machine.
struct StateBit {
  unsigned core = 0;
  unsigned variable = 0;  // An index into the tile's state table.
  unsigned entry = 0;
  unsigned bit = 0;
  auto operator<=>(const StateBit&) const = default;
};

class Machine {
 public:
  enum class Stop : std::uint8_t {
    Exited,      // Through the finisher or tohost.
    CycleLimit,  // Only from run().
    Mismatch,    // Reported once; the machine can go on unchecked.
    Stalled,     // A core that is awake has stopped retiring, or nothing can wake any core.
    Stopped,     // By mSWAT, for good.
  };

  // Immutable and cheap to copy. It shares what did not change with the snapshot before it, and
  // any Machine made from the same image and options can restore it.
  struct Saved;
  using Snapshot = std::shared_ptr<const Saved>;
  using TileState = StateSaver::Saved;
  using Observer = std::function<void(unsigned core, const Retirement& record)>;

  static constexpr int ResetCycles = 4;

  // The machine has just left reset, at cycle 0.
  explicit Machine(const MemoryImage& image, const MachineOptions& options = {});
  ~Machine();

  std::optional<Stop> step();  // One clock cycle.
  Stop run(std::uint64_t cycle_limit = UINT64_MAX);
  // For the user: why it stopped, and where each core last retired.
  [[nodiscard]] std::string describe(Stop stop) const;

  [[nodiscard]] std::uint64_t cycles() const;
  [[nodiscard]] std::uint64_t instructions() const;  // Of all cores.
  [[nodiscard]] const Progress& progress() const;
  [[nodiscard]] bool exited() const;
  // Once exited: tohost's value shifted right by one, or the finisher's code.
  [[nodiscard]] std::uint64_t exit_status() const;
  [[nodiscard]] const std::string& uart_output() const;
  [[nodiscard]] const std::optional<Mismatch>& mismatch() const;
  [[nodiscard]] Lockstep::Snapshot checker_snapshot();  // Only under lockstep.
  // Until the next restore(). Records are then no longer whole, which makes the tiles faster.
  void stop_lockstep();
  [[nodiscard]] const MswatStatus& mswat_status() const;
  // DRAM as the cores would read it, dirty cache lines included.
  void read_memory(std::uint64_t address, std::span<std::uint8_t> bytes) const;

  // Whether the coming edge completes a checkpoint, and then what that holds.
  [[nodiscard]] bool at_checkpoint() const;
  [[nodiscard]] CheckpointedState checkpointed_state();

  // `observer` sees every record, those of traps, replays and diagnosis too. Records are whole
  // only under lockstep or in a bare program.
  void observe(Observer observer);
  // Writes registers and all but the largest RAMs to an FST file, in those cycles to come.
  void record_wave(const std::filesystem::path& path, std::uint64_t first_cycle = 0,
                   std::uint64_t last_cycle = UINT64_MAX);

  // From cycle 0 on, into `tape`, which has a file and must outlive the run.
  void record_links(LinkTape& tape);

  [[nodiscard]] const StateTable& tile_state(unsigned core) const;
  [[nodiscard]] const StateTable& uncore_state() const;
  [[nodiscard]] bool peek(const StateBit& bit) const;
  // Sets a bit between clock edges, so that every reader sees it in the coming cycle. Returns
  // whether that changed it.
  bool poke(const StateBit& bit, bool value);

  // Later snapshots keep their pages there, not on the heap.
  void spill_to(const std::shared_ptr<SpillFile>& file);
  [[nodiscard]] Snapshot snapshot();
  void restore(const Snapshot& snapshot);
  // Whether every register, RAM and byte of DRAM, and the progress counts, are as saved.
  [[nodiscard]] bool equals(const Snapshot& snapshot,
                            std::optional<unsigned> ignored_tile = std::nullopt) const;

  // For moving one tile's state to and from a LoneTile.
  [[nodiscard]] static const TileState& tile_in(const Snapshot& snapshot, unsigned core);
  [[nodiscard]] std::optional<TileState> tile_unless_as_in(const Snapshot& snapshot, unsigned core);
  void restore_tile(unsigned core, const TileState& state);

 private:
  struct System;
  std::unique_ptr<System> system_;
};

}  // namespace sim
