// The floating-point units against the soft-float library, in value, flags and cycle.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <vector>

#include "models/fp_bench/Vfp_bench.h"
#include "sim/isa/soft_float.h"
#include "tests/sim/isa/soft_float/cases.h"

namespace sim::fp {
namespace {

class Fpu : public testing::Test {
 protected:
  Fpu() { reset(); }

  void tick() {
    bench.clk_i = 0;
    bench.eval();
    bench.clk_i = 1;
    bench.eval();
  }

  void reset() {
    bench.rst_ni = 0;
    tick();
    bench.rst_ni = 1;
  }

  void present(const Case& test) {
    bench.op_i = static_cast<std::uint8_t>(test.op);
    bench.is_double_i = test.is_double ? 1 : 0;
    bench.rounding_i = static_cast<std::uint8_t>(test.rounding);
    bench.a_i = test.a;
    bench.b_i = test.b;
    bench.c_i = test.c;
  }

  std::vector<Case> shuffled_cases(Op first, Op last, int random_count) {
    std::vector<Case> cases;
    for (const Op op : ops(first, last)) {
      std::ranges::copy(corner_cases(op), std::back_inserter(cases));
      std::ranges::copy(random_cases(op, random_count), std::back_inserter(cases));
    }
    std::ranges::shuffle(cases, random);
    return cases;
  }

  // Issues the cases back to back, with a bubble now and then.
  void check_pipeline(const std::vector<Case>& cases, std::uint8_t& valid, std::size_t latency,
                      const std::uint64_t& result, const std::uint8_t& flags) {
    std::vector<const Case*> schedule;
    for (const Case& test : cases) {
      while (random() % 8 == 0) schedule.push_back(nullptr);
      schedule.push_back(&test);
    }
    schedule.resize(schedule.size() + latency);
    for (std::size_t cycle = 0; cycle < schedule.size(); ++cycle) {
      if (const Case* due = cycle >= latency - 1 ? schedule[cycle - (latency - 1)] : nullptr) {
        ASSERT_EQ((Result{result, flags}), soft_float_result(*due)) << *due;
      }
      valid = schedule[cycle] != nullptr ? 1 : 0;
      present(valid != 0 ? *schedule[cycle] : cases.front());
      tick();
    }
  }

  // Starts a division and watches every divider for so many cycles.
  void check_division(const Case& test, unsigned cycles) {
    present(test);
    bench.divide_valid_i = 1;
    for (unsigned cycle = 1; cycle <= cycles; ++cycle) {
      tick();
      bench.divide_valid_i = 0;
      present({});
      for (std::size_t i = 0; i < std::size(bench.divide_latency_o); ++i) {
        const unsigned latency = bench.divide_latency_o[i];
        ASSERT_EQ(bench.divide_done_o[i] != 0, cycle == latency - 1) << "latency " << latency;
        if (bench.divide_done_o[i] == 0) continue;
        ASSERT_EQ((Result{bench.divide_result_o[i], bench.divide_flags_o[i]}),
                  soft_float_result(test))
            << test << ", latency " << latency;
      }
    }
  }

  static constexpr unsigned LongestDivision = 64;
  Vfp_bench bench;
  std::mt19937 random{1};
};

TEST_F(Fpu, AddUnitMatchesSoftFloat) {
  check_pipeline(shuffled_cases(Op::Add, Op::MoveFromInt, 100'000), bench.add_valid_i,
                 bench.add_latency_o, bench.add_result_o, bench.add_flags_o);
}

TEST_F(Fpu, MultiplyUnitMatchesSoftFloat) {
  check_pipeline(shuffled_cases(Op::Multiply, Op::Nmadd, 400'000), bench.multiply_valid_i,
                 bench.multiply_latency_o, bench.multiply_result_o, bench.multiply_flags_o);
}

TEST_F(Fpu, DivideUnitMatchesSoftFloatAtEveryLatency) {
  for (const Case& test : shuffled_cases(Op::Divide, Op::SquareRoot, 40'000)) {
    ASSERT_NO_FATAL_FAILURE(check_division(test, LongestDivision));
  }
}

TEST_F(Fpu, ANewDivisionAbandonsTheOneInProgress) {
  for (const Case& test : random_cases(Op::Divide, 2000)) {
    ASSERT_NO_FATAL_FAILURE(check_division(test, 1 + (random() % LongestDivision)));
  }
}

TEST_F(Fpu, ResetAbandonsADivision) {
  check_division(random_cases(Op::Divide, 1).front(), 3);
  reset();
  for (unsigned cycle = 0; cycle < LongestDivision; ++cycle) {
    ASSERT_EQ(bench.divide_done_o[0], 0);
    tick();
  }
}

}  // namespace
}  // namespace sim::fp
