// All of the uncore but the hub: the L2, the ROM and the devices.
module memory_side
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::interrupts_t;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import device_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  mem_up_t     up_i        [Cores],
    output mem_down_t   down_o      [Cores],
    output interrupts_t interrupts_o[Cores],
    output word_t       time_o,

    input  recovery_control_t recovery_i,
    output recovery_status_t  recovery_o,
    output device_request_t   hub_request_o,
    input  word_t             hub_data_i,
    input  word_request_t     log_i,
    output word_response_t    log_o,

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
  line_request_t request[Cores], fetch[Cores];
  writeback_t writeback[Cores];
  probe_reply_t reply[Cores];
  io_message_t io[Cores];
  probe_t probe[Cores];
  grant_t grant[Cores];
  logic [31:0] instruction_count[Cores];
  word_t io_data[Cores];
  core_mask_t request_taken, fetch_taken, writeback_taken, io_done, ignored, software, timer;
  logic [2*Cores-1:0] external;

  for (genvar tile = 0; tile < Cores; tile++) begin : g_link
    assign request[tile] = up_i[tile].request;
    assign fetch[tile] = up_i[tile].fetch;
    assign writeback[tile] = up_i[tile].writeback;
    assign reply[tile] = up_i[tile].probe_reply;
    assign io[tile] = up_i[tile].io;
    assign down_o[tile] = '{
            grant: grant[tile],
            io_data: io_data[tile],
            instruction_count: instruction_count[tile],
            probe: probe[tile],
            acknowledgements:
            '{'0, io_done[tile], writeback_taken[tile], fetch_taken[tile], request_taken[tile]}
        };
    assign interrupts_o[tile] =
        '{software[tile], timer[tile], external[2*tile], external[2*tile+1]};
  end

  checkpoint_t checkpoint;
  logic restored;
  if (HasMswat) begin : g_checkpoints
    checkpoint_sequencer sequencer (
        .clk_i,
        .rst_ni,
        .command_i(recovery_i.command),
        .restored_i(restored),
        .checkpoint_o(checkpoint)
    );
  end else begin : g_no_checkpoints
    logic unused;
    assign unused = ^{recovery_i.command, restored};
    assign checkpoint = '0;
  end
  assign recovery_o.busy = checkpoint.restore;
  assign ignored = checkpoint.restore ? '1 : recovery_i.deconfigured;

  logic rom_read;
  line_address_t rom_line;
  line_t rom_line_data;
  l2 l2 (
      .*,
      .request_i(request),
      .fetch_i(fetch),
      .writeback_i(writeback),
      .reply_i(reply),
      .ignored_i(ignored),
      .request_taken_o(request_taken),
      .fetch_taken_o(fetch_taken),
      .writeback_taken_o(writeback_taken),
      .probe_o(probe),
      .grant_o(grant),
      .instruction_count_o(instruction_count),
      .rom_read_o(rom_read),
      .rom_line_o(rom_line),
      .rom_data_i(rom_line_data),
      .checkpoint_i(checkpoint),
      .restored_o(restored),
      .log_pressure_o(recovery_o.log_pressure),
      .mark_i(recovery_i.mark),
      .code_written_o(recovery_o.code_written)
  );

  device_request_t access;
  device_e device;
  word_t clint_data, plic_data, uart_data, rom_data;
  logic uart_interrupt, uart_drained;

  device_bus bus (
      .clk_i,
      .rst_ni,
      .message_i(io),
      .ignored_i(ignored),
      .done_o(io_done),
      .data_o(io_data),
      .request_o(access),
      .device_o(device),
      .clint_data_i(clint_data),
      .plic_data_i(plic_data),
      .uart_data_i(uart_data),
      .rom_data_i(rom_data),
      .hub_data_i
  );

  always_comb begin
    hub_request_o = access;
    hub_request_o.valid = device == DeviceHub;
  end

  rom rom (
      .clk_i,
      .rst_ni,
      .load_i(rom_load_i),
      .load_address_i(rom_load_address_i),
      .load_data_i(rom_load_data_i),
      .read_word_i(device == DeviceRom),
      .address_i(access.address),
      .word_o(rom_data),
      .read_line_i(rom_read),
      .line_i(rom_line),
      .line_o(rom_line_data)
  );

  clint clint (
      .clk_i,
      .rst_ni,
      .select_i(device == DeviceClint),
      .request_i(access),
      .data_o(clint_data),
      .checkpoint_i(checkpoint),
      .freeze_i(recovery_i.freeze_time),
      .time_o,
      .software_o(software),
      .timer_o(timer),
      .armed_o(recovery_o.timer_armed)
  );

  plic plic (
      .clk_i,
      .rst_ni,
      .select_i(device == DevicePlic),
      .request_i(access),
      .data_o(plic_data),
      .checkpoint_i(checkpoint),
      .sources_i(sources_t'(uart_interrupt) << UartInterrupt),
      .interrupts_o(external)
  );

  uart uart (
      .clk_i,
      .rst_ni,
      .select_i(device == DeviceUart),
      .request_i(access),
      .data_o(uart_data),
      .checkpoint_i(checkpoint),
      .interrupt_o(uart_interrupt),
      .drained_o(uart_drained),
      .tx_valid_o(uart_tx_valid_o),
      .tx_data_o(uart_tx_data_o),
      .tx_ready_i(uart_tx_ready_i),
      .rx_valid_i(uart_rx_valid_i),
      .rx_data_i(uart_rx_data_i),
      .rx_ready_o(uart_rx_ready_o)
  );

  finisher finisher (
      .clk_i,
      .rst_ni,
      .select_i(device == DeviceFinisher),
      .request_i(access),
      .checkpoint_i(checkpoint),
      .output_drained_i(uart_drained),
      .requested_o(recovery_o.exit_requested),
      .finished_o,
      .exit_code_o
  );
endmodule
