// A 16550 with a byte stream in place of its serial line, and no loopback or modem signals.
// Output waits in a buffer until no rollback can take it back, and input stays in another until no
// rollback can ask for it again. While the first is nearly full the transmitter shows busy.
module uart
  import soc_pkg::*;
  import config_pkg::*;
  import recovery_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            select_i,
    input  device_request_t request_i,
    output word_t           data_o,
    input  checkpoint_t     checkpoint_i,
    output logic            interrupt_o,
    output logic            drained_o,  // All output has left.

    output logic       tx_valid_o,
    output logic [7:0] tx_data_o,
    input  logic       tx_ready_i,
    input  logic       rx_valid_i,
    input  logic [7:0] rx_data_i,
    output logic       rx_ready_o
);
  localparam int FifoBytes = 16;  // What a driver may write once it sees the transmitter empty.
  localparam int InputBytes = 256;
  typedef logic [$clog2(UartOutputBytes)-1:0] output_pointer_t;
  typedef logic [$clog2(InputBytes)-1:0] input_pointer_t;

  typedef enum logic [2:0] {
    Data,
    InterruptEnable,
    InterruptIdentity,  // FIFO control, when written.
    LineControl,
    ModemControl,
    LineStatus,
    ModemStatus,
    Scratch
  } register_e;

  typedef struct packed {
    output_pointer_t output_tail;
    input_pointer_t  input_head;
  } pointers_t;

  typedef struct packed {
    logic [1:0][7:0] divisor;
    logic [7:0] scratch;
    logic [7:0] line_control;
    logic [4:0] modem_control;
    logic [3:0] interrupt_enable;
    logic fifo_enabled;
    logic empty_unseen;  // The transmitter's interrupt has not been acknowledged.
  } registers_t;

  logic [7:0] output_q[UartOutputBytes], input_q[InputBytes], data_q;
  output_pointer_t output_head_q;
  input_pointer_t input_tail_q;
  pointers_t pointers_q, saved_pointers_q[CheckpointSlots], settled;
  registers_t registers_q, saved_registers_q[CheckpointSlots];

  output_pointer_t output_room;
  logic can_send, has_input, input_interrupt, output_interrupt;
  assign settled = checkpoint_i.keeping ? saved_pointers_q[checkpoint_i.oldest] : pointers_q;
  assign output_room = output_head_q - pointers_q.output_tail - 1'b1;
  assign can_send = int'(output_room) >= FifoBytes;
  assign has_input = pointers_q.input_head != input_tail_q;
  assign input_interrupt = registers_q.interrupt_enable[0] && has_input;
  assign output_interrupt = registers_q.interrupt_enable[1] && registers_q.empty_unseen && can_send;

  always_ff @(posedge clk_i) begin
    if (tx_valid_o && tx_ready_i) output_head_q <= output_head_q + 1'b1;
    if (rx_valid_i && rx_ready_o) begin
      input_q[input_tail_q] <= rx_data_i;
      input_tail_q <= input_tail_q + 1'b1;
    end
    if (checkpoint_i.save) begin
      saved_pointers_q[checkpoint_i.slot]  <= pointers_q;
      saved_registers_q[checkpoint_i.slot] <= registers_q;
    end

    if (!rst_ni) begin
      {output_head_q, input_tail_q, pointers_q} <= '0;
      registers_q <= '0;
    end else if (checkpoint_i.restore) begin
      pointers_q  <= saved_pointers_q[checkpoint_i.slot];
      registers_q <= saved_registers_q[checkpoint_i.slot];
    end else if (select_i) begin
      automatic register_e register = register_e'(arbiter_pkg::lowest(64'(request_i.bytes)));
      automatic logic [7:0] value = request_i.data[8*register+:8];
      if (registers_q.line_control[7] && register <= InterruptEnable) begin
        data_q <= registers_q.divisor[register[0]];
        if (request_i.write) registers_q.divisor[register[0]] <= value;
      end else if (request_i.write) begin
        case (register)
          Data:
          if (output_room != '0) begin
            output_q[pointers_q.output_tail] <= value;
            pointers_q.output_tail <= pointers_q.output_tail + 1'b1;
            registers_q.empty_unseen <= 1'b1;
          end
          InterruptEnable: begin
            registers_q.interrupt_enable <= value[3:0];
            if (value[1] && !registers_q.interrupt_enable[1]) registers_q.empty_unseen <= 1'b1;
          end
          InterruptIdentity: begin
            registers_q.fifo_enabled <= value[0];
            if (value[1]) pointers_q.input_head <= input_tail_q;
          end
          LineControl: registers_q.line_control <= value;
          ModemControl: registers_q.modem_control <= value[4:0];
          Scratch: registers_q.scratch <= value;
          default: ;
        endcase
      end else begin
        case (register)
          Data: begin
            data_q <= has_input ? input_q[pointers_q.input_head] : '0;
            if (has_input) pointers_q.input_head <= pointers_q.input_head + 1'b1;
          end
          InterruptEnable: data_q <= 8'(registers_q.interrupt_enable);
          InterruptIdentity: begin
            data_q <= {
              {2{registers_q.fifo_enabled}}, input_interrupt ? 6'h4 : output_interrupt ? 6'h2 : 6'h1
            };
            if (output_interrupt && !input_interrupt) registers_q.empty_unseen <= 1'b0;
          end
          LineControl: data_q <= registers_q.line_control;
          ModemControl: data_q <= 8'(registers_q.modem_control);
          LineStatus: data_q <= {1'b0, can_send, can_send, 4'b0, has_input};
          ModemStatus: data_q <= 8'hb0;  // Carrier, data set ready and clear to send.
          default: data_q <= registers_q.scratch;
        endcase
      end
    end
  end

  assign data_o = {8{data_q}};
  assign interrupt_o = input_interrupt || output_interrupt;
  assign drained_o = output_head_q == pointers_q.output_tail;
  assign tx_valid_o = output_head_q != settled.output_tail;
  assign tx_data_o = output_q[output_head_q];
  assign rx_ready_o = input_tail_q + 1'b1 != settled.input_head;

  logic unused;
  assign unused = ^{request_i.address, request_i.padding, request_i.port, request_i.valid};
endmodule
