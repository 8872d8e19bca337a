#include "sim/isa/soft_float.h"

#include <gtest/gtest.h>

#include <vector>

#include "tests/sim/isa/soft_float/cases.h"
#include "tests/sim/isa/soft_float/mpfr_reference.h"

namespace sim::fp {
namespace {

constexpr int RandomCases = 200'000;  // For each operation.

void expect_agreement(const std::vector<Case>& cases) {
  for (const Case& test : cases) ASSERT_EQ(soft_float_result(test), mpfr_result(test)) << test;
}

TEST(SoftFloat, AgreesWithMpfrOnCornerCases) {
  for (const Op op : ops(Op::Add, Op::SquareRoot)) expect_agreement(corner_cases(op));
}

TEST(SoftFloat, AgreesWithMpfrOnRandomCases) {
  for (const Op op : ops(Op::Add, Op::SquareRoot)) expect_agreement(random_cases(op, RandomCases));
}

// (1 + 2^-23) * (2^-126 - 2^-149) is 2^-126 - 2^-172, just below the smallest normal single.
TEST(SoftFloat, DetectsTininessAfterRounding) {
  constexpr auto A = pack<Single>(false, 0x3f80'0001);
  constexpr auto B = pack<Single>(false, 0x007f'ffff);
  EXPECT_EQ(multiply<Single>(A, B, Rounding::NearestEven), (Result{B + 1, Inexact}));
  EXPECT_EQ(multiply<Single>(A, B, Rounding::TowardZero), (Result{B, Underflow | Inexact}));
}

TEST(SoftFloat, ReadsAnUnboxedSingleAsAQuietNanExceptInAMove) {
  constexpr auto UnboxedOne = 0x0000'0000'3f80'0000U;
  EXPECT_EQ(add<Single>(UnboxedOne, UnboxedOne, Rounding::Up), Result{0xffff'ffff'7fc0'0000});
  EXPECT_EQ(move_to_integer<Single>(UnboxedOne), Result{UnboxedOne});
}

}  // namespace
}  // namespace sim::fp
