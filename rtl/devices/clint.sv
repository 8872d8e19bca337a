// The core-local interruptor: guest time, and each hart's timer and software interrupt.
module clint
  import soc_pkg::*;
  import config_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            select_i,
    input  device_request_t request_i,
    output word_t           data_o,
    input  checkpoint_t     checkpoint_i,
    input  logic            freeze_i,

    output word_t      time_o,
    output core_mask_t software_o,
    output core_mask_t timer_o,
    output core_mask_t armed_o
);
  localparam int CompareOffset = 'h4000, TimeOffset = 'hbff8;
  typedef struct packed {
    core_mask_t software;
    logic [$clog2(CyclesPerTimeTick)-1:0] phase;
  } small_state_t;

  word_t time_q, saved_time_q[CheckpointSlots];
  word_t [Cores-1:0] compare_q, saved_compare_q[CheckpointSlots];
  small_state_t state_q, saved_state_q[CheckpointSlots];
  core_mask_t timer_q, armed_q;
  word_t data_q;
  logic changed_q;  // The comparators work only after a tick or a write.

  always_ff @(posedge clk_i) begin
    automatic logic ticks = !freeze_i && int'(state_q.phase) == CyclesPerTimeTick - 1;
    if (changed_q) begin
      for (int hart = 0; hart < Cores; hart++) begin
        timer_q[hart] <= time_q >= compare_q[hart];
        armed_q[hart] <= time_q < compare_q[hart] && compare_q[hart] != '1;
      end
    end
    changed_q <= ticks || select_i || checkpoint_i.restore || !rst_ni;

    if (checkpoint_i.save) begin
      saved_time_q[checkpoint_i.slot] <= time_q;
      saved_compare_q[checkpoint_i.slot] <= compare_q;
      saved_state_q[checkpoint_i.slot] <= state_q;
    end

    if (!rst_ni) begin
      {time_q, state_q, timer_q, armed_q} <= '0;
      compare_q <= '1;
    end else if (checkpoint_i.restore) begin
      time_q <= saved_time_q[checkpoint_i.slot];
      compare_q <= saved_compare_q[checkpoint_i.slot];
      state_q <= saved_state_q[checkpoint_i.slot];
    end else begin
      if (!freeze_i) state_q.phase <= ticks ? '0 : state_q.phase + 1'b1;
      if (ticks) time_q <= time_q + 1'b1;
      if (select_i) begin
        automatic int offset = (request_i.address & (ClintBytes - 8));
        automatic logic [7:0] written = request_i.write ? request_i.bytes : '0;
        automatic word_t data = '0;
        for (int hart = 0; hart < Cores; hart++) begin
          if (offset == hart / 2 * 8) begin
            data[hart%2*32] = state_q.software[hart];
            if (written[hart%2*4]) state_q.software[hart] <= request_i.data[hart%2*32];
          end
        end
        if (offset >= CompareOffset && offset < CompareOffset + 8 * Cores) begin
          data = compare_q[tile_t'(offset>>3)];
          compare_q[tile_t'(offset>>3)] <= merge_bytes(data, request_i.data, written);
        end
        if (offset == TimeOffset) begin
          data = time_q;
          if (request_i.write) time_q <= merge_bytes(data, request_i.data, written);
        end
        data_q <= data;
      end
    end
  end

  assign data_o = data_q;
  assign time_o = time_q;
  assign software_o = state_q.software;
  assign timer_o = timer_q;
  assign armed_o = armed_q;

  logic unused;
  assign unused = ^{request_i.padding, request_i.port, request_i.valid, checkpoint_i.oldest,
                    checkpoint_i.keeping};
endmodule
