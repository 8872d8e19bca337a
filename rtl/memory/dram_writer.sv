// The write half of the AXI4 master: evicted lines, and entries of the undo log with their labels.
module dram_writer
  import soc_pkg::*;
  import coherence_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  dram_request_t request_i,
    input  label_t        label_i,
    input  line_t         data_i,
    output logic          crowded_o,  // The room that is left is for the jobs already under way.
    output dram_reply_t   written_o,
    output logic          idle_o,     // DRAM has acknowledged everything.

    output logic                 axi_awvalid_o,
    input  logic                 axi_awready_i,
    output paddr_t               axi_awaddr_o,
    output axi_id_t              axi_awid_o,
    output logic                 axi_wvalid_o,
    input  logic                 axi_wready_i,
    output line_t                axi_wdata_o,
    output logic [LineBytes-1:0] axi_wstrb_o,
    input  logic                 axi_bvalid_i,
    input  axi_id_t              axi_bid_i
);
  localparam int Depth = 8, JobsUnderWay = 4;
  typedef logic [$clog2(Depth)-1:0] pointer_t;

  dram_request_t requests_q[Depth];
  label_t labels_q[Depth], label_q;
  line_t lines_q[Depth], wdata_q;
  pointer_t head_q, tail_q;
  logic [7:0] unacknowledged_q;
  dram_request_t address_q;
  logic [LineBytes-1:0] wstrb_q;
  logic wvalid_q;
  dram_reply_t written_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {head_q, tail_q, unacknowledged_q, wvalid_q} <= '0;
      address_q <= '0;
      label_q   <= '0;
      written_q <= '0;
    end else if (request_i.valid || !idle_o) begin
      automatic logic starts = (head_q != tail_q || label_q.valid) && !(&unacknowledged_q) &&
          (!address_q.valid || axi_awready_i) && (!wvalid_q || axi_wready_i);
      if (request_i.valid) begin
        requests_q[tail_q] <= request_i;
        labels_q[tail_q] <= label_i;
        lines_q[tail_q] <= data_i;
        tail_q <= tail_q + 1'b1;
      end

      if (axi_awready_i) address_q.valid <= 1'b0;
      if (axi_wready_i || starts) wvalid_q <= starts;
      if (starts && label_q.valid) begin
        address_q <= '{line_of(label_q.address), UndoId, 1'b1};
        wdata_q <= {(LineBytes / 4) {address_of(label_q.line)}};
        wstrb_q <= 'hf << label_q.address[LineOffsetBits-1:0];
        label_q.valid <= 1'b0;
      end else if (starts) begin
        address_q <= requests_q[head_q];
        wdata_q <= lines_q[head_q];
        wstrb_q <= '1;
        label_q <= labels_q[head_q];
        head_q <= head_q + 1'b1;
      end

      written_q <= axi_bvalid_i ? {axi_bid_i, 1'b1} : '0;
      unacknowledged_q <= unacknowledged_q + 8'(starts) - 8'(written_q.valid);
    end
  end

  assign crowded_o = pointer_t'(tail_q - head_q) >= pointer_t'(Depth - JobsUnderWay);
  assign written_o = written_q;
  assign idle_o = head_q == tail_q && unacknowledged_q == '0 && !label_q.valid;
  assign axi_awvalid_o = address_q.valid;
  assign axi_awaddr_o = address_of(address_q.line);
  assign axi_awid_o = address_q.id;
  assign axi_wvalid_o = wvalid_q;
  assign axi_wdata_o = wdata_q;
  assign axi_wstrb_o = wstrb_q;
endmodule
