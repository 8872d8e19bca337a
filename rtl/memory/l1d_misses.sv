// The L1D's miss registers. Each one sends its request, waits for the grant, and then guards the
// fresh line for FreshCycles. They are taken and sent in turn, so that no miss can starve.
module l1d_misses
  import config_pkg::*;
  import coherence_pkg::*;
  import l1d_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    output logic  room_o,
    input  miss_t allocate_i,  // Only when there is room.
    input  way_t  allocate_way_i,

    input  logic      ask_i,
    input  set_t      ask_set_i,
    output way_mask_t fresh_ways_o,

    // A request must not overtake the write-back of its own line.
    input  logic          writing_back_i,
    input  line_address_t writeback_line_i,
    output line_request_t request_o,
    input  logic          request_taken_i,
    input  logic          grant_i,
    input  miss_id_t      grant_id_i,
    output index_t        grant_index_o,

    output logic waiting_o,  // For a grant.
    output logic idle_o  // Nothing changes until the link does.
);
  localparam int IdBits = $clog2(L1dMisses);
  typedef logic [IdBits-1:0] id_t;
  typedef logic [L1dMisses-1:0] mask_t;
  typedef struct packed {
    way_t  way;
    miss_t miss;
  } register_t;
  typedef struct packed {
    id_t  id;
    logic valid;
  } filled_t;

  register_t registers_q[L1dMisses];
  mask_t unsent_q, waiting_q, fresh_q;
  id_t allocate_q, send_q;
  filled_t [FreshCycles-1:0] ageing_q;  // A delay line of grants.
  line_request_t request_q;

  id_t granted;
  assign granted = id_t'(grant_id_i);
  assign room_o = !waiting_q[allocate_q] && !fresh_q[allocate_q];
  assign request_o = request_q;
  assign grant_index_o = {set_t'(registers_q[granted].miss.line), registers_q[granted].way};
  assign waiting_o = waiting_q != '0;
  assign idle_o = (unsent_q | fresh_q) == '0;

  always_comb begin
    fresh_ways_o = '0;
    if (ask_i && fresh_q != '0) begin
      for (int id = 0; id < L1dMisses; id++) begin
        if (fresh_q[id] && set_t'(registers_q[id].miss.line) == ask_set_i) begin
          fresh_ways_o[registers_q[id].way] = 1'b1;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      unsent_q <= '0;
      waiting_q <= '0;
      fresh_q <= '0;
      allocate_q <= '0;
      send_q <= '0;
      ageing_q <= '0;
      request_q <= '0;
    end else if (allocate_i.valid || (waiting_q | fresh_q) != '0) begin
      automatic miss_t next = unsent_q != '0 ? registers_q[send_q].miss : allocate_i;

      if (allocate_i.valid) begin
        registers_q[allocate_q] <= '{allocate_way_i, allocate_i};
        unsent_q[allocate_q] <= 1'b1;
        waiting_q[allocate_q] <= 1'b1;
        allocate_q <= allocate_q + 1'b1;
      end

      if (request_taken_i) request_q.valid <= 1'b0;
      if (next.valid && (!request_q.valid || request_taken_i) &&
          !(writing_back_i && writeback_line_i == next.line)) begin
        request_q <= '{
            line: next.line,
            padding: '0,
            id: miss_id_t'(send_q),
            exclusive: next.exclusive,
            valid: 1'b1
        };
        unsent_q[send_q] <= 1'b0;
        send_q <= send_q + 1'b1;
      end

      ageing_q <= {ageing_q[FreshCycles-2:0], grant_i ? {granted, 1'b1} : filled_t'(0)};
      if (ageing_q[FreshCycles-1].valid) fresh_q[ageing_q[FreshCycles-1].id] <= 1'b0;
      if (grant_i) begin
        waiting_q[granted] <= 1'b0;
        fresh_q[granted]   <= 1'b1;
      end
    end
  end
endmodule
