// Everything that the tiles share: the L2, the devices and the hub. No input reaches an output
// without passing a register.
module uncore
  import soc_pkg::*;
  import config_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import hub_link_pkg::*;
  import link_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  tile_up_t   up_i  [Cores],
    output tile_down_t down_o[Cores],
    output word_t      time_o,

    input  mswat_settings_t  mswat_settings_i,
    output mswat_status_t    mswat_status_o,
    // For a checker: one-cycle pulses, when memory takes a checkpoint or begins a rollback.
    output logic             checkpoint_o,
    output logic             roll_back_o,
    output checkpoint_slot_t slot_o,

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
  mem_up_t mem_up[Cores];
  mem_down_t mem_down[Cores];
  hub_up_t hub_up[Cores];
  hub_down_t hub_down[Cores];
  core_port_pkg::interrupts_t interrupts[Cores];
  recovery_control_t recovery_control;
  recovery_status_t recovery_status;
  device_request_t hub_request;
  word_t hub_data;
  word_request_t log_request;
  word_response_t log_response;

  for (genvar tile = 0; tile < Cores; tile++) begin : g_link
    assign mem_up[tile] = up_i[tile].mem;
    assign hub_up[tile] = up_i[tile].hub;
    assign down_o[tile] = '{interrupts: interrupts[tile], hub: hub_down[tile], mem: mem_down[tile]};
  end

  memory_side side (
      .*,
      .up_i(mem_up),
      .down_o(mem_down),
      .interrupts_o(interrupts),
      .recovery_i(recovery_control),
      .recovery_o(recovery_status),
      .hub_request_o(hub_request),
      .hub_data_i(hub_data),
      .log_i(log_request),
      .log_o(log_response)
  );

  if (HasMswat) begin : g_hub
    hub hub (
        .clk_i,
        .rst_ni,
        .up_i(hub_up),
        .down_o(hub_down),
        .recovery_o(recovery_control),
        .recovery_i(recovery_status),
        .device_i(hub_request),
        .device_data_o(hub_data),
        .log_o(log_request),
        .log_i(log_response),
        .settings_i(mswat_settings_i),
        .status_o(mswat_status_o)
    );
  end else begin : g_no_hub
    logic unused;
    assign unused = ^{hub_up[0], recovery_status, hub_request, log_response, mswat_settings_i};
    assign hub_down = '{default: '0};
    assign {recovery_control, hub_data, log_request, mswat_status_o} = '0;
  end

  assign checkpoint_o = recovery_control.command.op == RecoveryCheckpoint;
  assign roll_back_o = recovery_control.command.op == RecoveryRollback;
  assign slot_o = recovery_control.command.slot;

  assign {axi_arlen_o, axi_awlen_o} = '0;
  assign {axi_arsize_o, axi_awsize_o} = {2{3'(LineOffsetBits)}};
  assign {axi_arburst_o, axi_awburst_o} = {2{2'b01}};
  assign {axi_wlast_o, axi_bready_o} = '1;
endmodule
