// Seeded choices, and operands that favour the corners of integer and floating-point arithmetic.
#pragma once

#include <initializer_list>
#include <random>

#include "sim/isa/encodings.h"
#include "sim/isa/hart.h"
#include "sim/isa/soft_float.h"

namespace sim::test {

class Dice {
 public:
  explicit Dice(isa::Word seed) : engine_(seed) {}

  isa::Word bits() { return engine_(); }
  unsigned below(isa::Word limit) { return static_cast<unsigned>(bits() % limit); }
  int range(int first, int last) { return first + static_cast<int>(below(last - first + 1)); }
  bool one_in(unsigned count) { return below(count) == 0; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class Container>
  auto pick_from(const Container& choices) {
    return choices[below(choices.size())];
  }
  isa::Op op(isa::Op first, isa::Op last) {
    return static_cast<isa::Op>(range(static_cast<int>(first), static_cast<int>(last)));
  }

  isa::Word integer() {
    const isa::Word power = isa::bit(pick({31U, 32U, 63U, below(64)}));
    const auto nudge = static_cast<isa::Word>(range(-1, 1));
    return pick({bits(), bits(), bits() >> below(64), power + nudge, nudge - power, nudge});
  }

  // A register image.
  template <class F>
  isa::Word floating() {
    constexpr int Top = 2 * F::Bias + 1;
    const int near_one = F::Bias + range(-4, 4);
    const int exponent =
        one_in(3) ? pick({0, 1, Top - 1, Top, F::Bias + range(29, 65), range(0, Top)}) : near_one;
    const isa::Word fraction = pick({bits(), bits(), isa::Word{0}, ~isa::Word{0},
                                     bits() << below(F::FractionBits), isa::Word{1}});
    return fp::pack<F>(
        one_in(2), static_cast<isa::Word>(exponent) << F::FractionBits | fraction % F::HiddenBit);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sim::test
