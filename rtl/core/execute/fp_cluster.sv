// The floating-point units, each with the record of which instruction it is working for.
module fp_cluster
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
  import fpu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    tickets_i   [Ports],
    input operation_t operations_i[Ports],
    input word_t      first_i     [Ports],
    input word_t      second_i    [Ports],
    input word_t      third_i,

    output logic      divider_busy_o,
    output result_t   results_o[FpUnits],
    output word_t     values_o [FpUnits],
    output fp_flags_t flags_o  [FpUnits]
);
  localparam int Multiplier = FpAddUnits, Divider = Multiplier + 1;

  function automatic fp_command_t command_of(operation_t operation);
    return '{op: fp_op_e'(operation.op), is_double: !operation.narrow, rounding: operation.funct3};
  endfunction

  for (genvar unit = 0; unit < Divider; unit++) begin : pipelined
    ticket_pipeline #(
        .Stages((unit == Multiplier ? FpMultiplyLatency : FpAddLatency) - 1)
    ) tickets (
        .clk_i,
        .rst_ni,
        .redirect_i,
        .ticket_i(tickets_i[FpAddPort+unit]),
        .result_o(results_o[unit])
    );
  end

  for (genvar unit = 0; unit < FpAddUnits; unit++) begin : adders
    fp_add_unit adder (
        .clk_i,
        .rst_ni,
        .valid_i(tickets_i[FpAddPort+unit].valid),
        .command_i(command_of(operations_i[FpAddPort+unit])),
        .a_i(first_i[FpAddPort+unit]),
        .b_i(second_i[FpAddPort+unit]),
        .result_o(values_o[unit]),
        .flags_o(flags_o[unit])
    );
  end

  fp_multiply_unit multiplier (
      .clk_i,
      .rst_ni,
      .valid_i(tickets_i[FpMultiplyPort].valid),
      .command_i(command_of(operations_i[FpMultiplyPort])),
      .a_i(first_i[FpMultiplyPort]),
      .b_i(second_i[FpMultiplyPort]),
      .c_i(third_i),
      .result_o(values_o[Multiplier]),
      .flags_o(flags_o[Multiplier])
  );

  result_t dividing_q;
  logic divided;

  fp_divide_unit divider (
      .clk_i,
      .rst_ni,
      .valid_i(tickets_i[FpDividePort].valid),
      .command_i(command_of(operations_i[FpDividePort])),
      .a_i(first_i[FpDividePort]),
      .b_i(second_i[FpDividePort]),
      .done_o(divided),
      .result_o(values_o[Divider]),
      .flags_o(flags_o[Divider])
  );

  assign divider_busy_o = tickets_i[FpDividePort].valid || dividing_q.valid && !divided;
  assign results_o[Divider] = divided ? dividing_q : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) dividing_q <= '0;
    else if (tickets_i[FpDividePort].valid) dividing_q <= result_of(tickets_i[FpDividePort], redirect_i);
    else if (dividing_q.valid) dividing_q <= divided ? '0 : advance(dividing_q, redirect_i);
  end
endmodule
