// Quotients and square roots by restoring recurrence, with as few subtractors in a row as the
// latency allows. One cycle unpacks, the last rounds, and those between find the digits.
// Contract: one operation at a time, and valid_i abandons any earlier one. done_o pulses
// Latency - 1 cycles after valid_i, and the result holds until the next pulse.
module fp_divide_unit
  import soc_pkg::word_t;
  import fpu_pkg::*;
  import fp_number_pkg::*;
  import fp_round_pkg::*;
#(
  parameter int Latency = config_pkg::FpDivideLatency
) (
  input  logic        clk_i, rst_ni,
  input  logic        valid_i,
  input  fp_command_t command_i,
  input  word_t       a_i, b_i,
  output logic        done_o,
  output word_t       result_o,
  output fp_flags_t   flags_o
);
  localparam int Digits = 55;  // A quotient's leading zero, the significand, and one to round by.
  localparam int DigitsPerCycle = (Digits + Latency - 4) / (Latency - 3);
  localparam int DigitCycles = (Digits + DigitsPerCycle - 1) / DigitsPerCycle;
  localparam int UnitBit = 60;  // Of the fixed-point values below.

  if (DigitsPerCycle * DigitCycles > UnitBit) begin : g_check
    $error("FpDivideLatency is too short: make it 12 or more");
  end

  typedef logic [$clog2(Latency)-1:0] count_t;

  count_t cycles_left_q;  // Until done_o; zero when idle.
  header_t header_q;
  logic is_root_q, done_q;
  word_t remainder_q, divisor_q, answer_q, digit_q, result_q;  // digit_q is one-hot.
  fp_flags_t flags_q;

  assign done_o = done_q;
  assign result_o = result_q;
  assign flags_o = flags_q;

  function automatic void normalize(float_t x, output word_t value, output exponent_t exponent);
    logic [5:0] zeros;
    zeros = leading_zeros(significand_of(x) << 11);
    value = significand_of(x) << zeros << UnitBit - 52;
    exponent = exponent_of(x) - exponent_t'(zeros);
  endfunction

  function automatic header_t classify_quotient(header_t header, float_t a, b);
    logic undefined;
    undefined = is_zero(a) && is_zero(b) || !is_finite(a) && !is_finite(b) && !is_nan(a | b);
    header.negative = a.negative != b.negative;
    header.invalid = undefined || is_signaling(a) || is_signaling(b);
    header.divide_by_zero = is_zero(b) && is_finite(a) && !is_zero(a);
    if (undefined || is_nan(a) || is_nan(b)) header.kind = KindNan;
    else if (!is_finite(a) || is_zero(b)) header.kind = KindInfinite;
    return header;
  endfunction

  function automatic header_t classify_root(header_t header, float_t a);
    header.negative = a.negative;
    header.invalid = is_nan(a) ? is_signaling(a) : a.negative && !is_zero(a);
    if (header.invalid || is_nan(a)) header.kind = KindNan;
    else if (!is_finite(a)) header.kind = KindInfinite;
    return header;
  endfunction

  task automatic start();
    header_t header = header_of(command_i.is_double, command_i.rounding);
    float_t a = unpack(a_i, header.is_double);
    float_t b = unpack(b_i, header.is_double);
    word_t dividend, divisor;
    exponent_t a_exponent, b_exponent;
    normalize(a, dividend, a_exponent);
    normalize(b, divisor, b_exponent);
    a_exponent += bias(header.is_double);
    if (command_i.op == FpSquareRoot) begin
      header = classify_root(header, a);
      header.exponent = a_exponent >>> 1;
      if (a_exponent[0]) dividend <<= 1;
    end else begin
      header = classify_quotient(header, a, b);
      header.exponent = a_exponent - b_exponent;
      if (!is_finite(b)) dividend = 0;
    end
    header_q <= header;
    is_root_q <= command_i.op == FpSquareRoot;
    remainder_q <= dividend;
    divisor_q <= divisor;
    answer_q <= 0;
    digit_q <= 64'b1 << UnitBit;
  endtask

  task automatic find_digits();
    word_t remainder = remainder_q, answer = answer_q, digit = digit_q;
    for (int step = 0; step < DigitsPerCycle; step++) begin
      // A digit d adds d * (2 * answer + d) to the square, and the remainder is scaled by 1 / d.
      word_t reduced = remainder - (is_root_q ? answer << 1 | digit : divisor_q);
      answer |= reduced[63] ? 0 : digit;
      remainder = (reduced[63] ? remainder : reduced) << 1;
      digit >>= 1;
    end
    remainder_q <= remainder;
    answer_q <= answer;
    digit_q <= digit;
  endtask

  task automatic round();
    header_t header = header_q;
    word_t significand = answer_q << 63 - UnitBit;
    word_t result;
    fp_flags_t flags;
    if (!significand[63]) begin
      significand <<= 1;
      header.exponent -= 1;
    end
    finish(header, significand | 64'(remainder_q != 0), result, flags);
    result_q <= result;
    flags_q <= flags;
  endtask

  // Every register is read before it is written, which spares a simulator its shadow copy.
  always_ff @(posedge clk_i) begin
    automatic count_t left = cycles_left_q;
    done_q <= 0;
    if (left != 0 && !valid_i) begin
      if (left == 1) begin
        round();
        done_q <= rst_ni;
      end
      if (left > count_t'(Latency - 2 - DigitCycles)) find_digits();
      cycles_left_q <= left - 1;
    end
    if (valid_i) begin
      start();
      cycles_left_q <= count_t'(Latency - 2);
    end
    if (!rst_ni) cycles_left_q <= 0;
  end
endmodule
