// The second stage of a store: it enters the store queue, or tells the scheduler what to wait for.
// Anything out of the ordinary is left to ordered_access. A replay translates and writes nothing.
module store_pipe
  import soc_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
  import mmu_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,
    input logic      replay_i,

    input memory_op_t   op_i,
    input translation_t translation_i,
    input attempt_t     attempt_i,
    input word_t        data_i,

    output store_t store_o,
    output word_t  lanes_o,
    output mask_t  ordered_o,

    output store_t  entered_o,  // store_o a cycle later, when every load that missed it is known.
    output reply_t  reply_o,
    output result_t result_o
);
  store_t entered_q;
  reply_t reply_q;

  assign entered_o = entered_q;
  assign reply_o   = reply_q;
  assign result_o  = entered_q.valid ? '{dst: 0, rob: reply_q.rob, valid: 1} : '0;

  reply_e reply;
  always_comb begin
    store_o = '0;
    lanes_o = '0;
    ordered_o = '0;
    reply = ReplyNone;
    if (op_i.ticket.valid && survives(op_i.ticket.rob, redirect_i)) begin
      if (attempt_i.cached || replay_i) begin
        reply = ReplyThrough;
        store_o = '{
            footprint: attempt_i.footprint,
            spill: 0,
            slots: attempt_i.slots,
            stored: 1,
            cached: !replay_i,
            valid: 1
        };
        lanes_o = into_lanes(data_i, attempt_i.footprint.address[2:0]);
      end else if (translation_i.hit || translation_i.failed) begin
        reply = ReplyWhenOldest;
        ordered_o = only(6'(StoreBits'(attempt_i.slots.store)));
      end else reply = ReplyAfterRefill;
    end
  end

  always_ff @(posedge clk_i) begin
    entered_q <= rst_ni ? store_o : '0;
    reply_q   <= rst_ni ? '{op_i.ticket.rob, reply} : '0;
  end
endmodule
