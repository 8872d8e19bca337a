#include "tests/rtl/memory/coherence_tester.h"

#include <algorithm>
#include <limits>
#include <sstream>
#include <stdexcept>

namespace memory_test {
namespace {

constexpr unsigned PollCycles = 4;
constexpr unsigned RetireCycles = 6;
constexpr unsigned StarvedCycles = 20'000;
constexpr Address DmaWord = 56;  // DMA's writes have no exact time, so cores leave this one to it.
constexpr auto Never = std::numeric_limits<std::uint64_t>::max();

constexpr Address line_of(Word address) { return address & ~Address{soc::LineBytes - 1}; }

}  // namespace

CoherenceTester::CoherenceTester(unsigned seed, Footprint footprint) : bench(seed), random_(seed) {
  for (unsigned line = 0; line < footprint.sets * footprint.tags; ++line) {
    lines_.push_back(soc::DramBase + line % footprint.sets * soc::LineBytes +
                     line / footprint.sets * L2SetStride);
    for (Address address = lines_.back(); line_of(address) == lines_.back(); address += 8) {
      memory_.write(address, random_(), 0);
      bench.dram.write(address, memory_.now(address));
    }
  }
  forget_cores();
}

void CoherenceTester::fail(const char* what, unsigned core, Address address) const {
  std::ostringstream message;
  message << what << ": cycle " << bench.cycle() << ", core " << core << ", " << std::hex
          << address;
  throw std::runtime_error(message.str());
}

void CoherenceTester::run(unsigned cycles) {
  while (cycles-- > 0) step(true);
}

void CoherenceTester::rest() {
  for (Core& core : cores_) core.oldest.reset();
  step(false);
}

void CoherenceTester::step(bool asking) {
  for (unsigned core = 0; core < Cores; ++core) {
    if (asking && (bench.pins.deconfigured_i >> core & 1) == 0) drive_core(core);
  }
  bench.settle();
  for (unsigned core = 0; core < Cores; ++core) {
    observe_loss(core);
    observe_loads(core);
    observe_fetch(core);
  }
  observe_ports();
  if (const Address address = any_word();
      !dma_write_ && bench.peek(address) != memory_.now(address)) {
    fail("the host read a stale value", 0, address);
  }
  for (unsigned core = 0; core < Cores; ++core) observe_store(core);
  if (asking) {
    drive_dma();
    drive_log();
  }
  bench.tick();
}

void CoherenceTester::drive_core(unsigned core) {
  auto& pins = bench.pins;
  Core& state = cores_[core];
  const std::uint64_t now = bench.cycle();
  if (!state.oldest) {
    state.oldest = {static_cast<Kind>(below(16) / 7), any_line() + 8 * below(7), now, {}};
  }
  const Instruction& oldest = *state.oldest;
  if (pins.wedged_i == 0 && now - std::min(oldest.started, state.fetched_at) > StarvedCycles) {
    fail("starved", core, oldest.address);
  }

  const bool atomic = oldest.kind == Kind::Atomic;
  const bool polls = (now - oldest.started) % PollCycles == 0;
  if (below(8) == 0) pins.load_i[core][soc::LoadUnits - 1] = cache_request(any_word());
  if (below(32) == 0) pins.prefetch_i[core] = cache_request(any_word(), true);
  if (oldest.kind == Kind::Store ? polls : atomic && oldest.done_at == now) {
    pins.store_i[core] = cache_request(oldest.address, true);
    pins.store_bytes_i[core] = 1 + below(255);
    pins.store_data_i[core] = random_();
  } else if (polls && !oldest.done_at) {
    pins.load_i[core][0] = cache_request(oldest.address, atomic, atomic);
  }

  if (below(64) == 0)
    pins.fetch_flush_i[core] = 1;
  else if (below(2) == 0)
    pins.fetch_request_i[core] = cache_request(state.pc);
  // So that flushes alone cannot starve it.
  if (now - state.fetched_at > StarvedCycles / 10) pins.fetch_flush_i[core] = 0;
}

void CoherenceTester::observe_loss(unsigned core) {
  const Word lost = bench.pins.lost_o[core];
  if (lost >> 32 == 0) return;
  ++counts.losses;
  Core& state = cores_[core];
  state.protected_until[line_of(lost)] = bench.cycle() + 2;
  if (state.oldest && line_of(state.oldest->address) == line_of(lost))
    state.oldest->done_at.reset();
  for (unsigned port = 0; port < soc::LoadUnits; ++port) {
    if (bench.pins.load_hit_o[core][port] != 0 &&
        line_of(bench.pins.load_i[core][port]) == line_of(lost)) {
      fail("hit a lost line", core, line_of(lost));
    }
  }
}

void CoherenceTester::observe_loads(unsigned core) {
  Core& state = cores_[core];
  for (unsigned port = 0; port < soc::LoadUnits; ++port) {
    if (bench.pins.load_hit_o[core][port] == 0) continue;
    const Word request = bench.pins.load_i[core][port];
    const auto address = static_cast<Address>(request);
    const Word value = bench.pins.load_data_o[core][port];
    observe_value(address, value);
    if (value != memory_.now(address)) fail("loaded a stale value", core, address);
    state.protected_until[line_of(address)] = Never;
    ++counts.loads;

    if (!state.oldest || state.oldest->done_at || state.oldest->kind == Kind::Store) continue;
    const bool atomic = state.oldest->kind == Kind::Atomic;
    if (request == cache_request(state.oldest->address, atomic, atomic)) {
      state.oldest->done_at = bench.cycle() + (atomic ? 1 + below(40) : RetireCycles);
    }
  }
  if (state.oldest && state.oldest->kind == Kind::Load && state.oldest->done_at == bench.cycle()) {
    state.oldest.reset();
  }
}

void CoherenceTester::observe_fetch(unsigned core) {
  Core& state = cores_[core];
  if (bench.pins.fetch_flush_i[core] != 0) state.flushed_at = bench.cycle();
  if (bench.pins.fetch_hit_o[core] == 0) return;
  const auto check = [&](Address address, Word value) {
    observe_value(address, value);
    if (address < soc::DramBase ? value != Bench::rom_word(address)
                                : !memory_.held_since(address, value, state.flushed_at)) {
      fail("fetched what was not there since the flush", core, address);
    }
  };
  check(state.pc, bench.pins.fetch_low_o[core]);
  if (line_of(state.pc + 8) == line_of(state.pc))
    check(state.pc + 8, bench.pins.fetch_high_o[core]);
  ++counts.fetches;
  state.fetched_at = bench.cycle();
  if (below(8) == 0) state.pc = below(2) == 0 ? any_word() : soc::RomBase + 8 * below(8192);
}

void CoherenceTester::observe_store(unsigned core) {
  const auto& pins = bench.pins;
  auto& oldest = cores_[core].oldest;
  if (pins.store_i[core] == 0 || !oldest) return;
  if (pins.store_hit_o[core] == 0) {
    oldest->done_at.reset();
    return;
  }
  const Address address = oldest->address;
  for (unsigned other = 0; other < Cores; ++other) {
    if (other != core && cores_[other].protected_until[line_of(address)] > bench.cycle()) {
      fail("wrote a line that another core had not lost", core, address);
    }
  }
  const Word value =
      merge_bytes(memory_.now(address), pins.store_data_i[core], pins.store_bytes_i[core]);
  memory_.write(address, value, bench.cycle());
  ++(oldest->kind == Kind::Atomic ? counts.atomics : counts.stores);
  oldest.reset();
}

void CoherenceTester::drive_dma() {
  if (!bench.dma.ready() || dma_write_ || below(dma_reads_.empty() ? 64 : 12) != 0) return;
  if (below(2) == 0) {
    dma_reads_.push_back({any_word(), bench.cycle()});
    bench.dma.read(dma_reads_.back().address);
    return;
  }
  const Address address = any_line() + DmaWord;
  const Word data = random_();
  const unsigned bytes = 0x0f | below(256);
  dma_write_ = {address, merge_bytes(memory_.now(address), data, bytes)};
  bench.dma.write(address, data, bytes);
}

// Appends whole lines, in the sets that the cores use, and reads back what is defined.
void CoherenceTester::drive_log() {
  if (!bench.log.ready() || below(bench.log.idle() ? 64 : 16) != 0) return;
  const Address somewhere = any_word() - soc::DramBase + soc::TraceLogBase;
  if (const auto word = log_.find(somewhere); word != log_.end() && below(2) == 0) {
    log_reads_.push_back(word->second);
    bench.log.read(somewhere);
    return;
  }
  if (log_cursor_ == line_of(log_cursor_)) {
    log_cursor_ = line_of(somewhere);
    for (unsigned word = 0; word < 8; ++word) log_.erase(log_cursor_ + 8 * word);
  }
  bench.log.write(log_cursor_, log_[log_cursor_] = random_());
  log_cursor_ += 8;
}

void CoherenceTester::observe_ports() {
  if (const auto value = bench.dma.answer()) {
    if (dma_reads_.empty()) fail("DMA got an answer that it did not ask for", 0, 0);
    const auto [address, asked_at] = dma_reads_.front();
    if (!memory_.held_since(address, *value, asked_at)) fail("DMA read a stale value", 0, address);
    dma_reads_.pop_front();
    ++counts.dma_reads;
  }
  if (dma_write_ && bench.dma.idle()) finish_dma_write();
  if (const auto value = bench.log.answer()) {
    if (log_reads_.empty() || log_reads_.front() != *value) fail("the log read wrongly", 0, 0);
    log_reads_.pop_front();
    ++counts.log_reads;
  }
}

void CoherenceTester::observe_value(Address address, Word value) {
  if (dma_write_ && dma_write_->address == address && dma_write_->value == value) {
    finish_dma_write();
  }
}

void CoherenceTester::finish_dma_write() {
  if (!dma_write_) return;
  const auto [address, value] = *dma_write_;
  for (unsigned core = 0; core < Cores; ++core) {
    if (cores_[core].protected_until[line_of(address)] > bench.cycle()) {
      fail("DMA wrote a line that a core had not lost", core, address);
    }
  }
  memory_.write(address, value, bench.cycle());
  dma_write_.reset();
  ++counts.dma_writes;
}

void CoherenceTester::forget_cores() {
  cores_ = {};
  for (Core& core : cores_) core.fetched_at = bench.cycle();
}

void CoherenceTester::checkpoint() {
  const auto& pins = bench.pins;
  bench.pins.clean_i = 1;
  const std::uint64_t deadline = bench.cycle() + StarvedCycles;
  do {
    if (bench.cycle() > deadline) fail("cleaning never ended", 0, 0);
    rest();
  } while ((pins.clean_o | pins.deconfigured_i) != AllCores || dma_write_);
  bench.pins.clean_i = 0;

  const auto command = [&](Recovery op, unsigned slot) {
    bench.pins.op_i = static_cast<std::uint8_t>(op);
    bench.pins.slot_i = slot;
    rest();
  };
  if (checkpoints_.size() == soc::CheckpointSlots) {
    checkpoints_.pop_front();
    command(Recovery::Release, checkpoints_.front().slot);
  }
  unsigned slot = below(soc::CheckpointSlots);
  while (std::ranges::count(checkpoints_, slot, &Checkpoint::slot) != 0) {
    slot = (slot + 1) % soc::CheckpointSlots;
  }
  command(Recovery::Checkpoint, slot);
  checkpoints_.push_back({slot, memory_.contents()});
}

void CoherenceTester::roll_back() {
  checkpoints_.resize(1 + below(checkpoints_.size()));
  dma_write_.reset();
  auto& pins = bench.pins;
  pins.op_i = static_cast<std::uint8_t>(Recovery::Rollback);
  pins.slot_i = checkpoints_.back().slot;
  const std::uint64_t start = bench.cycle();
  const std::uint64_t reset_at = start + below(8);
  bench.until([&] {
    observe_ports();
    if (bench.cycle() >= reset_at) pins.tile_reset_i = AllCores;
    return bench.cycle() > start && pins.busy_o == 0;
  });
  bench.tick();
  pins.tile_reset_i = pins.wedged_i = 0;
  dma_reads_.clear();
  memory_.restore(checkpoints_.back().contents);
  forget_cores();
  check_all_memory();
}

void CoherenceTester::run_wedged(unsigned core, unsigned cycles) {
  bench.pins.wedged_i = 1U << core;
  run(cycles);
  const unsigned good = (core + 1) % Cores;
  bench.start_io(good, soc::HubBase + 8, 8, {});
  bool answered = false;
  for (unsigned waited = 0; waited < 8 && !answered; ++waited) {
    step(true);
    answered = bench.pins.io_done_o[good] != 0;
  }
  if (!answered) fail("a wedged tile silenced a good one", good, soc::HubBase);
}

void CoherenceTester::check_all_memory() {
  for (const auto& [address, value] : memory_.contents()) {
    if (bench.peek(address) != value && (!dma_write_ || dma_write_->address != address)) {
      fail("memory holds a wrong value", 0, address);
    }
  }
}

}  // namespace memory_test
