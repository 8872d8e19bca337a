#include "tests/sim/isa/soft_float/cases.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <ostream>
#include <random>
#include <type_traits>
#include <vector>

#include "sim/isa/soft_float.h"

namespace sim::fp {
namespace {

using Images = std::vector<std::uint64_t>;
constexpr int RoundingModes = 5;

template <class F>
using Other = std::conditional_t<std::is_same_v<F, Single>, Double, Single>;

bool within(Op op, Op first, Op last) { return first <= op && op <= last; }
bool takes_integer(Op op) {
  return within(op, Op::FromInt32, Op::FromUint64) || op == Op::MoveFromInt;
}
bool is_fused(Op op) { return within(op, Op::Madd, Op::Nmadd); }
bool is_unary(Op op) {
  return within(op, Op::Convert, Op::ToUint64) || within(op, Op::Classify, Op::MoveFromInt) ||
         op == Op::SquareRoot;
}

template <class F>
constexpr std::uint64_t power_of_two(int exponent) {
  return static_cast<std::uint64_t>(F::Bias + exponent) << F::FractionBits;
}

// With `neighbours`, also the values on either side of each, and the ends of the integer ranges.
template <class F>
Images corner_floats(bool neighbours) {
  Images magnitudes = {0,
                       1,
                       F::HiddenBit - 1,
                       F::HiddenBit,
                       power_of_two<F>(-1),
                       power_of_two<F>(0) - 1,
                       power_of_two<F>(0) + 1,
                       F::Infinity - 1,
                       F::Infinity,
                       F::Infinity + 1,
                       F::CanonicalNan};
  if (neighbours) {
    for (const int exponent : {-F::FractionBits - 1, 1, F::FractionBits, 31, 32, 63, 64}) {
      magnitudes.push_back(power_of_two<F>(exponent));
    }
    for (const std::uint64_t magnitude : Images(magnitudes)) {
      magnitudes.insert(magnitudes.end(), {magnitude - 1, magnitude + 1});
    }
  }
  Images images = {0x7fff'ffff'3f80'0000};  // As a single, 1.0 in a broken box.
  for (const std::uint64_t magnitude : magnitudes) {
    images.insert(images.end(), {pack<F>(false, magnitude), pack<F>(true, magnitude)});
  }
  return images;
}

Images corner_integers() {
  Images values;
  for (int bit = 0; bit < 64; ++bit) {
    const std::uint64_t power = std::uint64_t{1} << bit;
    values.insert(values.end(), {power - 1, power, power + 1, power + 3, -power, ~power});
  }
  return values;
}

template <class F>
void add_corner_cases(Op op, std::vector<Case>& cases) {
  const Images floats = corner_floats<F>(!is_fused(op));
  Images first = floats;
  if (op == Op::Convert) first = corner_floats<Other<F>>(true);
  if (takes_integer(op)) first = corner_integers();
  const Images unused = {pack<F>(false, F::Infinity + 1)};  // Raises a flag if it is looked at.
  for (const std::uint64_t a : first) {
    for (const std::uint64_t b : is_unary(op) ? unused : floats) {
      for (const std::uint64_t c : is_fused(op) ? floats : unused) {
        for (int mode = 0; mode < RoundingModes; ++mode) {
          cases.push_back({op, std::is_same_v<F, Double>, static_cast<Rounding>(mode), a, b, c});
        }
      }
    }
  }
}

class Generator {
 public:
  explicit Generator(Op op) : op_(op), random_(static_cast<unsigned>(op)) {}

  Case next() { return below(2) == 0 ? next<Single>() : next<Double>(); }

 private:
  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

  // Noise, runs of equal bits, or noise with a tail of zeros.
  std::uint64_t pattern() {
    const std::uint64_t style = below(3);
    std::uint64_t bits = style == 0 ? 0 : random_();
    if (style == 1) bits <<= below(64);
    for (std::uint64_t edges = style == 0 ? below(5) : 0; edges > 0; --edges) {
      bits ^= ~std::uint64_t{0} >> below(64);
    }
    return bits;
  }

  template <class F>
  std::uint64_t number() {
    constexpr std::uint64_t Top = 2 * F::Bias;
    const std::array fields = {std::uint64_t{0},          below(3),       Top - below(3),
                               F::Bias - 66 + below(133), below(Top + 2), F::Bias + below(3)};
    const std::uint64_t field = fields.at(below(fields.size()));
    const std::uint64_t fraction = pattern() >> (64 - F::FractionBits);
    return pack<F>(below(2) == 0, field << F::FractionBits | fraction);
  }

  template <class F>
  std::uint64_t near(std::uint64_t image) {
    const std::uint64_t moved = image + below(5) - 2;
    return (moved ^ (below(2) * F::SignBit)) | F::Box;
  }

  // Changes one operand so that the exact result lies close to `target`, or cancels.
  template <class F>
  void aim(Case& test, std::uint64_t target) {
    const Rounding mode = test.rounding;
    if (op_ == Op::Convert) {
      test.a = convert<Other<F>, F>(target, mode).value;
      test.a = near<Other<F>>(test.a ^ (pattern() >> 34));
    } else if (op_ == Op::SquareRoot) {
      test.a = near<F>(multiply<F>(target, target, mode).value) & ~F::SignBit;
    } else if (op_ == Op::Divide) {
      test.a = near<F>(multiply<F>(target, test.b, mode).value);
    } else if (op_ >= Op::Multiply) {
      if (below(2) == 0) test.b = near<F>(divide<F>(target, test.a, mode).value);
      if (below(2) == 0) test.c = near<F>(multiply<F>(test.a, test.b, mode).value);
    } else {
      test.b = near<F>(below(2) == 0 ? test.a : subtract<F>(target, test.a, mode).value);
    }
  }

  template <class F>
  Case next() {
    Case test{op_,
              std::is_same_v<F, Double>,
              static_cast<Rounding>(below(RoundingModes)),
              number<F>(),
              number<F>(),
              number<F>()};
    if (op_ == Op::Convert) test.a = number<Other<F>>();
    if (below(2) == 0) aim<F>(test, number<F>());
    if (takes_integer(op_)) {
      test.a = pattern();
      test.a >>= below(2) == 0 ? 0 : below(64);
    }
    return test;
  }

  Op op_;
  std::mt19937_64 random_;
};

// The library's enumerators are in the same order as each group of operations.
template <class Enum>
Enum variant(Op op, Op first) {
  return static_cast<Enum>(static_cast<int>(op) - static_cast<int>(first));
}

template <class F>
Result compute(const Case& test) {
  const auto [op, is_double, mode, a, b, c] = test;
  if (within(op, Op::SignCopy, Op::SignXor)) {
    return inject_sign<F>(a, b, variant<Sign>(op, Op::SignCopy));
  }
  if (within(op, Op::FromInt32, Op::FromUint64)) {
    return from_integer<F>(a, variant<Integer>(op, Op::FromInt32), mode);
  }
  if (within(op, Op::ToInt32, Op::ToUint64)) {
    return to_integer<F>(a, variant<Integer>(op, Op::ToInt32), mode);
  }
  // clang-format off
  switch (op) {
    case Op::Add: return add<F>(a, b, mode);
    case Op::Subtract: return subtract<F>(a, b, mode);
    case Op::Min: return minimum<F>(a, b);
    case Op::Max: return maximum<F>(a, b);
    case Op::Convert: return convert<F, Other<F>>(a, mode);
    case Op::Equal: return equal<F>(a, b);
    case Op::Less: return less<F>(a, b);
    case Op::LessEqual: return less_equal<F>(a, b);
    case Op::Classify: return classify<F>(a);
    case Op::MoveToInt: return move_to_integer<F>(a);
    case Op::MoveFromInt: return move_from_integer<F>(a);
    case Op::Multiply: return multiply<F>(a, b, mode);
    case Op::Divide: return divide<F>(a, b, mode);
    case Op::SquareRoot: return square_root<F>(a, mode);
    default: return multiply_add<F>(a, b, c, variant<Negate>(op, Op::Madd), mode);
  }
  // clang-format on
}

}  // namespace

std::vector<Op> ops(Op first, Op last) {
  std::vector<Op> range;
  for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op) {
    range.push_back(static_cast<Op>(op));
  }
  return range;
}

std::vector<Case> corner_cases(Op op) {
  std::vector<Case> cases;
  add_corner_cases<Single>(op, cases);
  add_corner_cases<Double>(op, cases);
  return cases;
}

std::vector<Case> random_cases(Op op, int count) {
  Generator generator(op);
  std::vector<Case> cases(count);
  for (Case& test : cases) test = generator.next();
  return cases;
}

Result soft_float_result(const Case& test) {
  return test.is_double ? compute<Double>(test) : compute<Single>(test);
}

std::ostream& operator<<(std::ostream& out, const Case& test) {
  return out << fmt::format("operation {} on {} in mode {}: a={:016x} b={:016x} c={:016x}",
                            static_cast<int>(test.op), test.is_double ? "doubles" : "singles",
                            static_cast<int>(test.rounding), test.a, test.b, test.c);
}

std::ostream& operator<<(std::ostream& out, const Result& result) {
  return out << fmt::format("{:016x} with flags {:05b}", result.value, result.flags);
}

}  // namespace sim::fp
