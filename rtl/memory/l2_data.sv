// The L2's last stage: the data array, with one read and one write of the same line per cycle.
module l2_data
  import soc_pkg::*;
  import config_pkg::*;
  import coherence_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input index_t next_index_i,  // Of the next cycle's access, as a block RAM needs it.
    input job_t access_i,

    input writeback_t writeback_i[Cores],
    input line_t      dram_i,
    input line_t      rom_i,
    input word_t      log_data_i,
    input word_t      dma_data_i,
    input logic [7:0] dma_bytes_i,

    output grant_t grant_o[Cores],
    // In the next cycle:
    output word_t  word_o,     // What the log or DMA read.
    output line_t  old_line_o  // What an eviction read, or a write-back or DMA overwrote.
);
  line_t data_q[Sets*L2Ways];
  line_t old_line_q, grant_data_q[Cores];
  index_t index_q;
  word_t word_q;
  tile_t grant_tile_q;
  miss_id_t grant_id_q;
  logic for_l1d_q, for_l1i_q, exclusive_q;

  always_ff @(posedge clk_i) begin
    index_q <= next_index_i;
    for_l1d_q <= rst_ni && access_i.op >= OpShare;
    for_l1i_q <= rst_ni && access_i.op inside {OpRom, OpFetch};
    if (access_i.op != OpNone) begin
      automatic logic writes = 1'b1;
      automatic line_t line = data_q[index_q];
      automatic word_t word = line[64*access_i.part+:64];
      grant_tile_q <= access_i.tile;
      grant_id_q <= access_i.part;
      exclusive_q <= access_i.op == OpOwn;
      word_q <= word;
      if (access_i.op inside {OpEvict, OpWriteback, OpDmaWrite}) old_line_q <= line;

      if (access_i.op == OpWriteback) begin
        line = writeback_i[access_i.tile].data;
      end else if (access_i.op inside {OpFill, OpRestore}) begin
        line = dram_i;
      end else if (access_i.op inside {OpLogWrite, OpDmaWrite}) begin
        word = access_i.op == OpLogWrite ? log_data_i : merge_bytes(word, dma_data_i, dma_bytes_i);
        if (access_i.installs) line = '0;
        line[64*access_i.part+:64] = word;
      end else begin
        writes = 1'b0;
        if (access_i.op == OpRom) line = rom_i;
        if (access_i.op == OpRom || access_i.op >= OpFetch) grant_data_q[access_i.tile] <= line;
      end
      if (writes) data_q[index_q] <= line;
    end
  end

  for (genvar tile = 0; tile < Cores; tile++) begin : g_grant
    logic mine;
    assign mine = grant_tile_q == tile;
    assign grant_o[tile] = {
      grant_data_q[tile],
      mine && (for_l1d_q || for_l1i_q) ? 32'({grant_id_q, exclusive_q, for_l1i_q, for_l1d_q}) : '0
    };
  end
  assign word_o = word_q;
  assign old_line_o = old_line_q;

  logic unused;
  assign unused = ^{access_i.line, access_i.way, access_i.slot};
endmodule
