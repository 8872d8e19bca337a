#include "sim/iss/processor.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "sim/isa/execute.h"

namespace sim::iss {
namespace {

using isa::Access;
using isa::Outcome;

// A turn runs on for this long after an LR, so that a constrained loop always gets to its SC.
constexpr Word ReservationCycles = 16;

constexpr Word page_of(Word address) { return address & ~isa::PageOffsetMask; }

}  // namespace

void Processor::run_turn(Word start, Word end) {
  Devices& devices = board_.devices;
  cycle_ = std::max(cycle_, start);
  const Word latest_end = end + ReservationCycles;
  while (cycle_ < (hart().reservation == 0 ? end : latest_end) && !devices.exit_status()) {
    if (asleep_) {
      const Word wake = next_active_cycle();
      if (wake >= end) return;
      cycle_ = std::max(cycle_, wake);
      asleep_ = false;
    }
    // The fast path's stores look at no reservation, so any of them may have broken this one.
    if (std::exchange(board_.last_to_run, id_) != id_) hart().reservation = 0;
    devices.advance_to(cycle_);
    if (const unsigned cause = isa::interrupt_to_take(hart(), pending_interrupts())) {
      conclude({0, cause});
    } else {
      run_until(std::min(hart().reservation == 0 ? end : latest_end, devices.timer_cycle(id_)));
    }
  }
}

Word Processor::next_active_cycle() const {
  const Word enabled = state_.hart[soc::StateMie];
  if (!asleep_ || (pending_interrupts() & enabled) != 0) return cycle_;
  const bool timed = (enabled & isa::cause_bit(soc::CauseMachineTimer)) != 0;
  return timed ? board_.devices.timer_cycle(id_) : Never;
}

Word Processor::pending_interrupts() const {
  return state_.hart[soc::StateMip] | board_.devices.interrupt_lines(id_);
}

void Processor::prepare_tlbs() {
  if (std::exchange(code_generation_, board_.code.generation()) != board_.code.generation()) {
    state_.stores.clear();
    state_.fetches.clear();
  }
  state_.loads.set_rights(isa::rights_for(hart(), Access::Load));
  state_.stores.set_rights(isa::rights_for(hart(), Access::Store));
  state_.fetches.set_rights(isa::rights_for(hart(), Access::Fetch));
}

// Returns early after anything that may have changed which interrupt is due.
void Processor::run_until(Word end) {
  prepare_tlbs();
  const Word pc = hart().pc;
  if (!state_.fetches.hits(pc) && !map_code(pc)) {
    fetch_and_step(nullptr);
    return;
  }
  Slot* slot = state_.fetches.at(pc);
  const auto budget = static_cast<std::int64_t>(end - cycle_);
  const Exit exit = slot->run(state_, slot, pc, budget);
  const auto retired = static_cast<Word>(budget - state_.budget);
  count(retired, retired);
  board_.devices.advance_to(cycle_);
  if (exit.reason == Exit::Reason::Undecoded) fetch_and_step(exit.slot);
  if (exit.reason == Exit::Reason::Slow) step(exit.slot->instruction, exit.length);
}

bool Processor::map_code(Word pc) {
  const Outcome physical = translate(pc, Access::Fetch);
  if (physical.faulted() || !isa::is_dram(physical.value)) return false;
  Slot* page = board_.code.page(physical.value);
  prepare_tlbs();
  state_.fetches.insert(pc, page);
  return true;
}

void Processor::fetch_and_step(Slot* slot) {
  const Word pc = hart().pc;
  const Outcome bits = isa::VirtualMemory(*this).fetch(pc);
  if (bits.faulted()) {
    conclude(bits);
    return;
  }
  if (pc == board_.watched_pc) {
    slot = nullptr;
    if (hart().mode() == soc::ModeUser) board_.arrived(id_);
  }
  const Slot decoded = decoded_slot(bits.value);
  const unsigned length = isa::length_of(bits.value);
  if (slot != nullptr && page_of(pc) == page_of(pc + length - 1)) *slot = decoded;
  step(decoded.instruction, length);
}

// By value, since a store may take the slot away.
void Processor::step(isa::Instruction instruction, unsigned length) {
  conclude(isa::execute(hart(), *this, instruction, length));
}

void Processor::conclude(Outcome outcome) {
  isa::conclude(hart(), outcome);
  count(1, outcome.faulted() ? 0 : 1);
}

void Processor::count(Word cycles, Word retired) {
  cycle_ += cycles;
  instructions_ += retired;
  isa::advance_counters(hart(), cycles, retired);
}

Outcome Processor::translate(Word address, Access access) {
  Dram& dram = board_.dram;
  const auto physical_of = [&dram](const std::uint8_t* host) {
    return Outcome{Dram::Base + static_cast<Word>(host - dram.data(Dram::Base))};
  };
  if (access == Access::Load && state_.loads.hits(address))
    return physical_of(state_.loads.at(address));
  if (access == Access::Store && state_.stores.hits(address))
    return physical_of(state_.stores.at(address));
  if (access == Access::Fetch && state_.fetches.hits(address)) {
    return {CodeCache::address_of(state_.fetches.at(page_of(address))) |
            (address & isa::PageOffsetMask)};
  }

  const Outcome physical = isa::translate(hart(), address, access,
                                          [&dram](Word place) { return dram.read<Word>(place); });
  if (physical.faulted() || !isa::is_dram(physical.value)) return physical;
  const Word page = page_of(physical.value);
  if (access == Access::Load) state_.loads.insert(address, dram.data(page));
  if (access == Access::Store && !board_.code.holds(page) && !board_.store_filter &&
      page != page_of(board_.tohost.value_or(0))) {
    state_.stores.insert(address, dram.writable(page, isa::PageBytes));
  }
  return physical;
}

void Processor::fence_translations() {
  state_.loads.clear();
  state_.stores.clear();
  state_.fetches.clear();
}

Word Processor::read(Word address, unsigned size) {
  if (!isa::is_dram(address)) return board_.devices.read(address, size);
  return board_.dram.read<Word>(address) & isa::low_bits(8 * size);  // The logs lie beyond the end.
}

void Processor::write(Word address, unsigned size, Word data) {
  if (!isa::is_dram(address)) {
    board_.devices.write(address, size, data);
    return;
  }
  if (board_.store_filter && hart().mode() == soc::ModeUser) {
    data = board_.store_filter(hart().pc, data, size);
  }
  std::memcpy(board_.dram.writable(address, size), &data, size);
  board_.code.written(address, size);
  if (address == board_.tohost && data % 2 != 0) board_.devices.finish(data >> 1);
}

Word Processor::read_input(unsigned csr, Word own) const {
  if (csr == soc::CsrMip || csr == soc::CsrSip) return pending_interrupts();
  if (csr == soc::CsrTime) return board_.devices.time();
  return csr == soc::CsrMhartid ? id_ : own;
}

}  // namespace sim::iss
