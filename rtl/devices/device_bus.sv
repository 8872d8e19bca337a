// Takes the tiles' device accesses in turn, one per cycle, and answers each two cycles later. It
// shares nothing with the L2, so no coherence traffic can keep a core from the hub.
module device_bus
  import soc_pkg::*;
  import config_pkg::*;
  import arbiter_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import device_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  io_message_t message_i[Cores],
    input  core_mask_t  ignored_i,
    output core_mask_t  done_o,
    output word_t       data_o   [Cores],

    output device_request_t request_o,
    output device_e         device_o,  // The one that request_o is for.
    input  word_t           clint_data_i,
    input  word_t           plic_data_i,
    input  word_t           uart_data_i,
    input  word_t           rom_data_i,
    input  word_t           hub_data_i
);
  device_request_t request_q;
  device_e device_q, answering_q;
  core_mask_t asked_q, answer_q, done_q;  // The tile in each stage.
  tile_t first_q, asked_tile_q, answer_tile_q;
  word_t data_q[Cores];

  always_ff @(posedge clk_i) begin
    automatic core_mask_t pending = '0;
    for (int tile = 0; tile < Cores; tile++) pending |= core_mask_t'(message_i[tile].valid) << tile;

    if (!rst_ni) begin
      {asked_q, answer_q, done_q, first_q, request_q.valid} <= '0;
      device_q <= DeviceNone;
    end else if ((pending | asked_q | answer_q | done_q) != '0) begin
      pending &= ~(ignored_i | asked_q | answer_q | done_q);
      if (pending != '0) begin
        automatic tile_t tile = tile_t'(next_from(requests_t'(pending), 6'(first_q)));
        request_q <= '{
            data: message_i[tile].data,
            address: message_i[tile].address,
            padding: '0,
            port: 8'(tile),
            bytes: message_i[tile].bytes,
            write: message_i[tile].write,
            valid: 1'b1
        };
        device_q <= device_at(message_i[tile].address);
        asked_q <= core_mask_t'(1) << tile;
        asked_tile_q <= tile;
        first_q <= tile + 1'b1;
      end else begin
        request_q.valid <= 1'b0;
        device_q <= DeviceNone;
        asked_q <= '0;
      end

      answer_q <= asked_q;
      answering_q <= device_q;
      answer_tile_q <= asked_tile_q;

      done_q <= answer_q;
      if (answer_q != '0) begin
        automatic word_t data;
        case (answering_q)
          DeviceClint: data = clint_data_i;
          DevicePlic: data = plic_data_i;
          DeviceUart: data = uart_data_i;
          DeviceRom: data = rom_data_i;
          DeviceHub: data = hub_data_i;
          default: data = '0;
        endcase
        data_q[answer_tile_q] <= data;
      end
    end
  end

  assign request_o = request_q;
  assign device_o = device_q;
  assign done_o = done_q;
  assign data_o = data_q;
endmodule
