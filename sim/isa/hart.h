// A hart's architectural state, and the words in which the semantics speak.
#pragma once

#include <array>
#include <cstdint>

#include "generated/soc.h"

namespace sim::isa {

using Word = std::uint64_t;
using Signed = std::int64_t;

inline constexpr unsigned PageBits = 12;
inline constexpr Word PageBytes = soc::PageBytes;
inline constexpr Word PageOffsetMask = PageBytes - 1;

constexpr Word bit(unsigned index) { return Word{1} << index; }
constexpr Word low_bits(unsigned count) { return count < 64 ? bit(count) - 1 : ~Word{0}; }
constexpr Word field(Word word, unsigned high, unsigned low) {
  return (word >> low) & low_bits(high - low + 1);
}
constexpr Word sign_extend(Word word, unsigned width) {
  return static_cast<Word>(static_cast<Signed>(word << (64 - width)) >> (64 - width));
}
constexpr Word merge(Word old_word, Word new_word, Word mask) {
  return (old_word & ~mask) | (new_word & mask);
}

// A value, or an exception with its trap value. Cause 0, a misaligned fetch, cannot occur on a
// machine with compressed instructions, so it stands for success.
struct Outcome {
  Word value = 0;
  unsigned cause = 0;

  [[nodiscard]] constexpr bool faulted() const { return cause != 0; }
  bool operator==(const Outcome&) const = default;
};
inline constexpr Outcome IllegalInstruction{0, soc::CauseIllegalInstruction};
inline constexpr unsigned InterruptFlag = 16;  // In a soc::Cause* value.

namespace status {
inline constexpr Word Sie = bit(1);
inline constexpr Word Mie = bit(3);
inline constexpr Word Spie = bit(5);
inline constexpr Word Mpie = bit(7);
inline constexpr Word Spp = bit(8);
inline constexpr unsigned MppShift = 11;
inline constexpr Word Mpp = Word{3} << MppShift;
inline constexpr Word Fs = Word{3} << 13;
inline constexpr Word Mprv = bit(17);
inline constexpr Word Sum = bit(18);
inline constexpr Word Mxr = bit(19);
inline constexpr Word Tvm = bit(20);
inline constexpr Word Tw = bit(21);
inline constexpr Word Tsr = bit(22);
inline constexpr Word Sd = bit(63);
}  // namespace status

// Where results for x0 go, so that writing one takes no test.
inline constexpr unsigned NoRegister = soc::StateWords;

class Hart {
 public:
  constexpr Hart() { words_[soc::StateMode] = soc::ModeMachine; }

  // Registers (32 and up are the f registers) and CSRs, by their soc::State* index. Word 0 is x0.
  constexpr Word& operator[](unsigned index) { return words_[index]; }
  constexpr Word operator[](unsigned index) const { return words_[index]; }

  // The same as a checkpoint has them: word 0 is the pc, and mstatus has its read-only bits.
  [[nodiscard]] constexpr Word state_word(unsigned index) const {
    const Word word = index == soc::StatePc ? pc : words_[index];
    if (index != soc::StateMstatus) return word;
    return word | soc::MstatusFixed | ((word & status::Fs) == status::Fs ? status::Sd : 0);
  }
  constexpr void set_state_word(unsigned index, Word word) {
    if (index == soc::StateMstatus) word &= soc::MstatusWritable;
    (index == soc::StatePc ? pc : words_[index]) = word;
    reservation = 0;
  }

  [[nodiscard]] constexpr Word mode() const { return words_[soc::StateMode]; }
  [[nodiscard]] constexpr bool has_status(Word bits) const {
    return (words_[soc::StateMstatus] & bits) != 0;
  }
  [[nodiscard]] constexpr Word previous_machine_mode() const {
    return (words_[soc::StateMstatus] & status::Mpp) >> status::MppShift;
  }
  // The mode whose rights loads and stores have.
  [[nodiscard]] constexpr Word data_mode() const {
    return mode() == soc::ModeMachine && has_status(status::Mprv) ? previous_machine_mode()
                                                                  : mode();
  }
  constexpr void mark_fp_dirty() { words_[soc::StateMstatus] |= status::Fs; }

  Word pc = soc::DramBase;
  Word reservation = 0;  // The physical address of the last LR, or zero.

 private:
  std::array<Word, NoRegister + 1> words_{};
};

}  // namespace sim::isa
