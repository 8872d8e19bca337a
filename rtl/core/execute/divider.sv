// Restoring division of magnitudes, one operation at a time, in DivideLatency cycles.
module divider
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    ticket_i,
    input operation_t operation_i,
    input word_t      first_i,
    input word_t      second_i,

    output logic    busy_o,
    output result_t result_o,
    output word_t   value_o
);
  // Three cycles go to the operands' signs, the result's sign, and the register file.
  localparam int Cycles = DivideLatency - 3;
  localparam int BitsPerCycle = 2 ** $clog2((64 + Cycles - 1) / Cycles);
  typedef logic [$clog2(Cycles+1)-1:0] count_t;

  result_t working_q, owner_q;
  word_t quotient_q, remainder_q, divisor_q, value_q;
  count_t cycles_left_q;
  logic wants_remainder_q, negates_q, narrow_q;

  assign busy_o = ticket_i.valid || working_q.valid;
  assign result_o = owner_q;
  assign value_o = value_q;

  function automatic word_t widened(word_t operand);
    if (!operation_i.narrow) return operand;
    return operation_i.funct3[0] ? 64'(operand[31:0]) : sign_extend(operand[31:0]);
  endfunction

  always_ff @(posedge clk_i) begin
    owner_q <= '0;
    if (ticket_i.valid) begin
      automatic word_t a = widened(first_i), b = widened(second_i);
      automatic logic a_negative = a[63] && !operation_i.funct3[0];
      automatic logic b_negative = b[63] && !operation_i.funct3[0];
      working_q <= result_of(ticket_i, redirect_i);
      quotient_q <= a_negative ? -a : a;
      divisor_q <= b_negative ? -b : b;
      remainder_q <= '0;
      cycles_left_q <= count_t'(Cycles);
      wants_remainder_q <= operation_i.funct3[1];
      negates_q <= operation_i.funct3[1] ? a_negative : a_negative != b_negative && b != 0;
      narrow_q <= operation_i.narrow;
    end else if (working_q.valid) begin
      working_q <= advance(working_q, redirect_i);
      cycles_left_q <= cycles_left_q - 1'b1;
      if (cycles_left_q == 0) begin
        automatic word_t value = wants_remainder_q ? remainder_q : quotient_q;
        if (negates_q) value = -value;
        value_q   <= narrow_q ? sign_extend(value[31:0]) : value;
        owner_q   <= advance(working_q, redirect_i);
        working_q <= '0;
      end else if (cycles_left_q <= count_t'(64 / BitsPerCycle)) begin
        automatic word_t quotient = quotient_q, remainder = remainder_q;
        for (int step = 0; step < BitsPerCycle; step++) begin
          automatic word_t doubled = {remainder[62:0], quotient[63]};
          automatic logic fits = remainder[63] || doubled >= divisor_q;
          remainder = fits ? doubled - divisor_q : doubled;
          quotient  = {quotient[62:0], fits};
        end
        quotient_q  <= quotient;
        remainder_q <= remainder;
      end
    end
    if (!rst_ni) {working_q, owner_q} <= '0;
  end
endmodule
