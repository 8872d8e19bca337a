// Sums, conversions, and the operations that never round, in three stages: align; add and
// normalize; round. A conversion goes through them as a sum with zero.
// Contract: takes an operation every cycle and shows its result FpAddLatency - 1 cycles later.
module fp_add_unit
  import soc_pkg::word_t;
  import fpu_pkg::*;
  import fp_number_pkg::*;
  import fp_round_pkg::*;
(
  input  logic        clk_i, rst_ni,
  input  logic        valid_i,
  input  fp_command_t command_i,
  input  word_t       a_i, b_i,
  output word_t       result_o,
  output fp_flags_t   flags_o
);
  localparam int Stages = FpAddLatency - 1;

  logic [Stages-1:1] valid_q;  // Bit n: stage n has left an operation in its registers.
  header_t aligned_header_q, sum_header_q;
  word_t large_q, small_q, sum_q, result_q;
  fp_flags_t flags_q;

  assign result_o = result_q;
  assign flags_o = flags_q;

  // Significands enter with their hidden bit at 62, below the carry of their sum.
  function automatic word_t term_of(float_t x);
    return significand_of(x) << 10;
  endfunction

  function automatic header_t align(header_t header, float_t a, b, output word_t first, second);
    float_t larger, smaller;
    exponent_t distance;
    larger = magnitude(a) < magnitude(b) ? b : a;
    smaller = magnitude(a) < magnitude(b) ? a : b;
    distance = exponent_of(larger) - exponent_of(smaller);
    first = term_of(larger);
    second = shift_right_sticky(term_of(smaller), distance[12:6] != 0 ? 63 : distance[5:0]);
    header.subtracts = a.negative != b.negative;
    header.negative = larger.negative;
    header.exponent = exponent_of(larger) + 1;
    if (!is_finite(larger)) begin
      logic infinities_cancel;
      infinities_cancel = header.subtracts && !is_finite(smaller) && !is_nan(larger);
      header.kind = is_nan(larger) || infinities_cancel ? KindNan : KindInfinite;
      header.invalid = is_signaling(a) || is_signaling(b) || infinities_cancel;
    end
    return header;
  endfunction

  function automatic word_t class_of(float_t x);
    logic [3:0] size;  // From the top: infinite, normal, subnormal, zero.
    if (is_nan(x)) return is_signaling(x) ? 64'h100 : 64'h200;
    size = !is_finite(x) ? 8 : x.field != 0 ? 4 : is_zero(x) ? 1 : 2;
    return x.negative ? 64'({size[0], size[1], size[2], size[3]}) : 64'(size) << 4;
  endfunction

  function automatic header_t compare(header_t header, fp_op_e op, float_t a, b,
                                      output word_t result);
    logic unordered, equal, a_first;  // For a_first, -0 comes before +0.
    unordered = is_nan(a) || is_nan(b);
    equal = a == b || is_zero(a | b);
    a_first = a.negative != b.negative ? a.negative : (magnitude(a) < magnitude(b)) != a.negative;
    header.invalid = op inside {FpLess, FpLessEqual} ? unordered
                                                     : is_signaling(a) || is_signaling(b);
    if (op inside {FpMin, FpMax}) begin
      result = pack((unordered ? is_nan(b) : a_first == (op == FpMin)) ? a : b, header.is_double);
      if (is_nan(a) && is_nan(b)) header.kind = KindNan;
    end else begin
      result = {63'b0, !unordered && (equal ? op != FpLess : a_first && op != FpEqual)};
    end
    return header;
  endfunction

  function automatic header_t from_integer(header_t header, fp_op_e op, word_t value,
                                           output word_t absolute);
    if (op == FpFromInt32) value = 64'($signed(value[31:0]));
    if (op == FpFromUint32) value = 64'(value[31:0]);
    header.negative = value[63] && op != FpFromUint64;
    header.exponent = bias(header.is_double) + 63;
    absolute = header.negative ? -value : value;
    return header;
  endfunction

  task automatic align_stage();
    fp_op_e op = command_i.op;
    logic is_double = command_i.is_double;
    header_t header = header_of(is_double, command_i.rounding);
    float_t a = unpack(a_i, is_double != (op == FpConvert));
    float_t b = unpack(b_i, is_double);
    word_t first = 0, second = 0;
    case (op)
      FpAdd, FpSubtract: begin
        b.negative ^= op == FpSubtract;
        header = align(header, a, b, first, second);
      end
      FpConvert: begin
        first = term_of(a);
        header.negative = a.negative;
        header.exponent = exponent_of(a) + 1 + bias(is_double) - bias(!is_double);
        if (!is_finite(a)) header.kind = is_nan(a) ? KindNan : KindInfinite;
        header.invalid = is_signaling(a);
      end
      FpToInt32, FpToUint32, FpToInt64, FpToUint64: begin
        first = term_of(a);
        header.kind = KindInteger;
        header.negative = a.negative && !is_nan(a);  // A NaN counts as too large.
        header.exponent = exponent_of(a) + 1 - bias(is_double);
        header.to_signed = op inside {FpToInt32, FpToInt64};
        header.to_word = op inside {FpToInt32, FpToUint32};
      end
      FpFromInt32, FpFromUint32, FpFromInt64, FpFromUint64: begin
        header = from_integer(header, op, a_i, first);
      end
      FpMin, FpMax, FpEqual, FpLess, FpLessEqual: begin
        header.kind = KindVerbatim;
        header = compare(header, op, a, b, first);
      end
      FpSignCopy, FpSignNegate, FpSignXor: begin
        header.kind = KindVerbatim;
        a.negative = b.negative ^ (op == FpSignXor ? a.negative : op == FpSignNegate);
        first = pack(a, is_double);
      end
      default: begin
        header.kind = KindVerbatim;
        if (op == FpClassify) first = class_of(a);
        else if (is_double) first = a_i;
        else first = {{32{op == FpMoveFromInt || a_i[31]}}, a_i[31:0]};
      end
    endcase
    aligned_header_q <= header;
    large_q <= first;
    small_q <= second;
  endtask

  task automatic add_stage();
    header_t header = aligned_header_q;
    word_t sum = header.subtracts ? large_q - small_q : large_q + small_q;
    if (header.kind == KindFinite || header.kind == KindInteger) begin
      logic [5:0] zeros = leading_zeros(sum);
      if (sum == 0) header.negative = zero_is_negative(header);
      header.exponent -= exponent_t'(zeros);
      sum <<= zeros;
    end
    sum_header_q <= header;
    sum_q <= sum;
  endtask

  task automatic round_stage();
    word_t result;
    fp_flags_t flags;
    finish(sum_header_q, sum_q, result, flags);
    result_q <= result;
    flags_q <= flags;
  endtask

  always_ff @(posedge clk_i) if (valid_i) align_stage();
  always_ff @(posedge clk_i) if (valid_q[1]) add_stage();
  always_ff @(posedge clk_i) if (valid_q[2]) round_stage();
  always_ff @(posedge clk_i) valid_q <= rst_ni ? (Stages - 1)'({valid_q, valid_i}) : 0;
endmodule
