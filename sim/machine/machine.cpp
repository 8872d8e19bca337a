#include "sim/machine/machine.h"

#include <fmt/format.h>

#include <numeric>

#include "sim/machine/axi_dram.h"
#include "sim/machine/coherent_read.h"
#include "sim/machine/tape_format.h"
#include "sim/machine/wave.h"
#include "sim/machine/wiring.h"

namespace sim {
namespace {

constexpr unsigned StatusAsleep = 1U << 1;  // Of core_port_pkg::core_status_t.
const std::string Clint = "side.clint.";

// What the host keeps about a run, beside the RTL's state and the memories.
struct HostState {
  std::uint64_t cycle = 0;
  Progress progress{};
  AxiDram axi;
  StallWatch stall_watch;
  MswatStatus mswat;
  std::array<StateWords, soc::Cores> shown_words{};  // The last that each core gave to the hub.
  std::optional<std::uint64_t> exit_status;
  std::string uart_output;

  bool operator==(const HostState&) const = default;
};

MswatSettings settings_for(const MemoryImage& image, const MachineOptions& options) {
  MswatSettings settings = watching(image, options.mswat);
  if (options.rom.empty()) settings.enabled = false;
  return settings;
}

}  // namespace

struct Machine::Saved {
  HostState host;
  Wiring::Saved rtl;
  Dram::Snapshot dram;
  Lockstep::Snapshot lockstep;
};

struct Machine::System {
  System(const MemoryImage& image, const MachineOptions& options)
      : dram(image),
        tohost(image.tohost),
        wiring(options.rom, settings_for(image, options), options.lockstep || image.tohost) {
    if (options.lockstep) lockstep.emplace(image, options.rom);
    for (unsigned core = 0; core < soc::Cores; ++core) tiles.push_back(wiring.tile(core).state());
    reader.emplace(wiring.uncore().state(), tiles, dram);
  }

  std::optional<Stop> step() {
    Wiring::Uncore& uncore = wiring.uncore();
    host.axi.exchange(*uncore, dram, host.cycle);
    if (uncore->uart_tx_valid_o != 0) host.uart_output += static_cast<char>(uncore->uart_tx_data_o);
    ++host.cycle;
    const bool checking = lockstep && !unchecked;
    if (checking) follow_recovery(uncore);
    wiring.tick([&](unsigned core, const Wiring::Tile& tile) {
      for (unsigned slot = 0; slot < tile->retired_count_o; ++slot) {
        retire(core, Retirement::from_words(tile->retired_o[slot].data()), checking);
      }
      // After the records, which are older than a reset that shows beside them.
      if (checking) check_state_access(core, tile);
      const StateAccess access{tile->state_seen_o};
      if (access.valid() && !access.writes() && access.index() < soc::StateWords) {
        host.shown_words[core][access.index()] = tile->state_value_o;
      }
    });
    host.mswat.update(host.cycle, std::span<const std::uint32_t, soc::StatusWords>(
                                      uncore->mswat_status_o.data(), soc::StatusWords));
    if (uncore->finished_o != 0) host.exit_status = uncore->exit_code_o;
    if (wave) wave->sample(host.cycle);
    if (tape != nullptr) record_links();

    const bool stalled = host.cycle % StallWatch::Period == 0 && watch_for_stall();
    if (checking && unchecked) return Stop::Mismatch;
    if (host.exit_status) return Stop::Exited;
    if (host.mswat.stopped()) return Stop::Stopped;
    if (stalled) return Stop::Stalled;
    return std::nullopt;
  }

  void retire(unsigned core, const Retirement& record, bool checking) {
    if (observer) observer(core, record);
    if (record.replayed || record.mode == soc::ModeDiagnosis) return;
    if (checking && !lockstep->retire(core, record)) unchecked = true;
    if (record.is_trap()) return;
    CoreProgress& progress = host.progress[core];
    progress = {progress.instructions + 1, host.cycle, record.pc};
    if (tohost && record.stored && record.store_data % 2 == 1 && !host.exit_status &&
        std::uint64_t{record.data_page} * soc::PageBytes + record.address % soc::PageBytes ==
            *tohost) {
      host.exit_status = record.store_data >> 1;
    }
  }

  void check_state_access(unsigned core, const Wiring::Tile& tile) {
    if (tile->core_reset_o != 0) lockstep->core_reset(core);
    const StateAccess access{tile->state_seen_o};
    if (!access.valid()) return;
    if (access.writes()) {
      lockstep->state_written(core, access.index(), tile->state_value_o);
    } else if (host.mswat.runs_program() &&
               !lockstep->state_read(core, access.index(), tile->state_value_o)) {
      unchecked = true;
    }
  }

  // The checker rolls its own memory back when the hub does, so later loads check the undo log.
  void follow_recovery(const Wiring::Uncore& uncore) {
    if (uncore->checkpoint_o != 0) lockstep->checkpoint_memory(uncore->slot_o);
    if (uncore->roll_back_o != 0) lockstep->roll_back_memory(uncore->slot_o);
  }

  void record_links() {
    for (unsigned core = 0; core < soc::Cores; ++core) {
      tape::BlockWriter& writer = block_writers[core];
      writer.add(*wiring.tile(core), (host.cycle - 1) % LinkTape::BlockCycles);
      if (host.cycle % LinkTape::BlockCycles != 0) continue;
      tape->blocks[core].push_back(tape->file->keep(writer.finish()));
      writer = {};
    }
  }

  bool watch_for_stall() {
    StallWatch::Sample sample{
        .cycle = host.cycle,
        .asleep = {},
        .timer_armed = wiring.uncore().state().at(Clint + "armed_q").read() != 0,
        .diagnosing_since = std::nullopt};
    for (unsigned core = 0; core < soc::Cores; ++core) {
      sample.asleep[core] = (wiring.tile(core)->status_o & StatusAsleep) != 0;
    }
    if (host.mswat.diagnosing())
      sample.diagnosing_since = host.mswat.diagnoses.back().symptom_cycle;
    return host.stall_watch.stalled(host.progress, sample);
  }

  HostState host;
  Dram dram;
  std::optional<std::uint64_t> tohost;
  Wiring wiring;
  std::vector<StateTable> tiles;
  std::optional<CoherentReader> reader;
  std::optional<Lockstep> lockstep;
  bool unchecked = false;  // After a mismatch, or stop_lockstep().
  Observer observer;
  std::optional<Wave> wave;
  LinkTape* tape = nullptr;
  std::array<tape::BlockWriter, soc::Cores> block_writers;
  std::shared_ptr<SpillFile> spill_file;
};

Machine::Machine(const MemoryImage& image, const MachineOptions& options)
    : system_(std::make_unique<System>(image, options)) {}

Machine::~Machine() = default;

std::optional<Machine::Stop> Machine::step() { return system_->step(); }

Machine::Stop Machine::run(std::uint64_t cycle_limit) {
  if (exited()) return Stop::Exited;
  while (cycles() < cycle_limit) {
    if (const auto stop = step()) return *stop;
  }
  return Stop::CycleLimit;
}

std::string Machine::describe(Stop stop) const {
  std::string text = fmt::format("at cycle {}, ", cycles());
  switch (stop) {
    case Stop::Exited:
      return text + fmt::format("the program exited with status {}", exit_status());
    case Stop::CycleLimit:
      text += "the program has not ended";
      break;
    case Stop::Mismatch:
      text += "the RTL differs from the ISS: " + mismatch().value().describe();
      break;
    case Stop::Stalled:
      text += system_->host.stall_watch.cause();
      break;
    case Stop::Stopped:
      const Diagnosis& last = mswat_status().diagnoses.back();
      text += fmt::format("mSWAT stopped the machine: symptom {} on core{}, verdict {}",
                          name(last.symptom), last.symptom_core, name(last.verdict));
      break;
  }
  for (unsigned core = 0; const auto& [instructions, last_cycle, last_pc] : progress()) {
    text += fmt::format("\n  core{}: {} instructions", core++, instructions);
    if (instructions > 0)
      text += fmt::format(", the last at pc {:#x} in cycle {}", last_pc, last_cycle);
  }
  return text;
}

std::uint64_t Machine::cycles() const { return system_->host.cycle; }

std::uint64_t Machine::instructions() const {
  return std::transform_reduce(progress().begin(), progress().end(), std::uint64_t{0}, std::plus{},
                               std::mem_fn(&CoreProgress::instructions));
}

const Progress& Machine::progress() const { return system_->host.progress; }
bool Machine::exited() const { return system_->host.exit_status.has_value(); }
std::uint64_t Machine::exit_status() const { return system_->host.exit_status.value(); }
const std::string& Machine::uart_output() const { return system_->host.uart_output; }
const MswatStatus& Machine::mswat_status() const { return system_->host.mswat; }

const std::optional<Mismatch>& Machine::mismatch() const {
  static const std::optional<Mismatch> none;
  return system_->lockstep ? system_->lockstep->mismatch() : none;
}

Lockstep::Snapshot Machine::checker_snapshot() { return system_->lockstep.value().snapshot(); }

void Machine::stop_lockstep() {
  system_->unchecked = true;
  system_->wiring.observe(system_->tohost.has_value());
}

void Machine::read_memory(std::uint64_t address, std::span<std::uint8_t> bytes) const {
  system_->reader->read(address, bytes);
}

bool Machine::at_checkpoint() const { return system_->wiring.uncore()->checkpoint_o != 0; }

CheckpointedState Machine::checkpointed_state() {
  Dram memory;
  memory.restore(system_->dram.snapshot());
  system_->reader->write_back(memory);
  CheckpointedState state{
      .harts = {}, .time = system_->wiring.uncore()->time_o, .memory = memory.snapshot()};
  const StateVariable& compare = uncore_state().at(Clint + "compare_q");
  const StateVariable& flags = uncore_state().at(Clint + "state_q");  // Software's are on top.
  for (unsigned core = 0; core < soc::Cores; ++core) {
    state.harts[core] = {
        .words = system_->host.shown_words[core],
        .timer_compare = compare.read(0, 64 * core),
        .software_interrupt = flags.read(0, flags.width - soc::Cores + core, 1) != 0};
  }
  return state;
}

void Machine::observe(Observer observer) { system_->observer = std::move(observer); }

void Machine::record_wave(const std::filesystem::path& path, std::uint64_t first_cycle,
                          std::uint64_t last_cycle) {
  Wave& wave = system_->wave.emplace(path, first_cycle, last_cycle);
  for (unsigned core = 0; core < soc::Cores; ++core) {
    wave.add(fmt::format("tile{}", core), tile_state(core));
  }
  wave.add("uncore", uncore_state());
  wave.sample(cycles());
}

void Machine::record_links(LinkTape& tape) { system_->tape = &tape; }

const StateTable& Machine::tile_state(unsigned core) const { return system_->tiles.at(core); }
const StateTable& Machine::uncore_state() const { return system_->wiring.uncore().state(); }

bool Machine::peek(const StateBit& bit) const {
  return tile_state(bit.core).variables()[bit.variable].read(bit.entry, bit.bit, 1) != 0;
}

bool Machine::poke(const StateBit& bit, bool value) {
  return system_->wiring.poke(bit.core, tile_state(bit.core).variables()[bit.variable], bit.entry,
                              bit.bit, value);
}

void Machine::spill_to(const std::shared_ptr<SpillFile>& file) {
  system_->spill_file = file;
  system_->dram.spill_to(file);
  if (system_->lockstep) system_->lockstep->spill_to(file);
}

Machine::Snapshot Machine::snapshot() {
  return std::make_shared<Saved>(
      Saved{.host = system_->host,
            .rtl = system_->wiring.save(system_->spill_file),
            .dram = system_->dram.snapshot(),
            .lockstep = system_->lockstep ? system_->lockstep->snapshot() : nullptr});
}

void Machine::restore(const Snapshot& snapshot) {
  system_->host = snapshot->host;
  system_->wiring.restore(snapshot->rtl);
  system_->dram.restore(snapshot->dram);
  if (system_->lockstep) system_->lockstep->restore(snapshot->lockstep);
  system_->unchecked = mismatch().has_value();
  system_->wiring.observe(system_->lockstep || system_->tohost);
}

bool Machine::equals(const Snapshot& snapshot, std::optional<unsigned> ignored_tile) const {
  return system_->host == snapshot->host && system_->wiring.equals(snapshot->rtl, ignored_tile) &&
         system_->dram.equals(snapshot->dram);
}

const Machine::TileState& Machine::tile_in(const Snapshot& snapshot, unsigned core) {
  return snapshot->rtl.tiles.at(core);
}

std::optional<Machine::TileState> Machine::tile_unless_as_in(const Snapshot& snapshot,
                                                             unsigned core) {
  StateSaver& saver = system_->wiring.tile_saver(core);
  return saver.equals(tile_in(snapshot, core)) ? std::nullopt : std::optional(saver.save());
}

void Machine::restore_tile(unsigned core, const TileState& state) {
  system_->wiring.restore_tile(core, state);
}

}  // namespace sim
