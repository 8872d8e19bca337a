// The core's latencies and throughputs, in simulated cycles, against its configuration.
#include <gtest/gtest.h>

#include <functional>

#include "sim/machine/machine.h"
#include "tests/sim/programs/assembler.h"
#include "tests/sim/programs/layout.h"

namespace sim::test {
namespace {

constexpr Register Counter = 5;
constexpr Register Pointer = 6;  // To a doubleword that holds its own address.
constexpr Register Value = 7;
constexpr Register Other = 8;
constexpr Signed DoublePrecision = 1 << 25;
constexpr unsigned Copies = 48;
constexpr unsigned WarmRounds = 8;
constexpr unsigned Rounds = 16;
constexpr double Tolerance = 4.0 / Copies;  // For the loop's own two instructions.

using Body = std::function<void(Assembler&)>;

// Hart 0 runs rounds of many copies of `body`, and the others sleep.
double cycles_per_copy(const Body& body) {
  Assembler code(soc::DramBase);
  const auto work = code.label();
  code.read_csr(Value, soc::CsrMhartid);
  code.branch(Op::Beq, Value, Zero, work);
  const auto sleep = code.label_here();
  code.op(Op::Wfi);
  code.jump(sleep);
  code.place(work);
  code.change_csr(Op::Csrrs, soc::CsrMstatus, Value, Word{1} << 13);
  code.constant(Pointer, layout::Data);
  code.store(Op::Sd, Pointer, Pointer);
  code.constant(Counter, WarmRounds + Rounds + WarmRounds);
  code.align(soc::LineBytes);
  const Word first_pc = code.here();
  const auto round = code.label_here();
  for (unsigned copy = 0; copy < Copies; ++copy) body(code);
  code.immediate(Op::Addi, Counter, Counter, -1);
  code.branch(Op::Bne, Counter, Zero, round);
  code.constant(Pointer, layout::Tohost);
  code.constant(Value, 1);
  code.store(Op::Sd, Value, Pointer);
  code.jump(sleep);

  MemoryImage image;
  image.segments.push_back(code.finish());
  image.tohost = layout::Tohost;
  MachineOptions options;
  options.lockstep = true;
  Machine machine(image, options);
  std::vector<std::uint64_t> starts;
  machine.observe([&](unsigned /*core*/, const Retirement& record) {
    if (record.pc == first_pc) starts.push_back(machine.cycles());
  });
  EXPECT_EQ(machine.run(1'000'000), Machine::Stop::Exited);
  return static_cast<double>(starts.at(WarmRounds + Rounds) - starts.at(WarmRounds)) /
         (Rounds * Copies);
}

double latency_of(Op op, Signed format = 0) {
  return cycles_per_copy([=](Assembler& code) { code.op(op, Value, Value, Value, format); });
}

double interval_of(Op op, Signed format = 0) {
  return cycles_per_copy([=](Assembler& code) { code.op(op, Value, Other, Other, format); });
}

TEST(CoreTiming, DependentOperationsTakeTheirUnitsLatency) {
  EXPECT_NEAR(latency_of(Op::Add), 1, Tolerance);
  EXPECT_NEAR(latency_of(Op::Mul), 4, Tolerance);
  EXPECT_NEAR(latency_of(Op::Div), soc::DivideLatency, Tolerance);
  EXPECT_NEAR(latency_of(Op::Fadd, DoublePrecision), 4, Tolerance);
  EXPECT_NEAR(latency_of(Op::Fmul, DoublePrecision), 7, Tolerance);
  EXPECT_NEAR(latency_of(Op::Fdiv, DoublePrecision), soc::FpDivideLatency, Tolerance);
  EXPECT_NEAR(cycles_per_copy([](Assembler& code) { code.immediate(Op::Ld, Pointer, Pointer, 0); }),
              3, Tolerance);
}

TEST(CoreTiming, IndependentOperationsFillEveryUnit) {
  EXPECT_NEAR(interval_of(Op::Add), 1.0 / soc::AluUnits, Tolerance);
  EXPECT_NEAR(interval_of(Op::Mul), 1.0 / soc::AluUnits, Tolerance);
  EXPECT_NEAR(interval_of(Op::Fadd, DoublePrecision), 1.0 / soc::FpAddUnits, Tolerance);
  EXPECT_NEAR(interval_of(Op::Fmul, DoublePrecision), 1, Tolerance);
  EXPECT_NEAR(cycles_per_copy([](Assembler& code) { code.immediate(Op::Ld, Value, Pointer, 0); }),
              1.0 / soc::LoadUnits, Tolerance);
}

TEST(CoreTiming, YoungerInstructionsRunWhileAnOlderOneWaits) {
  // In order, the additions would follow each division's consumer, and add their own time.
  const double cycles = cycles_per_copy([](Assembler& code) {
    code.op(Op::Div, Value, Value, Value);
    code.op(Op::Add, Value, Value, Value);
    for (int addition = 0; addition < 6; ++addition) code.op(Op::Add, Other, Other, Other);
  });
  EXPECT_NEAR(cycles, soc::DivideLatency + 1, Tolerance);
}

}  // namespace
}  // namespace sim::test
