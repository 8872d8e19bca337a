#include "sim/iss/threaded_code.h"

#include <array>
#include <cstring>
#include <utility>

#include "sim/isa/decode.h"
#include "sim/isa/execute.h"

namespace sim::iss {
namespace {

using isa::Op;
using isa::Outcome;
using isa::Word;

// A miss looks like an exception, so that the instruction changes nothing and can run again.
class TlbMemory {
 public:
  explicit TlbMemory(FastState& state) : state_(state) {}

  [[nodiscard]] Outcome load(Word address, unsigned size) const {
    if (!state_.loads.hits(address, size)) [[unlikely]]
      return {address, soc::CauseLoadPage};
    Word data = 0;
    std::memcpy(&data, state_.loads.at(address), size);
    return {data};
  }

  [[nodiscard]] Outcome store(Word address, unsigned size, Word data) const {
    if (!state_.stores.hits(address, size)) [[unlikely]]
      return {address, soc::CauseStorePage};
    std::memcpy(state_.stores.at(address), &data, size);
    return {};
  }

 private:
  FastState& state_;
};

// Out of line, and reached by a jump, so that no operation needs a stack frame for it.
template <Exit::Reason Reason, unsigned Length = 0>
[[gnu::noinline]] Exit leave(FastState& state, Slot* slot, Word pc, std::int64_t budget) {
  state.hart.pc = pc;
  state.budget = budget;
  return {Reason, Length, slot};
}

Exit enter_page(FastState& state, Slot* slot, Word pc, std::int64_t budget) {
  if (budget <= 0 || !state.fetches.hits(pc)) [[unlikely]] {
    [[clang::musttail]] return leave<Exit::Reason::Jumped>(state, slot, pc, budget);
  }
  slot = state.fetches.at(pc);
  [[clang::musttail]] return slot->run(state, slot, pc, budget);
}

template <Op Operation, unsigned Length>
[[gnu::flatten]] Exit run(FastState& state, Slot* slot, Word pc, std::int64_t budget) {
  TlbMemory memory(state);
  const Word next = pc + Length;
  const Outcome outcome =
      isa::execute_ordinary(state.hart, memory, Operation, slot->instruction, pc, next);
  if (outcome.faulted()) [[unlikely]] {
    [[clang::musttail]] return leave<Exit::Reason::Slow, Length>(state, slot, pc, budget);
  }
  --budget;
  const Word target = outcome.value;
  if (!isa::is_control(Operation) || target == next) {
    slot += Length / 2;
    [[clang::musttail]] return slot->run(state, slot, next, budget);
  }
  if (budget <= 0 || (target ^ pc) >= isa::PageBytes) {
    [[clang::musttail]] return enter_page(state, slot, target, budget);
  }
  slot += static_cast<isa::Signed>(target - pc) >> 1;
  [[clang::musttail]] return slot->run(state, slot, target, budget);
}

template <Op Operation, unsigned Length>
constexpr auto function_for() {
  if constexpr (!isa::is_ordinary(Operation) || (Length == 2 && isa::is_fp_arithmetic(Operation))) {
    return leave<Exit::Reason::Slow, Length>;
  } else {
    return run<Operation, Length>;
  }
}

template <unsigned Length>
constexpr auto Functions = []<std::size_t... Ops>(std::index_sequence<Ops...>) {
  return std::array{function_for<static_cast<Op>(Ops), Length>()...};
}(std::make_index_sequence<isa::OpCount>());

}  // namespace

Slot empty_slot() { return {leave<Exit::Reason::Undecoded>, {}}; }

Slot end_of_page_slot() { return {enter_page, {}}; }

Slot decoded_slot(Word bits) {
  const isa::Instruction instruction = isa::decode(bits);
  const auto& functions = isa::length_of(bits) == 2 ? Functions<2> : Functions<4>;
  return {functions[static_cast<unsigned>(instruction.op)], instruction};
}

}  // namespace sim::iss
