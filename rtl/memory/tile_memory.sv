// A core's whole way to memory: both L1 caches and the device port, on one link to the uncore.
// core_port_pkg has the contracts of the core's side. Reset it only together with a rollback.
module tile_memory
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  cache_request_t fetch_request_i,
    input  logic           fetch_flush_i,
    output logic           fetch_hit_o,
    output word_t          fetch_low_o,
    output word_t          fetch_high_o,

    input  cache_request_t load_i       [LoadUnits],
    output logic           load_hit_o   [LoadUnits],
    output word_t          load_data_o  [LoadUnits],
    input  cache_request_t prefetch_i,
    input  cache_request_t store_i,
    output logic           store_hit_o,
    input  logic           store_write_i,
    input  logic [7:0]     store_bytes_i,
    input  word_t          store_data_i,
    output lost_line_t     lost_o,
    output logic           filled_o,      // An L1D refill ended, so asking again may help.

    input  io_request_t io_request_i,
    input  word_t       io_write_data_i,
    input  logic        io_abort_i,
    output logic        io_done_o,
    output word_t       io_read_data_o,

    input  logic clean_i,  // Level: write back every dirty line.
    output logic clean_o,  // No data is dirty or in flight.
    output logic idle_o,   // Unless the core asks, nothing changes until `down_i` does.

    input  mem_down_t down_i,
    output mem_up_t   up_o
);
  logic l1d_clean, l1d_idle, io_busy, io_idle;
  assign clean_o = l1d_clean && !io_busy;
  assign idle_o  = l1d_idle && io_idle;

  l1i l1i (
      .clk_i,
      .rst_ni,
      .request_i(fetch_request_i),
      .flush_i(fetch_flush_i),
      .hit_o(fetch_hit_o),
      .low_o(fetch_low_o),
      .high_o(fetch_high_o),
      .fetch_o(up_o.fetch),
      .fetch_taken_i(down_i.acknowledgements.fetch_taken),
      .grant_i(down_i.grant)
  );

  l1d l1d (
      .*,
      .clean_o(l1d_clean),
      .idle_o(l1d_idle),
      .request_o(up_o.request),
      .request_taken_i(down_i.acknowledgements.request_taken),
      .grant_i(down_i.grant),
      .probe_i(down_i.probe),
      .probe_reply_o(up_o.probe_reply),
      .writeback_o(up_o.writeback),
      .writeback_taken_i(down_i.acknowledgements.writeback_taken)
  );

  io_port io_port (
      .clk_i,
      .rst_ni,
      .request_i(io_request_i),
      .write_data_i(io_write_data_i),
      .abort_i(io_abort_i),
      .done_o(io_done_o),
      .read_data_o(io_read_data_o),
      .busy_o(io_busy),
      .idle_o(io_idle),
      .message_o(up_o.io),
      .done_i(down_i.acknowledgements.io_done),
      .data_i(down_i.io_data)
  );

  logic unused;
  assign unused = ^{down_i.instruction_count, down_i.acknowledgements.padding};
endmodule
