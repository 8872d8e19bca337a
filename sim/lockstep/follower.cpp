#include "sim/lockstep/follower.h"

#include <algorithm>
#include <utility>

#include "sim/isa/decode.h"
#include "sim/isa/execute.h"

namespace sim::lockstep {
namespace {

using isa::Access;
using isa::Op;
using isa::Outcome;

constexpr Word InterruptLines =
    isa::cause_bit(soc::CauseMachineSoftware) | isa::cause_bit(soc::CauseMachineTimer) |
    isa::cause_bit(soc::CauseMachineExternal) | isa::cause_bit(soc::CauseSupervisorExternal);

constexpr unsigned kind_of(Op op) {
  if (isa::is_branch(op)) return soc::RetiredBranch;
  if (isa::is_control(op) || op == Op::Mret || op == Op::Sret) return soc::RetiredJump;
  if (isa::is_load(op) || op == Op::Lr) return soc::RetiredLoad;
  if (isa::is_store(op)) return soc::RetiredStore;
  if (isa::is_atomic(op)) return soc::RetiredAtomic;
  return op == Op::Wfi ? soc::RetiredWait : soc::RetiredOther;
}

}  // namespace

[[gnu::flatten]] Retirement Follower::follow() {
  isa::Hart& hart = self_.hart;
  expected_.pc = hart.pc;
  expected_.mode = hart.mode();
  expected_.writes_rd = 0;
  expected_.stored = 0;
  const Outcome result = outcome();
  if (result.faulted()) {
    expected_.kind = soc::RetiredTrap;
    expected_.cause = result.cause;
    expected_.address = result.value;
  }
  isa::conclude(hart, result);
  expected_.next_pc = hart.pc;
  return expected_;
}

Outcome Follower::outcome() {
  isa::Hart& hart = self_.hart;
  const Outcome shown_trap{shown_.address, static_cast<unsigned>(shown_.cause)};
  if (shown_.is_trap() && may_take_shown_interrupt()) return {0, shown_trap.cause};

  const Outcome bits = isa::VirtualMemory(*this).fetch(hart.pc);
  if (unsure_of_fetch_) return shown_trap;
  if (bits.faulted()) return bits;
  fetched_ = true;
  bits_ = bits.value;
  auto& decoded = reference_.decoded[hart.pc / 2 % reference_.decoded.size()];
  if (decoded.bits != bits_) [[unlikely]]
    decoded = {bits_, isa::decode(bits_)};
  const isa::Instruction& instruction = decoded.instruction;

  const Op op = instruction.op;
  expected_.kind = kind_of(op);
  if (isa::is_load(op) || isa::is_store(op))
    expected_.address = hart[instruction.rs1] + instruction.constant();
  if (isa::is_atomic(op)) expected_.address = hart[instruction.rs1];
  const Outcome result = isa::execute(hart, *this, instruction, isa::length_of(bits_));
  if (!result.faulted() && instruction.rd != isa::NoRegister) {
    expected_.writes_rd = 1;
    expected_.rd = instruction.rd;
    expected_.value = hart[instruction.rd];
    if (translated_data_) expected_.loaded = expected_.value;
  }
  return result;
}

// Any line may be high. What software has set in mip is known, and must not be passed over.
bool Follower::may_take_shown_interrupt() const {
  const auto cause = static_cast<unsigned>(shown_.cause);
  const Word pending = self_.hart[soc::StateMip] | (isa::cause_bit(cause) & InterruptLines);
  return isa::is_interrupt(cause) && isa::interrupt_to_take(self_.hart, pending) == cause;
}

Outcome Follower::translate(Word address, Access access) {
  const bool fetch = access == Access::Fetch;
  const bool first = fetch ? address == self_.hart.pc : !std::exchange(translated_data_, true);
  const std::optional<Outcome> shown = shown_translation(address, access, first);

  const Word offset = address & isa::PageOffsetMask;
  const Word tag = (address - offset) | isa::rights_for(self_.hart, access);
  auto& checked = reference_.translations[id_].entry(address, access);
  Outcome physical{checked.page | offset};
  if (checked.tag != tag || shown != physical) [[unlikely]] {
    physical = legal_translation(address, access, shown);
    if (physical.faulted() || !shown || shown->faulted()) return physical;
    checked = {tag, physical.value - offset};
  }

  const Word page = physical.value >> isa::PageBits;
  if (fetch) {
    expected_.fetch_page_end = page;
    if (first) expected_.fetch_page = page;
  } else {
    expected_.data_page_end = page;
    if (first) expected_.data_page = page;
  }
  return physical;
}

// A trap's record shows the translation that faulted, and of the others only those of a fetch that
// led to an illegal instruction, a call or the like.
std::optional<Outcome> Follower::shown_translation(Word address, Access access, bool first) const {
  const bool fetch = access == Access::Fetch;
  if (shown_.is_trap()) {
    const Outcome trap{shown_.address, static_cast<unsigned>(shown_.cause)};
    if (trap == isa::page_fault(address, access) || trap == isa::access_fault(address, access))
      return trap;
    if (!fetch || shown_.has_input != 0) return std::nullopt;
  }
  const Word first_page = fetch ? shown_.fetch_page : shown_.data_page;
  const Word last_page = fetch ? shown_.fetch_page_end : shown_.data_page_end;
  return Outcome{(first ? first_page : last_page) << isa::PageBits |
                 (address & isa::PageOffsetMask)};
}

[[gnu::noinline]] Outcome Follower::legal_translation(Word address, Access access,
                                                      const std::optional<Outcome>& shown) {
  const Dram& memory = reference_.memory;
  const Outcome current = isa::translate(
      self_.hart, address, access, [&memory](Word place) { return memory.read<Word>(place); });
  if (shown == current) return current;

  const PageTableHistory& history = reference_.state.history;
  const auto legal = history.translations(memory, self_.hart, self_.fenced, address, access);
  if (shown) {
    const bool paged =
        isa::has_paging(self_.hart) && isa::mode_for(self_.hart, access) != soc::ModeMachine;
    const bool possible = shown->faulted() || isa::map_allows(shown->value, access);
    const bool unprovable = paged && possible && !history.can_rule_out(self_.fenced, *shown);
    return unprovable || std::ranges::count(legal, *shown) != 0 ? *shown : current;
  }
  // The core got past this translation before it trapped, so it had one that works.
  auto works = [](const Outcome& answer) { return !answer.faulted(); };
  const auto found = std::ranges::find_if(legal, works);
  if (found == legal.end()) return current;
  if (access == Access::Fetch && !isa::is_interrupt(static_cast<unsigned>(shown_.cause))) {
    unsure_of_fetch_ |= std::ranges::any_of(
        legal, [&](const Outcome& other) { return works(other) && other != *found; });
  }
  return *found;
}

Word Follower::read(Word address, unsigned size) {
  Word data = shown_.loaded;  // A device's.
  if (isa::is_dram(address)) [[likely]] {
    data = reference_.memory.read<Word>(address);
  } else if (!fetched_) {
    const auto rom = reference_.rom;
    const Word offset = address - soc::RomBase;
    data = offset + 1 < rom.size() ? rom[offset] | Word{rom[offset + 1]} << 8 : 0;
  }
  return data & isa::low_bits(8 * size);
}

void Follower::write(Word address, unsigned size, Word data) {
  expected_.stored = 1;
  expected_.store_data =
      stored_bytes_ == 0 ? data : expected_.store_data | data << 8 * stored_bytes_;
  stored_bytes_ += size;
  if (!isa::is_dram(address)) return;
  const unsigned room = 8 - address % 8;
  write_doubleword(address, std::min(size, room), data);
  if (size > room) write_doubleword(address + room, size - room, data >> 8 * room);
}

void Follower::write_doubleword(Word address, unsigned size, Word data) {
  Dram& memory = reference_.memory;
  const Word place = address / 8 * 8;
  const Word shift = 8 * (address % 8);
  const auto old_data = memory.read<Word>(place);
  memory.write(place, isa::merge(old_data, data << shift, isa::low_bits(8 * size) << shift));
  if (reference_.state.history.is_table(place))
    reference_.state.history.changed(memory, place, old_data);
  for (ReferenceHart& other : reference_.state.harts) {
    if (&other != &self_ && other.hart.reservation / 8 == address / 8) other.hart.reservation = 0;
  }
}

Word Follower::read_input(unsigned csr, Word own) const {
  if (csr == soc::CsrMhartid) return id_;
  if (csr == soc::CsrMip || csr == soc::CsrSip) return own | (shown_.loaded & InterruptLines);
  return shown_.loaded;
}

}  // namespace sim::lockstep
