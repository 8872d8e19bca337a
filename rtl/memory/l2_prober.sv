// Sends the probes that transactions order, one at a time to each tile, and collects the replies.
// An ignored tile counts as having replied, so a wedged one cannot hold up a rollback.
module l2_prober
  import config_pkg::*;
  import arbiter_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic         order_valid_i,
    input  probe_order_t order_i,
    input  job_t         job_i,
    input  core_mask_t   ignored_i,
    output slot_mask_t   probing_o,

    output probe_t       probe_o            [Cores],
    input  probe_reply_t reply_i            [Cores],
    output logic [31:0]  instruction_count_o[Cores]
);
  typedef struct packed {
    line_address_t line;
    tile_t requester;
    logic from_tile;
    logic invalidate;
  } order_t;

  order_t orders_q[L2Transactions];
  slot_mask_t probing_q, wanted_q[Cores];
  slot_t current_q[Cores];
  probe_t probe_q[Cores];
  logic [31:0] instruction_count_q[Cores];

  always_ff @(posedge clk_i) begin
    if (!rst_ni || order_valid_i || probing_q != '0) begin
      automatic slot_mask_t probing = '0;
      if (order_valid_i) begin
        orders_q[job_i.slot] <=
            '{order_i.line, job_i.tile, job_i.op >= OpFetch, order_i.invalidate};
      end
      for (int tile = 0; tile < Cores; tile++) begin
        automatic slot_mask_t wanted = wanted_q[tile];
        automatic slot_t slot = current_q[tile];
        automatic probe_t probe = probe_q[tile];
        if (probe.valid && reply_i[tile].valid) begin
          wanted[slot] = 1'b0;
          probe.valid  = 1'b0;
          if (orders_q[slot].from_tile) begin
            instruction_count_q[orders_q[slot].requester] <= 32'(reply_i[tile].instruction_count);
          end
        end
        if (!probe.valid && wanted != '0) begin
          slot  = slot_t'(next_from(requests_t'(wanted), 6'(slot) + 1'b1));
          probe = '{orders_q[slot].line, '0, orders_q[slot].invalidate, 1'b1};
        end
        if (order_valid_i && order_i.tiles[tile]) wanted[job_i.slot] = 1'b1;
        if (!rst_ni || ignored_i[tile]) {wanted, slot, probe} = '0;
        wanted_q[tile] <= wanted;
        current_q[tile] <= slot;
        probe_q[tile] <= probe;
        probing |= wanted;
      end
      probing_q <= probing;
    end
  end

  assign probing_o = probing_q;
  assign probe_o = probe_q;
  assign instruction_count_o = instruction_count_q;

  logic unused;
  assign unused = ^{job_i.line, job_i.part, job_i.way, job_i.installs};
endmodule
