// The whole machine: the tiles and the uncore, wired as the host wires its separate models.
module soc
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import hub_link_pkg::*;
  import link_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mswat_settings_t mswat_settings_i,
    output mswat_status_t   mswat_status_o,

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

    // Every transfer is one beat of a whole line.
    output logic [7:0] axi_arlen_o, axi_awlen_o,
    output logic [2:0] axi_arsize_o, axi_awsize_o,
    output logic [1:0] axi_arburst_o, axi_awburst_o,
    output logic axi_wlast_o, axi_bready_o,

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
  tile_up_t up[Cores];
  tile_down_t down[Cores];
  word_t guest_time;

  // The outputs that are left open serve a host's checker.
  // verilator lint_off PINCONNECTEMPTY
  for (genvar core = 0; core < Cores; core++) begin : g_tile
    tile tile (
        .clk_i,
        .rst_ni,
        .hart_id_i(8'(core)),
        .time_i(guest_time),
        .observe_i(1'b0),
        .down_i(down[core]),
        .up_o(up[core]),
        .retired_count_o(),
        .retired_o(),
        .status_o(),
        .state_seen_o(),
        .state_value_o(),
        .core_reset_o(),
        .idle_o()
    );
  end

  uncore uncore (
      .*,
      .up_i(up),
      .down_o(down),
      .time_o(guest_time),
      .checkpoint_o(),
      .roll_back_o(),
      .slot_o()
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule
