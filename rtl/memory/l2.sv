// The shared, inclusive L2 with its directory, undo log, log and DMA ports, and AXI4 master.
module l2
  import soc_pkg::*;
  import config_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  line_request_t request_i          [Cores],
    input  line_request_t fetch_i            [Cores],
    input  writeback_t    writeback_i        [Cores],
    input  probe_reply_t  reply_i            [Cores],
    input  core_mask_t    ignored_i,
    output core_mask_t    request_taken_o,
    output core_mask_t    fetch_taken_o,
    output core_mask_t    writeback_taken_o,
    output probe_t        probe_o            [Cores],
    output grant_t        grant_o            [Cores],
    output logic [31:0]   instruction_count_o[Cores],

    output logic          rom_read_o,
    output line_address_t rom_line_o,
    input  line_t         rom_data_i,  // In the next cycle.

    input  word_request_t  log_i,
    output word_response_t log_o,
    input  word_request_t  dma_i,
    output word_response_t dma_o,

    input  checkpoint_t checkpoint_i,
    output logic        restored_o,
    output logic        log_pressure_o,
    input  logic        mark_i,
    output logic        code_written_o,

    output logic                 axi_arvalid_o,
    input  logic                 axi_arready_i,
    output paddr_t               axi_araddr_o,
    output logic [          7:0] axi_arid_o,
    input  logic                 axi_rvalid_i,
    output logic                 axi_rready_o,
    input  logic [          7:0] axi_rid_i,
    input  line_t                axi_rdata_i,
    output logic                 axi_awvalid_o,
    input  logic                 axi_awready_i,
    output paddr_t               axi_awaddr_o,
    output logic [          7:0] axi_awid_o,
    output logic                 axi_wvalid_o,
    input  logic                 axi_wready_i,
    output line_t                axi_wdata_o,
    output logic [LineBytes-1:0] axi_wstrb_o,
    input  logic                 axi_bvalid_i,
    input  logic [          7:0] axi_bid_i
);
  job_t job, access;
  index_t next_index;
  step_e step;
  probe_order_t probe_order;
  slot_mask_t probing;
  port_request_t log_request, dma_request, restore;
  dram_request_t undo_read, undo_write, eviction_q;
  dram_reply_t dram_read, dram_written;
  label_t undo_label;
  line_t dram_data, old_line;
  word_t log_data, dma_data, word;
  logic [7:0] dma_bytes;
  logic log_taken, dma_taken, scheduler_idle, read_room, writer_crowded, writer_idle, undo_full;
  logic restore_done, takes_labels;

  assign rom_read_o = job.op == OpRom;
  assign rom_line_o = job.line;
  assign restore_done = job.op == OpRestore && step == StepDone;

  l2_scheduler scheduler (
      .*,
      .log_i(log_request),
      .dma_i(dma_request),
      .restore_i(restore),
      .log_taken_o(log_taken),
      .dma_taken_o(dma_taken),
      .read_i(dram_read),
      .written_i(dram_written),
      .probing_i(probing),
      .stall_i(writer_crowded || undo_full),
      .job_o(job),
      .step_i(step),
      .idle_o(scheduler_idle)
  );

  l2_directory directory (
      .clk_i,
      .rst_ni,
      .rolling_back_i(checkpoint_i.restore),
      .job_i(job),
      .step_o(step),
      .probe_o(probe_order),
      .index_o(next_index),
      .access_o(access)
  );

  l2_prober prober (
      .*,
      .order_valid_i(step == StepProbe),
      .order_i(probe_order),
      .job_i(job),
      .probing_o(probing)
  );

  l2_data data (
      .*,
      .next_index_i(next_index),
      .access_i(access),
      .dram_i(dram_data),
      .rom_i(rom_data_i),
      .log_data_i(log_data),
      .dma_data_i(dma_data),
      .dma_bytes_i(dma_bytes),
      .word_o(word),
      .old_line_o(old_line)
  );

  word_port dma_port (
      .clk_i,
      .rst_ni(rst_ni && !checkpoint_i.restore),
      .request_i(dma_i),
      .response_o(dma_o),
      .pause_i(checkpoint_i.restore),
      .next_o(dma_request),
      .taken_i(dma_taken),
      .read_i(access.op == OpDmaRead),
      .write_i(access.op == OpDmaWrite),
      .data_o(dma_data),
      .bytes_o(dma_bytes),
      .read_data_i(word)
  );

  dram_reader reader (
      .*,
      .request_i(step == StepRead ? {job.line, axi_id_t'(job.slot), 1'b1} : undo_read),
      .room_o(read_room),
      .reply_o(dram_read),
      .data_o(dram_data),
      .consume_i(job.op == OpFill || restore_done || takes_labels)
  );

  dram_writer writer (
      .*,
      .request_i(eviction_q.valid ? eviction_q : undo_write),
      .label_i(undo_label),
      .data_i(old_line),
      .crowded_o(writer_crowded),
      .written_o(dram_written),
      .idle_o(writer_idle)
  );

  always_ff @(posedge clk_i) begin
    eviction_q <= rst_ni && access.op == OpEvict ? {access.line, axi_id_t'(access.slot), 1'b1} : '0;
  end

  if (HasMswat) begin : g_recovery
    logic [7:0] unused_bytes;
    word_port log_port (
        .clk_i,
        .rst_ni,
        .request_i(log_i),
        .response_o(log_o),
        .pause_i(checkpoint_i.restore),
        .next_o(log_request),
        .taken_i(log_taken),
        .read_i(access.op == OpLogRead),
        .write_i(access.op == OpLogWrite),
        .data_o(log_data),
        .bytes_o(unused_bytes),
        .read_data_i(word)
    );

    undo_log undo_log (
        .clk_i,
        .rst_ni,
        .checkpoint_i,
        .drained_i(scheduler_idle && access.op == OpNone && !undo_write.valid && writer_idle),
        .restored_o,
        .pressure_o(log_pressure_o),
        .full_o(undo_full),
        .access_i(access),
        .write_o(undo_write),
        .label_o(undo_label),
        .read_o(undo_read),
        .read_room_i(read_room),
        .reply_i(dram_read),
        .reply_data_i(dram_data),
        .takes_labels_o(takes_labels),
        .restore_o(restore),
        .restore_done_i(restore_done)
    );

    code_watch code_watch (
        .*,
        .access_i(access)
    );
  end else begin : g_no_recovery
    logic unused;
    assign unused = ^{log_i, log_taken, checkpoint_i, mark_i, scheduler_idle, writer_idle,
                      read_room};
    assign {log_o, log_request, log_data} = '0;
    assign {restored_o, log_pressure_o, code_written_o, undo_full, takes_labels} = '0;
    assign {undo_write, undo_label, undo_read, restore} = '0;
  end
endmodule
