// Numbers as the floating-point units hold them: both precisions in one layout, and never more
// than 64 bits in one piece.
package fp_number_pkg;
  import soc_pkg::word_t;

  // An operand. A single keeps its own bias, has its fraction at the top, and has all eleven bits
  // of its field set if it is infinite or NaN, so most logic need not know the precision.
  typedef struct packed {
    logic negative;
    logic [10:0] field;
    logic [51:0] fraction;
  } float_t;

  localparam float_t CanonicalNan = '{negative: 0, field: '1, fraction: 52'b1 << 51};

  typedef logic signed [12:0] exponent_t;

  // Only fp_add_unit sets bit 2, so synthesis drops the logic of those kinds from the other units.
  typedef enum logic [2:0] {
    KindFinite = 0,
    KindInfinite = 1,
    KindNan = 2,
    KindVerbatim = 4,  // The significand is the finished register image.
    KindInteger = 5  // To be rounded to an integer; its exponent has no bias.
  } kind_e;

  // All of an unfinished result but its significand, whose bit 63 weighs 2^(exponent - bias) and
  // whose bit 0 stands for everything below it.
  typedef struct packed {
    logic invalid, divide_by_zero;
    logic to_signed, to_word;  // For KindInteger.
    logic subtracts;  // It is a sum of terms of opposite signs.
    logic is_double;
    logic [2:0] rounding;
    kind_e kind;
    logic negative;
    exponent_t exponent;
  } header_t;

  function automatic header_t header_of(logic is_double, logic [2:0] rounding);
    return '{is_double: is_double, rounding: rounding, kind: KindFinite, default: '0};
  endfunction

  function automatic exponent_t bias(logic is_double);
    return is_double ? 1023 : 127;
  endfunction

  function automatic float_t unpack(word_t image, logic is_double);
    if (is_double) return image;
    if (image[63:32] != '1) return CanonicalNan;
    return {image[31], {3{image[30:23] == '1}}, image[30:0], 29'b0};
  endfunction

  function automatic word_t pack(float_t x, logic is_double);
    return is_double ? x : {32'hffff_ffff, x.negative, x.field[7:0], x.fraction[51:29]};
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // Each of these looks at part of an operand.
  function automatic logic [62:0] magnitude(float_t x);
    return x[62:0];
  endfunction

  function automatic logic is_finite(float_t x);
    return x.field != '1;
  endfunction

  // The value of a finite operand is significand / 2^52 * 2^(exponent - bias).
  function automatic word_t significand_of(float_t x);
    return {11'b0, x.field != 0, x.fraction};
  endfunction

  function automatic exponent_t exponent_of(float_t x);
    return x.field == 0 ? 1 : exponent_t'(x.field);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic logic is_zero(float_t x);
    return magnitude(x) == 0;
  endfunction

  function automatic logic is_nan(float_t x);
    return !is_finite(x) && x.fraction != 0;
  endfunction

  function automatic logic is_signaling(float_t x);
    return is_nan(x) && !x.fraction[51];
  endfunction

  // 63 for zero.
  function automatic logic [5:0] leading_zeros(word_t value);
    logic [5:0] count;
    count = 0;
    if (value[63:60] == 0) begin  // Rare, so a simulator seldom runs the long steps.
      for (int step = 32; step >= 4; step /= 2) begin
        if (value >> (64 - step) == 0) begin
          value <<= step;
          count |= 6'(step);
        end
      end
    end
    return count | {4'b0, value[63:62] == 0, !value[63] & (value[62] | !value[61])};
  endfunction

  function automatic logic any_below(word_t value, logic [5:0] position);
    return (value & ~({64{1'b1}} << position)) != 0;
  endfunction

  // Bit 0 of the result is also set if any set bit was shifted out.
  function automatic word_t shift_right_sticky(word_t value, logic [5:0] amount);
    return value >> amount | 64'(any_below(value, amount));
  endfunction
endpackage
