// What each instruction does. An Outcome here is the next pc, or else an exception, in which case
// nothing has changed and the caller takes the trap.
#pragma once

#include "sim/isa/csr.h"
#include "sim/isa/floating.h"
#include "sim/isa/instruction.h"
#include "sim/isa/integer.h"
#include "sim/isa/platform.h"
#include "sim/isa/trap.h"
#include "sim/isa/virtual_memory.h"

namespace sim::isa {

// Of a load or a store.
constexpr unsigned access_size(Op op) { return 1U << field(encoding_of(op).match, 13, 12); }
constexpr unsigned atomic_size(const Instruction& in) { return 1U << in.bits(13, 12); }

template <Memory M>
[[gnu::always_inline]] constexpr Outcome execute_load(Hart& hart, M& memory, Op op,
                                                      const Instruction& in, Word next) {
  const bool floating = op >= Op::Flw;
  if (floating && !hart.has_status(status::Fs)) return IllegalInstruction;
  const Outcome data = memory.load(hart[in.rs1] + in.constant(), access_size(op));
  if (data.faulted()) return data;
  const Word box = op == Op::Flw ? fp::Single::Box : 0;
  hart[in.rd] = op <= Op::Lw ? sign_extend(data.value, 8 * access_size(op)) : data.value | box;
  if (floating) hart.mark_fp_dirty();
  return {next};
}

template <Memory M>
[[gnu::always_inline]] constexpr Outcome execute_store(Hart& hart, M& memory, Op op,
                                                       const Instruction& in, Word next) {
  if (op >= Op::Fsw && !hart.has_status(status::Fs)) return IllegalInstruction;
  const unsigned size = access_size(op);
  const Outcome stored =
      memory.store(hart[in.rs1] + in.constant(), size, hart[in.rs2] & low_bits(8 * size));
  return stored.faulted() ? stored : Outcome{next};
}

// `op` is in.op, passed apart so that a caller who knows it gets the code of that operation alone.
// `next` is the address after the instruction.
template <Memory M>
[[gnu::always_inline]] constexpr Outcome execute_ordinary(Hart& hart, M& memory, Op op,
                                                          const Instruction& in, Word pc,
                                                          Word next) {
  if (is_arithmetic(op)) {
    hart[in.rd] = integer_result(op, op == Op::Auipc ? pc : hart[in.rs1],
                                 op < Op::Addi ? hart[in.rs2] : in.constant());
    return {next};
  }
  if (is_branch(op))
    return {branch_taken(op, hart[in.rs1], hart[in.rs2]) ? pc + in.constant() : next};
  if (is_control(op)) {
    const Word target =
        op == Op::Jal ? pc + in.constant() : (hart[in.rs1] + in.constant()) & ~Word{1};
    hart[in.rd] = next;
    return {target};
  }
  if (is_load(op)) return execute_load(hart, memory, op, in, next);
  if (is_store(op)) return execute_store(hart, memory, op, in, next);
  if (is_fp_arithmetic(op) && !execute_fp(hart, op, in)) return IllegalInstruction;
  return {next};  // FENCE has nothing to do, since memory is sequentially consistent.
}

template <Platform P>
constexpr Outcome execute_atomic(Hart& hart, P& platform, const Instruction& in, Word next) {
  const Word address = hart[in.rs1];
  const unsigned size = atomic_size(in);
  const bool only_reads = in.op == Op::Lr;
  if (address % size != 0)
    return {address, only_reads ? soc::CauseLoadMisaligned : soc::CauseStoreMisaligned};
  const Outcome place =
      VirtualMemory(platform).translate_to_dram(address, only_reads ? Access::Load : Access::Store);
  if (place.faulted()) return place;

  const Word operand = sign_extend(hart[in.rs2], 8 * size);
  if (in.op == Op::Sc) {
    const bool succeeds = hart.reservation / soc::LineBytes == place.value / soc::LineBytes &&
                          platform.grants_store_conditional();
    hart.reservation = 0;
    if (succeeds) platform.write(place.value, size, operand & low_bits(8 * size));
    hart[in.rd] = succeeds ? 0 : 1;
    return {next};
  }
  const Word in_memory = sign_extend(platform.read(place.value, size), 8 * size);
  if (only_reads) {
    hart.reservation = place.value;
  } else {
    platform.write(place.value, size,
                   atomic_result(in.op, in_memory, operand) & low_bits(8 * size));
  }
  hart[in.rd] = in_memory;
  return {next};
}

template <Platform P>
constexpr Outcome execute_system(Hart& hart, P& platform, Op op, Word next) {
  switch (op) {
    case Op::FenceI:
      return {next};  // A platform's fetches see every earlier store.
    case Op::Ecall:
      return {0, soc::CauseUserCall + static_cast<unsigned>(hart.mode())};
    case Op::Ebreak:
      return {hart.pc, soc::CauseBreakpoint};
    case Op::Mret:
      if (hart.mode() != soc::ModeMachine) break;
      return {return_from_trap(hart, MachineLevel)};
    case Op::Sret:
      if (!may_supervise(hart, status::Tsr)) break;
      return {return_from_trap(hart, SupervisorLevel)};
    case Op::SfenceVma:
      if (!may_supervise(hart, status::Tvm)) break;
      platform.fence_translations();
      return {next};
    case Op::Wfi:
      if (!may_supervise(hart, status::Tw)) break;
      platform.wait_for_interrupt();
      return {next};
    default:
      break;
  }
  return IllegalInstruction;
}

// Any instruction, at hart.pc.
template <Platform P>
constexpr Outcome execute(Hart& hart, P& platform, const Instruction& in, unsigned length) {
  const Word next = hart.pc + length;
  if (is_ordinary(in.op)) {
    VirtualMemory memory(platform);
    return execute_ordinary(hart, memory, in.op, in, hart.pc, next);
  }
  if (is_atomic(in.op)) return execute_atomic(hart, platform, in, next);
  if (is_csr_access(in.op))
    return execute_csr_access(hart, platform, in) ? Outcome{next} : IllegalInstruction;
  return execute_system(hart, platform, in.op, next);
}

// Moves on to the next instruction, or into the trap handler.
constexpr void conclude(Hart& hart, Outcome outcome) {
  if (outcome.faulted()) {
    take_trap(hart, outcome);
  } else {
    hart.pc = outcome.value;
  }
}

}  // namespace sim::isa
