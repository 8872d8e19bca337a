// A single-cycle integer unit and a four-cycle pipelined multiplier, which share an output latch.
module alu
  import soc_pkg::*;
  import core_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    ticket_i,
    input operation_t operation_i,
    input word_t      pc_i,
    input word_t      first_i,
    input word_t      second_i,

    output logic    busy_o,   // A product will need the latch when an operation issued now would.
    output tag_t    woken_o,  // One cycle before the result, which the bypass then delivers.
    output result_t result_o,
    output word_t   value_o
);
  result_t owner_q;
  word_t result_q;
  result_t product;
  word_t product_value;
  logic multiplies;

  assign multiplies = operation_i.unit == UnitMultiply;
  assign woken_o = product.valid ? product.dst : multiplies ? '0 : ticket_i.dst;
  assign result_o = owner_q;
  assign value_o = result_q;

  multiplier multiplier (
      .clk_i,
      .rst_ni,
      .redirect_i,
      .ticket_i(multiplies ? ticket_i : '0),
      .operation_i,
      .first_i,
      .second_i,
      .almost_done_o(busy_o),
      .result_o(product),
      .value_o(product_value)
  );

  function automatic word_t compute(operation_t operation, word_t a, word_t b);
    logic alternate = operation.op == AluAlternate;
    logic [5:0] amount = {b[5] && !operation.narrow, b[4:0]};
    word_t shifted = a, value;
    if (operation.narrow) shifted = alternate ? sign_extend(a[31:0]) : 64'(a[31:0]);
    unique case (operation.funct3)
      3'd0: value = a + (b ^ {64{alternate}}) + 64'(alternate);
      3'd1: value = a << amount;
      3'd2: value = 64'(signed'(a) < signed'(b));
      3'd3: value = 64'(a < b);
      3'd4: value = a ^ b;
      3'd5: value = shifted >> amount | ~({64{1'b1}} >> amount) & {64{alternate && shifted[63]}};
      3'd6: value = a | b;
      3'd7: value = a & b;
    endcase
    return operation.narrow ? sign_extend(value[31:0]) : value;
  endfunction

  always_ff @(posedge clk_i) begin
    owner_q <= '0;
    if (product.valid) begin
      owner_q  <= advance(product, redirect_i);
      result_q <= product_value;
    end else if (ticket_i.valid && !multiplies) begin
      owner_q <= result_of(ticket_i, redirect_i);
      result_q <= compute(
          operation_i,
          operation_i.op == AluAddToPc ? pc_i : first_i,
          operation_i.uses_immediate ? sign_extend(operation_i.immediate) : second_i
      );
    end
    if (!rst_ni) owner_q <= '0;
  end
endmodule
