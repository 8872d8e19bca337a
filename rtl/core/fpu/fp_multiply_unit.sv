// Fused multiply-add in six stages: unpack; partial products; their sum, and alignment; add;
// normalize; round. A plain product has a zero addend.
// Contract: takes an operation every cycle and shows its result FpMultiplyLatency - 1 cycles later.
//
// The terms are 128 bits in a high and a low word, with the unit at bit 124. That leaves room for
// a carry and a sign above the product, and enough below it that a subnormal operand needs no
// normalizing first.
module fp_multiply_unit
  import soc_pkg::word_t;
  import fpu_pkg::*;
  import fp_number_pkg::*;
  import fp_round_pkg::*;
(
  input  logic        clk_i, rst_ni,
  input  logic        valid_i,
  input  fp_command_t command_i,
  input  word_t       a_i, b_i, c_i,
  output word_t       result_o,
  output fp_flags_t   flags_o
);
  localparam int Stages = FpMultiplyLatency - 1;
  localparam int LowBits = 22;  // Each factor is split here, so no partial product exceeds a word.

  typedef logic [52:0] significand_t;
  typedef struct packed {
    logic is_larger;  // By exponent alone.
    logic [6:0] distance;  // Between the exponents, saturated.
    significand_t significand;
  } addend_t;

  // Registers, by the stage that writes them. A header has the sign and scale of the larger term.
  logic [Stages-1:1] valid_q;
  header_t unpacked_header_q;
  significand_t a_q, b_q;
  addend_t unpacked_addend_q;

  header_t partial_header_q;
  logic [61:0] partial_high_q;
  logic [53:0] partial_middle_q;
  logic [43:0] partial_low_q;
  addend_t partial_addend_q;

  header_t aligned_header_q;
  word_t large_high_q, large_low_q, small_high_q, small_low_q;

  header_t sum_header_q;
  word_t sum_high_q, sum_low_q;

  header_t normal_header_q;
  word_t normal_q;

  word_t result_q;
  fp_flags_t flags_q;

  assign result_o = result_q;
  assign flags_o = flags_q;

  // For when an operand is infinite or NaN. The sign of `a` is that of the product.
  function automatic header_t special_result(header_t header, float_t a, b, c);
    logic infinite_product, undefined;
    infinite_product = !(is_finite(a) && is_finite(b)) && !is_nan(a) && !is_nan(b);
    undefined = infinite_product &&
                (is_zero(a) || is_zero(b) || header.subtracts && !is_finite(c) && !is_nan(c));
    header.kind = undefined || is_nan(a) || is_nan(b) || is_nan(c) ? KindNan : KindInfinite;
    header.invalid = undefined || is_signaling(a) || is_signaling(b) || is_signaling(c);
    header.negative = infinite_product ? a.negative : c.negative;
    return header;
  endfunction

  task automatic unpack_stage();
    fp_op_e op = command_i.op;
    header_t header = header_of(command_i.is_double, command_i.rounding);
    float_t a = unpack(a_i, header.is_double);
    float_t b = unpack(b_i, header.is_double);
    float_t c = unpack(c_i, header.is_double);
    exponent_t product_exponent, distance;
    logic addend_is_larger;

    a.negative ^= b.negative ^ (op == FpNmsub | op == FpNmadd);
    c.negative ^= op == FpMsub | op == FpNmadd;
    if (op == FpMultiply) c = '{negative: a.negative, default: 0};

    // A zero product must not push the addend out.
    product_exponent =
        is_zero(a) || is_zero(b) ? 0 : exponent_of(a) + exponent_of(b) - bias(header.is_double);
    distance = product_exponent - exponent_of(c);
    addend_is_larger = distance[12];
    if (addend_is_larger) distance = -distance;

    header.subtracts = a.negative != c.negative;
    header.negative = addend_is_larger ? c.negative : a.negative;
    header.exponent = (addend_is_larger ? exponent_of(c) : product_exponent) + (127 - 124);
    if (!(is_finite(a) && is_finite(b) && is_finite(c))) header = special_result(header, a, b, c);

    unpacked_header_q <= header;
    a_q <= significand_t'(significand_of(a));
    b_q <= significand_t'(significand_of(b));
    unpacked_addend_q <= '{
        is_larger: addend_is_larger,
        distance: distance[12:7] != 0 ? '1 : distance[6:0],
        significand: significand_t'(significand_of(c))
    };
  endtask

  task automatic multiply_stage();
    partial_header_q <= unpacked_header_q;
    partial_addend_q <= unpacked_addend_q;
    partial_high_q <= a_q[52:LowBits] * b_q[52:LowBits];
    partial_middle_q <= a_q[52:LowBits] * b_q[LowBits-1:0] + a_q[LowBits-1:0] * b_q[52:LowBits];
    partial_low_q <= a_q[LowBits-1:0] * b_q[LowBits-1:0];
  endtask

  task automatic align_stage();
    addend_t addend = partial_addend_q;
    logic [5:0] shift = addend.distance[5:0];
    logic [44:0] tail = 45'(partial_low_q) + 45'({partial_middle_q[21:0], 22'b0});
    word_t product_low = {tail[43:0], 20'b0};
    word_t product_high =
        64'(partial_high_q) + 64'(partial_middle_q[53:22]) + 64'(tail[44]);
    word_t addend_high = 64'(addend.significand) << 8;
    word_t high = addend.is_larger ? product_high : addend_high;
    word_t low = addend.is_larger ? product_low : 0;
    if (addend.distance[6]) begin
      low = high | 64'(low != 0);
      high = 0;
    end
    aligned_header_q <= partial_header_q;
    large_high_q <= addend.is_larger ? addend_high : product_high;
    large_low_q <= addend.is_larger ? 0 : product_low;
    small_high_q <= high >> shift;
    small_low_q <= high << 1 << ~shift | shift_right_sticky(low, shift);
  endtask

  task automatic add_stage();
    header_t header = aligned_header_q;
    word_t high, low;
    if (header.subtracts) begin
      low = large_low_q - small_low_q;
      high = large_high_q - small_high_q - 64'(large_low_q < small_low_q);
    end else begin
      low = large_low_q + small_low_q;
      high = large_high_q + small_high_q + 64'(low < large_low_q);
    end
    if (high[63]) begin
      header.negative ^= header.kind == KindFinite;
      high = ~high + 64'(low == 0);
      low = -low;
    end
    sum_header_q <= header;
    sum_high_q <= high;
    sum_low_q <= low;
  endtask

  task automatic normalize_stage();
    header_t header = sum_header_q;
    word_t high = sum_high_q, low = sum_low_q;
    logic [5:0] zeros;
    if (high == 0) begin
      if (low == 0 && header.kind == KindFinite) header.negative = zero_is_negative(header);
      high = low;
      low = 0;
      header.exponent -= 64;
    end
    zeros = leading_zeros(high);
    header.exponent -= exponent_t'(zeros);
    normal_header_q <= header;
    normal_q <= high << zeros | shift_right_sticky(low >> 1, ~zeros) | 64'(low[0]);
  endtask

  task automatic round_stage();
    word_t result;
    fp_flags_t flags;
    finish(normal_header_q, normal_q, result, flags);
    result_q <= result;
    flags_q <= flags;
  endtask

  always_ff @(posedge clk_i) if (valid_i) unpack_stage();
  always_ff @(posedge clk_i) if (valid_q[1]) multiply_stage();
  always_ff @(posedge clk_i) if (valid_q[2]) align_stage();
  always_ff @(posedge clk_i) if (valid_q[3]) add_stage();
  always_ff @(posedge clk_i) if (valid_q[4]) normalize_stage();
  always_ff @(posedge clk_i) if (valid_q[5]) round_stage();
  always_ff @(posedge clk_i) valid_q <= rst_ni ? (Stages - 1)'({valid_q, valid_i}) : 0;
endmodule
