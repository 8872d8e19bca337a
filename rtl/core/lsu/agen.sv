// Address generation: the first stage of a load or store pipe. An instruction that is issued again
// keeps its first address. Working it out afresh would undo a fault whenever it caused a TLB miss.
module agen
  import soc_pkg::*;
  import core_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    ticket_i,
    input operation_t operation_i,
    input logic [7:0] site_i,
    input word_t      base_i,
    input word_t      earlier_address_i,
    input word_t      data_i,

    output memory_op_t op_o,
    output word_t      address_o,
    output word_t      data_o
);
  memory_op_t op_q;
  word_t address_q, data_q;

  assign op_o = op_q;
  assign address_o = address_q;
  assign data_o = data_q;

  always_ff @(posedge clk_i) begin
    op_q <= '0;
    if (rst_ni && ticket_i.valid && survives(ticket_i.rob, redirect_i)) begin
      op_q <= '{
          site: site_i,
          loads: reads_memory(operation_i.unit),
          stores: writes_memory(operation_i.unit),
          narrow: operation_i.narrow,
          funct3: operation_i.funct3,
          op: operation_i.op,
          ticket: ticket_i
      };
      address_q <= ticket_i.again ? earlier_address_i : base_i + sign_extend(operation_i.immediate);
      data_q <= data_i;
    end
  end
endmodule
