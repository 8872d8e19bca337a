// One core with its L1 caches and its share of the mSWAT hardware.
module tile
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import link_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic [7:0] hart_id_i,
    input  word_t      time_i,
    input  tile_down_t down_i,
    output tile_up_t   up_o,
    output logic       idle_o,  // No state will change until down_i does.

    // For a simulation's lockstep checker; a chip leaves them open.
    input  logic                       observe_i,
    output logic [$clog2(Width+1)-1:0] retired_count_o,
    output retired_t                   retired_o[Width],
    output core_status_t               status_o,
    output state_access_t              state_seen_o,  // A cycle ago.
    output word_t                      state_value_o,
    output logic                       core_reset_o
);
  core_control_t control, wanted;
  replay_feed_t feed;
  state_access_t state, state_seen_q;
  word_t state_written;
  logic memory_reset, clean, cleaned, core_idle, memory_idle, resilience_idle;

  cache_request_t fetch_request, load[LoadUnits], prefetch, store;
  logic fetch_flush, fetch_hit, load_hit[LoadUnits], store_hit, store_write, filled, io_done;
  word_t fetch_low, fetch_high, load_data[LoadUnits], store_data, io_write_data, io_read_data;
  logic [7:0] store_bytes;
  lost_line_t lost;
  io_request_t io_request;

  assign idle_o = core_idle && memory_idle && resilience_idle;
  assign state_seen_o = state_seen_q;
  always_ff @(posedge clk_i) state_seen_q <= state;

  // Inputs go through registers, so that nothing combinational hangs on the tile's pins.
  logic observe_q, reset_q;
  always_ff @(posedge clk_i) begin
    observe_q <= observe_i;
    reset_q   <= !rst_ni;
  end

  always_comb begin
    control = wanted;
    control.observe |= observe_q;
  end

  core core (
      .clk_i,
      .rst_ni(!reset_q && !core_reset_o),
      .hart_id_i,
      .time_i,
      .interrupts_i(down_i.interrupts),
      .control_i(control),
      .feed_i(feed),
      .status_o,
      .idle_o(core_idle),
      .retired_count_o,
      .retired_o,
      .state_i(state),
      .state_value_i(state_written),
      .state_value_o,
      .fetch_request_o(fetch_request),
      .fetch_flush_o(fetch_flush),
      .fetch_hit_i(fetch_hit),
      .fetch_low_i(fetch_low),
      .fetch_high_i(fetch_high),
      .load_o(load),
      .load_hit_i(load_hit),
      .load_data_i(load_data),
      .prefetch_o(prefetch),
      .store_o(store),
      .store_hit_i(store_hit),
      .store_write_o(store_write),
      .store_bytes_o(store_bytes),
      .store_data_o(store_data),
      .lost_i(lost),
      .filled_i(filled),
      .io_request_o(io_request),
      .io_write_data_o(io_write_data),
      .io_done_i(io_done),
      .io_read_data_i(io_read_data)
  );

  tile_memory memory (
      .clk_i,
      .rst_ni(!reset_q && !memory_reset),
      .fetch_request_i(fetch_request),
      .fetch_flush_i(fetch_flush || core_reset_o),
      .fetch_hit_o(fetch_hit),
      .fetch_low_o(fetch_low),
      .fetch_high_o(fetch_high),
      .load_i(load),
      .load_hit_o(load_hit),
      .load_data_o(load_data),
      .prefetch_i(prefetch),
      .store_i(store),
      .store_hit_o(store_hit),
      .store_write_i(store_write),
      .store_bytes_i(store_bytes),
      .store_data_i(store_data),
      .lost_o(lost),
      .filled_o(filled),
      .io_request_i(io_request),
      .io_write_data_i(io_write_data),
      .io_abort_i(core_reset_o),
      .io_done_o(io_done),
      .io_read_data_o(io_read_data),
      .clean_i(clean),
      .clean_o(cleaned),
      .idle_o(memory_idle),
      .down_i(down_i.mem),
      .up_o(up_o.mem)
  );

  if (HasMswat) begin : mswat
    tile_resilience resilience (
        .clk_i,
        .rst_ni(!reset_q),
        .down_i(down_i.hub),
        .up_o(up_o.hub),
        .retired_count_i(retired_count_o),
        .retired_i(retired_o),
        .status_i(status_o),
        .state_read_i(state_value_o),
        .control_o(wanted),
        .feed_o(feed),
        .state_o(state),
        .state_write_o(state_written),
        .core_reset_o,
        .memory_reset_o(memory_reset),
        .clean_o(clean),
        .clean_i(cleaned),
        .checker_i('0),
        .idle_o(resilience_idle)
    );
  end else begin : plain
    assign {up_o.hub, wanted, feed, state, state_written} = '0;
    assign {core_reset_o, memory_reset, clean, resilience_idle} = 4'b0001;
  end
endmodule
