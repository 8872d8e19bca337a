// Floating-point operations to test, and what the soft-float library makes of them.
#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

#include "sim/isa/soft_float.h"

namespace sim::fp {

// In the order of fp_op_e.
// clang-format off
enum class Op : std::uint8_t {
  Add, Subtract, Min, Max, SignCopy, SignNegate, SignXor, Convert,
  FromInt32, FromUint32, FromInt64, FromUint64, ToInt32, ToUint32, ToInt64, ToUint64,
  Equal, Less, LessEqual, Classify, MoveToInt, MoveFromInt,
  Multiply, Madd, Msub, Nmsub, Nmadd,
  Divide, SquareRoot
};
// clang-format on

// From `first` to `last`, both included.
std::vector<Op> ops(Op first, Op last);

struct Case {
  Op op;
  bool is_double;
  Rounding rounding;
  std::uint64_t a;
  std::uint64_t b;
  std::uint64_t c;
};

// Every combination of corner operands, in both precisions and all rounding modes.
std::vector<Case> corner_cases(Op op);

// Drawn so that ties, long carries, cancellation and results at the ends of the range are common.
std::vector<Case> random_cases(Op op, int count);

Result soft_float_result(const Case& test);

std::ostream& operator<<(std::ostream& out, const Case& test);
std::ostream& operator<<(std::ostream& out, const Result& result);

}  // namespace sim::fp
