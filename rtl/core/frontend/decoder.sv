// One lane of the decode stage: an input latch, the decoder, and an output latch.
module decoder
  import core_pkg::*;
  import encoding_pkg::*;
#(
    parameter int Lane = 0
) (
    input logic clk_i,

    input logic         load_i,
    input instruction_t instruction_i,

    input logic       decode_i,
    input group_t     group_i,  // Of the instruction in the input latch.
    input logic       fp_enabled_i,
    input logic [2:0] rounding_i,

    output operation_t operation_o,
    output operands_t  operands_o
);
  instruction_t instruction_q;
  operation_t operation_q;
  operands_t operands_q;

  assign operation_o = operation_q;
  assign operands_o  = operands_q;

  always_ff @(posedge clk_i) begin
    if (load_i) instruction_q <= instruction_i;
    if (decode_i && group_i.count > lane_count_t'(Lane)) begin
      automatic logic compressed = is_compressed(instruction_q);
      automatic logic last = group_i.count == lane_count_t'(Lane + 1);
      automatic instruction_t instruction = instruction_q;
      automatic operation_t operation;
      automatic operands_t operands;
      if (compressed) instruction = expand(instruction_q);
      decode_pkg::decode(instruction, fp_enabled_i, rounding_i, operation, operands);
      if (Lane == 0 && (group_i.page_fault || group_i.access_fault)) begin
        operation.unit = UnitSystem;
        operation.op = group_i.page_fault ? SystemFetchPageFault : SystemFetchAccessFault;
        operation.immediate = group_i.straddles ? 2 : 0;
        operands = '0;
      end
      operation.compressed = compressed;
      operation.branch = group_i.branch;
      operation.owns_branch = last && group_i.owns_branch;
      operation.predicted_taken = last && group_i.predicted_taken;
      operation_q <= operation;
      operands_q  <= operands;
    end
  end
endmodule
