// Ends the run, as QEMU's sifive_test does: a write of 0x5555 passes, and one of 0x3333 fails with
// the code in its upper 16 bits. An exit is output, so it waits until no checkpoint is kept.
module finisher
  import soc_pkg::*;
  import config_pkg::*;
  import recovery_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic            select_i,
    input device_request_t request_i,
    input checkpoint_t     checkpoint_i,
    input logic            output_drained_i,

    output logic        requested_o,
    output logic        finished_o,
    output logic [15:0] exit_code_o
);
  localparam logic [15:0] Pass = 16'h5555, Fail = 16'h3333;
  typedef struct packed {
    logic [15:0] code;
    logic requested;
  } exit_t;

  exit_t exit_q, saved_q[CheckpointSlots];
  logic finished_q;

  always_ff @(posedge clk_i) begin
    if (checkpoint_i.save) saved_q[checkpoint_i.slot] <= exit_q;
    if (!rst_ni) begin
      {exit_q, finished_q} <= '0;
    end else if (checkpoint_i.restore) begin
      exit_q <= saved_q[checkpoint_i.slot];
    end else if (exit_q.requested) begin
      if (!checkpoint_i.keeping && output_drained_i) finished_q <= 1'b1;
    end else if (select_i && request_i.write && request_i.address == FinisherBase) begin
      if (request_i.data[15:0] == Pass) exit_q <= '{'0, 1'b1};
      if (request_i.data[15:0] == Fail) begin
        exit_q <= '{request_i.bytes[2] ? request_i.data[31:16] : '0, 1'b1};
      end
    end
  end

  assign requested_o = exit_q.requested;
  assign finished_o  = finished_q;
  assign exit_code_o = exit_q.code;

  logic unused;
  assign unused = ^{request_i, checkpoint_i.oldest};
endmodule
