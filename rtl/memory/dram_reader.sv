// The read half of the AXI4 master: whole lines, one beat each, many at once.
module dram_reader
  import soc_pkg::*;
  import coherence_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  dram_request_t request_i,
    output logic          room_o,     // Always set if only transactions ask.
    output dram_reply_t   reply_o,
    output line_t         data_o,     // It outlasts reply_o by one cycle.
    input  logic          consume_i,

    output logic    axi_arvalid_o,
    input  logic    axi_arready_i,
    output paddr_t  axi_araddr_o,
    output axi_id_t axi_arid_o,
    input  logic    axi_rvalid_i,
    output logic    axi_rready_o,
    input  axi_id_t axi_rid_i,
    input  line_t   axi_rdata_i
);
  localparam int PointerBits = $bits(slot_t) + 1;

  logic [$bits(line_address_t)+$bits(axi_id_t)-1:0] queue_q[2**PointerBits];
  logic [PointerBits-1:0] head_q, tail_q;
  dram_reply_t reply_q;
  line_t data_q;

  always_ff @(posedge clk_i) begin
    if (request_i.valid) begin
      queue_q[tail_q] <= {request_i.line, request_i.id};
      tail_q <= tail_q + 1'b1;
    end
    if (axi_arvalid_o && axi_arready_i) head_q <= head_q + 1'b1;
    if (consume_i) reply_q.valid <= 1'b0;
    if (axi_rvalid_i && axi_rready_o) begin
      reply_q <= '{axi_rid_i, 1'b1};
      data_q  <= axi_rdata_i;
    end
    if (!rst_ni) {head_q, tail_q, reply_q} <= '0;
  end

  line_address_t line;
  assign {line, axi_arid_o} = queue_q[head_q];
  assign axi_araddr_o = address_of(line);
  assign axi_arvalid_o = head_q != tail_q;
  assign axi_rready_o = !reply_q.valid;
  assign room_o = tail_q + 1'b1 != head_q;
  assign reply_o = reply_q;
  assign data_o = data_q;
endmodule
