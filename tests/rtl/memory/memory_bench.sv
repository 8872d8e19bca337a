// Every tile's caches and the memory side, with the cores' and the hub's ports as plain numbers.
module memory_bench
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // A request is a cache_request_t or an io_request_t.
    input  word_t      fetch_request_i[Cores],
    input  logic [0:0] fetch_flush_i  [Cores],
    output logic [0:0] fetch_hit_o    [Cores],
    output word_t      fetch_low_o    [Cores],
    output word_t      fetch_high_o   [Cores],
    input  word_t      load_i         [Cores][LoadUnits],
    output logic [0:0] load_hit_o     [Cores][LoadUnits],
    output word_t      load_data_o    [Cores][LoadUnits],
    input  word_t      prefetch_i     [Cores],
    input  word_t      store_i        [Cores],
    input  logic [7:0] store_bytes_i  [Cores],  // A hit writes these.
    input  word_t      store_data_i   [Cores],
    output logic [0:0] store_hit_o    [Cores],
    output word_t      lost_o         [Cores],
    input  word_t      io_request_i   [Cores],
    input  word_t      io_write_data_i[Cores],
    input  logic [0:0] io_abort_i     [Cores],
    output logic [0:0] io_done_o      [Cores],
    output word_t      io_read_data_o [Cores],
    output logic [3:0] interrupts_o   [Cores],
    output word_t      time_o,

    input  logic       clean_i,
    output core_mask_t clean_o,
    output core_mask_t filled_o,
    output core_mask_t idle_o,
    output core_mask_t link_changed_o,  // The tile's inputs differ from the previous cycle's.
    input  core_mask_t tile_reset_i,
    input  core_mask_t wedged_i,  // These tiles hear nothing.
    input  core_mask_t keeps_lines_i,  // A planted bug: these take invalidations for downgrades.

    input  logic [2:0] op_i,
    input  logic [7:0] slot_i,
    input  core_mask_t deconfigured_i,
    input  logic       freeze_time_i,
    input  logic       mark_i,
    output logic       busy_o,
    output logic       log_pressure_o,
    output logic       code_written_o,
    output logic       exit_requested_o,
    output core_mask_t timer_armed_o,

    input  word_request_t  log_i,
    output word_response_t log_o,

    output logic        uart_tx_valid_o,  // Only output that no rollback can take back.
    output logic [ 7:0] uart_tx_data_o,
    input  logic        uart_tx_ready_i,
    input  logic        uart_rx_valid_i,
    input  logic [ 7:0] uart_rx_data_i,
    output logic        uart_rx_ready_o,
    output logic        finished_o,
    output logic [15:0] exit_code_o,

    input  logic           rom_load_i,  // Only during reset.
    input  paddr_t         rom_load_address_i,
    input  word_t          rom_load_data_i,
    input  word_request_t  dma_i,
    output word_response_t dma_o,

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
  mem_up_t up[Cores];
  mem_down_t down[Cores];
  interrupts_t interrupts[Cores];
  recovery_status_t status;
  device_request_t hub_request;
  word_t hub_data_q;
  logic unused;
  assign unused = ^{hub_request, slot_i};

  for (genvar core = 0; core < Cores; core++) begin : g_tile
    cache_request_t load[LoadUnits];
    logic load_hit[LoadUnits];
    mem_down_t heard, previous_q;
    lost_line_t lost;

    for (genvar port = 0; port < LoadUnits; port++) begin : g_port
      assign load[port] = cache_request_t'(load_i[core][port]);
      assign load_hit_o[core][port] = load_hit[port];
    end
    always_comb begin
      heard = wedged_i[core] ? '0 : down[core];
      heard.probe.invalidate &= !keeps_lines_i[core];
    end
    always_ff @(posedge clk_i) previous_q <= heard;
    assign link_changed_o[core] = previous_q != heard;
    assign lost_o[core] = word_t'(lost);
    assign interrupts_o[core] = interrupts[core];

    tile_memory memory (
        .clk_i,
        .rst_ni(rst_ni && !tile_reset_i[core]),
        .fetch_request_i(cache_request_t'(fetch_request_i[core])),
        .fetch_flush_i(fetch_flush_i[core]),
        .fetch_hit_o(fetch_hit_o[core]),
        .fetch_low_o(fetch_low_o[core]),
        .fetch_high_o(fetch_high_o[core]),
        .load_i(load),
        .load_hit_o(load_hit),
        .load_data_o(load_data_o[core]),
        .prefetch_i(cache_request_t'(prefetch_i[core])),
        .store_i(cache_request_t'(store_i[core])),
        .store_hit_o(store_hit_o[core]),
        .store_write_i(store_hit_o[core] && store_bytes_i[core] != '0),
        .store_bytes_i(store_bytes_i[core]),
        .store_data_i(store_data_i[core]),
        .lost_o(lost),
        .filled_o(filled_o[core]),
        .io_request_i(io_request_t'(io_request_i[core])),
        .io_write_data_i(io_write_data_i[core]),
        .io_abort_i(io_abort_i[core]),
        .io_done_o(io_done_o[core]),
        .io_read_data_o(io_read_data_o[core]),
        .clean_i,
        .clean_o(clean_o[core]),
        .idle_o(idle_o[core]),
        .down_i(heard),
        .up_o(up[core])
    );
  end

  memory_side side (
      .*,
      .up_i(up),
      .down_o(down),
      .interrupts_o(interrupts),
      .recovery_i({deconfigured_i, freeze_time_i, mark_i, checkpoint_slot_t'(slot_i), op_i}),
      .recovery_o(status),
      .hub_request_o(hub_request),
      .hub_data_i(hub_data_q)
  );
  assign {timer_armed_o, exit_requested_o, code_written_o, log_pressure_o, busy_o} = status;

  // In the hub's place, a device that answers with who asked, and for what.
  always_ff @(posedge clk_i) begin
    if (hub_request.valid) hub_data_q <= word_t'({hub_request.port, hub_request.address});
  end
endmodule
