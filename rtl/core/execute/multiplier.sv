// Three pipeline stages: partial products, their sum, and the correction for signed operands.
module multiplier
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

    output logic    almost_done_o,  // result_o is valid in the next cycle.
    output result_t result_o,
    output word_t   value_o
);
  localparam logic [1:0] Low = 0, HighSigned = 1, HighUnsigned = 3;

  result_t partial_owner_q, sum_owner_q, owner_q;
  word_t low_low_q, low_high_q, high_low_q, high_high_q, partial_excess_q;
  word_t sum_q, sum_excess_q, value_q;
  logic wants_high_q, narrow_q;

  assign almost_done_o = sum_owner_q.valid;
  assign result_o = owner_q;
  assign value_o = value_q;

  always_ff @(posedge clk_i) begin
    if (ticket_i.valid || partial_owner_q.valid || sum_owner_q.valid || owner_q.valid) begin
      partial_owner_q <= result_of(ticket_i, redirect_i);
      sum_owner_q <= advance(partial_owner_q, redirect_i);
      owner_q <= advance(sum_owner_q, redirect_i);

      if (ticket_i.valid) begin
        automatic logic [1:0] kind = operation_i.funct3[1:0];
        low_low_q <= 64'(first_i[31:0]) * 64'(second_i[31:0]);
        low_high_q <= 64'(first_i[31:0]) * 64'(second_i[63:32]);
        high_low_q <= 64'(first_i[63:32]) * 64'(second_i[31:0]);
        high_high_q <= 64'(first_i[63:32]) * 64'(second_i[63:32]);
        // By how much the unsigned product's high word exceeds the signed one's.
        partial_excess_q <= (second_i & {64{first_i[63] && kind != HighUnsigned && kind != Low}})
            + (first_i & {64{second_i[63] && kind == HighSigned}});
        wants_high_q <= kind != Low;
        narrow_q <= operation_i.narrow;
      end
      if (partial_owner_q.valid) begin
        automatic word_t middle;
        middle = 64'(low_low_q[63:32]) + 64'(low_high_q[31:0]) + 64'(high_low_q[31:0]);
        if (wants_high_q)
          sum_q <= high_high_q + (low_high_q >> 32) + (high_low_q >> 32) + (middle >> 32);
        else sum_q <= narrow_q ? sign_extend(low_low_q[31:0]) : {middle[31:0], low_low_q[31:0]};
        sum_excess_q <= partial_excess_q;
      end
      if (sum_owner_q.valid) value_q <= sum_q - sum_excess_q;
    end
    if (!rst_ni) {partial_owner_q, sum_owner_q, owner_q} <= '0;
  end
endmodule
