// The platform-level interrupt controller, for level-triggered sources. Each hart has a machine
// context and then a supervisor context. Its registers take 32-bit accesses.
module plic
  import soc_pkg::*;
  import config_pkg::*;
  import recovery_pkg::*;
  import device_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            select_i,
    input  device_request_t request_i,
    output word_t           data_o,
    input  checkpoint_t     checkpoint_i,

    input  sources_t             sources_i,
    output logic [2*Cores-1:0] interrupts_o  // By context.
);
  localparam int Contexts = 2 * Cores, PriorityBits = 3;
  localparam int PendingOffset = 'h1000, EnableOffset = 'h2000, EnableStride = 'h80;
  localparam int ContextOffset = 'h20_0000, ContextStride = 'h1000, ClaimOffset = 4;
  typedef logic [PriorityBits-1:0] priority_t;
  typedef logic [$clog2(InterruptSources)-1:0] source_t;
  typedef logic [$clog2(Contexts)-1:0] context_t;

  typedef struct packed {
    priority_t [Contexts-1:0] thresholds;
    sources_t [Contexts-1:0] enables;
    sources_t [PriorityBits-1:0] priorities;  // One word per bit, so all sources compare at once.
    sources_t taken;  // Pending or claimed: its gateway passes no more until it is completed.
    sources_t pending;
  } state_t;

  state_t state_q, saved_q[CheckpointSlots];
  logic [Contexts-1:0] interrupts_q;
  logic [31:0] data_q;
  logic changed_q;

  // The pending, enabled sources of the highest priority, if that is above the threshold.
  function automatic sources_t most_urgent(context_t target);
    sources_t  best = state_q.pending & state_q.enables[target];
    priority_t level = '0;
    for (int b = PriorityBits - 1; b >= 0; b--) begin
      level[b] = (best & state_q.priorities[b]) != '0;
      if (level[b]) best &= state_q.priorities[b];
    end
    return level > state_q.thresholds[target] ? best : '0;
  endfunction

  always_ff @(posedge clk_i) begin
    automatic sources_t arriving = sources_i & ~state_q.taken & ~sources_t'(1);
    if (changed_q) begin
      for (int target = 0; target < Contexts; target++) begin
        interrupts_q[target] <= most_urgent(context_t'(target)) != '0;
      end
    end
    changed_q <= select_i || arriving != '0 || checkpoint_i.restore;
    if (checkpoint_i.save) saved_q[checkpoint_i.slot] <= state_q;

    if (!rst_ni) begin
      state_q <= '0;
      {interrupts_q, changed_q} <= '0;
    end else if (checkpoint_i.restore) begin
      state_q <= saved_q[checkpoint_i.slot];
    end else if (select_i) begin
      automatic logic upper = request_i.bytes[3:0] == '0;
      automatic int offset = request_i.address & (PlicBytes - 8) | 32'(upper) << 2;
      automatic logic [31:0] value = request_i.data[32*upper+:32], data = '0;
      if (offset > 0 && offset < 4 * InterruptSources) begin
        for (int b = 0; b < PriorityBits; b++) begin
          data[b] = state_q.priorities[b][source_t'(offset>>2)];
          if (request_i.write) state_q.priorities[b][source_t'(offset>>2)] <= value[b];
        end
      end else if (offset == PendingOffset) begin
        data = state_q.pending;
      end else if (offset >= EnableOffset && offset < EnableOffset + Contexts * EnableStride &&
                   (offset & EnableStride - 1) == 0) begin
        automatic context_t target = context_t'(offset >> $clog2(EnableStride));
        data = state_q.enables[target];
        if (request_i.write) state_q.enables[target] <= value & ~32'b1;
      end else if (offset >= ContextOffset &&
                   offset < ContextOffset + Contexts * ContextStride) begin
        automatic context_t target = context_t'(offset >> $clog2(ContextStride));
        automatic sources_t urgent = most_urgent(target);
        if ((offset & ContextStride - 1) == 0) begin
          data = 32'(state_q.thresholds[target]);
          if (request_i.write) state_q.thresholds[target] <= priority_t'(value);
        end else if ((offset & ContextStride - 1) == ClaimOffset) begin
          if (!request_i.write && urgent != '0) begin
            data = 32'(arbiter_pkg::lowest(64'(urgent)));
            state_q.pending[source_t'(data)] <= 1'b0;
          end
          if (request_i.write && value < InterruptSources) begin
            if (state_q.enables[target][source_t'(value)]) state_q.taken[source_t'(value)] <= 1'b0;
          end
        end
      end
      data_q <= data;
    end else if (arriving != '0) begin
      state_q.pending <= state_q.pending | arriving;
      state_q.taken   <= state_q.taken | arriving;
    end
  end

  assign data_o = {2{data_q}};
  assign interrupts_o = interrupts_q;

  logic unused;
  assign unused = ^{request_i.padding, request_i.port, request_i.valid, request_i.bytes[7:4],
                    checkpoint_i.oldest, checkpoint_i.keeping};
endmodule
