// The last stage of every floating-point unit: from an unfinished result to a register image.
package fp_round_pkg;
  import soc_pkg::word_t;
  import fpu_pkg::fp_flags_t;
  import fp_number_pkg::*;

  typedef enum logic [2:0] {
    RoundNearestEven, RoundTowardZero, RoundDown, RoundUp, RoundNearestAway
  } rounding_e;

  localparam fp_flags_t Inexact = 1, Underflow = 2, Overflow = 4, DivideByZero = 8, Invalid = 16;

  /* verilator lint_off UNUSEDSIGNAL */  // Each of these looks at part of a header.

  // The sign of a sum that is exactly zero.
  function automatic logic zero_is_negative(header_t header);
    return header.subtracts ? header.rounding == RoundDown : header.negative;
  endfunction

  // `odd` is the last bit kept, `half` the first one lost, and `rest` any after it.
  function automatic logic rounds_outward(header_t header, logic odd, half, rest);
    if (header.rounding == RoundNearestEven) return half & (odd | rest);
    if (header.rounding == RoundNearestAway) return half;
    return (half | rest) & header.rounding == (header.negative ? RoundDown : RoundUp);
  endfunction

  // Whether a result below the normal range stays there when rounded to full precision.
  function automatic logic stays_tiny(header_t header, word_t significand);
    logic all_ones, half, rest;
    all_ones = header.is_double ? &significand[63:11] : &significand[63:40];
    half = header.is_double ? significand[10] : significand[39];
    rest = header.is_double ? |significand[9:0] : |significand[38:0];
    return !(header.exponent == 0 && all_ones && rounds_outward(header, 1, half, rest));
  endfunction

  // Rounds away the low `dropped` bits.
  function automatic void round_off(header_t header, word_t significand, exponent_t dropped,
                                    output word_t whole, output logic inexact);
    logic half, rest;
    if (dropped == 0) begin
      whole = significand;
      half = 0;
      rest = 0;
    end else if ($unsigned(dropped) > 64) begin
      whole = 0;
      half = 0;
      rest = significand != 0;
    end else begin
      whole = significand >> 6'(dropped - 1);
      half = whole[0];
      rest = any_below(significand, 6'(dropped - 1));
      whole >>= 1;
    end
    inexact = half | rest;
    whole += 64'(rounds_outward(header, whole[0], half, rest));
  endfunction

  // Saturates what does not fit.
  function automatic void pack_integer(header_t header, word_t whole, logic inexact,
                                       output word_t result, output fp_flags_t flags);
    word_t limit;
    limit = header.to_word ? 64'hffff_ffff : '1;
    if (header.to_signed) limit = header.negative ? limit ^ limit >> 1 : limit >> 1;
    else if (header.negative) limit = 0;
    if (header.exponent > 63 || whole > limit) begin
      result = limit;
      flags = Invalid;
    end else begin
      result = whole;
      flags = inexact ? Inexact : 0;
    end
    if (header.negative) result = -result;
    if (header.to_word) result = 64'($signed(result[31:0]));
  endfunction

  // `field` is one too small: the hidden bit of `whole`, and a carry out of it, each add one.
  function automatic void pack_float(header_t header, logic [11:0] field, word_t whole,
                                     output word_t result, output logic overflow);
    word_t infinity;
    infinity = header.is_double ? 64'h7ff0_0000_0000_0000 : 64'h7f80_0000;
    result = whole + (header.is_double ? 64'(field) << 52 : 64'(field) << 23);
    overflow = header.is_double ? result[63:52] >= 12'h7ff : result[34:23] >= 12'hff;
    if (overflow) result = rounds_outward(header, 1, 1, 1) ? infinity : infinity - 1;
    result = header.is_double ? {header.negative, result[62:0]}
                              : {32'hffff_ffff, header.negative, result[30:0]};
  endfunction

  // The significand of a finite result is zero or has bit 63 set.
  function automatic void finish(header_t header, word_t significand,
                                 output word_t result, output fp_flags_t flags);
    exponent_t dropped;
    word_t whole;
    logic subnormal, inexact, overflow;
    if (header.kind == KindFinite || header.kind == KindInteger) begin
      subnormal = header.exponent < 1 || !significand[63];
      dropped = header.is_double ? 64 - 53 : 64 - 24;
      if (header.kind == KindInteger) dropped = 63 - header.exponent;
      else if (subnormal) dropped += 1 - header.exponent;
      round_off(header, significand, dropped, whole, inexact);
      if (header.kind == KindInteger) begin
        pack_integer(header, whole, inexact, result, flags);
      end else begin
        pack_float(header, subnormal ? 0 : 12'(header.exponent - 1), whole, result, overflow);
        flags = overflow ? Overflow | Inexact : fp_flags_t'(inexact);
        if (subnormal) begin
          if (inexact && stays_tiny(header, significand)) flags |= Underflow;
        end
      end
    end else begin
      flags = (header.invalid ? Invalid : 0) | (header.divide_by_zero ? DivideByZero : 0);
      if (header.kind == KindVerbatim) result = significand;
      else if (header.kind == KindNan) result = pack(CanonicalNan, header.is_double);
      else result = pack('{negative: header.negative, field: '1, fraction: 0}, header.is_double);
    end
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
