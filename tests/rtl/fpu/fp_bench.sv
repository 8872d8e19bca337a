// The floating-point units side by side on one set of operands. The dividers have one latency for
// each number of digits per cycle that a configuration can ask for.
module fp_bench
  import soc_pkg::word_t;
  import fpu_pkg::*;
#(
  localparam int Dividers = 7,
  localparam int DivideLatencies[Dividers] = '{12, 13, 16, 17, 22, 32, 64}
) (
  input  logic        clk_i, rst_ni,
  input  logic        add_valid_i, multiply_valid_i, divide_valid_i,
  input  logic [4:0]  op_i,
  input  logic        is_double_i,
  input  logic [2:0]  rounding_i,
  input  word_t       a_i, b_i, c_i,
  output word_t       add_result_o, multiply_result_o, divide_result_o[Dividers],
  output fp_flags_t   add_flags_o, multiply_flags_o, divide_flags_o[Dividers],
  output logic [0:0]  divide_done_o[Dividers],
  output int          add_latency_o, multiply_latency_o, divide_latency_o[Dividers]
);
  fp_command_t command_i;
  assign command_i = '{op: fp_op_e'(op_i), is_double: is_double_i, rounding: rounding_i};
  assign add_latency_o = FpAddLatency;
  assign multiply_latency_o = FpMultiplyLatency;
  assign divide_latency_o = DivideLatencies;

  fp_add_unit add (.valid_i(add_valid_i), .result_o(add_result_o), .flags_o(add_flags_o), .*);
  fp_multiply_unit multiply (
    .valid_i(multiply_valid_i), .result_o(multiply_result_o), .flags_o(multiply_flags_o), .*
  );
  for (genvar i = 0; i < Dividers; i++) begin : g_divider
    fp_divide_unit #(.Latency(DivideLatencies[i])) divide (
      .valid_i(divide_valid_i), .done_o(divide_done_o[i]), .result_o(divide_result_o[i]),
      .flags_o(divide_flags_o[i]), .*
    );
  end
endmodule
