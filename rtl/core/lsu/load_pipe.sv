// The second stage of a load: it takes its data from the cache or an older store, or tells the
// scheduler what to wait for. Anything out of the ordinary is left to ordered_access.
module load_pipe
  import soc_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input memory_op_t   op_i,
    input translation_t translation_i,
    input attempt_t     attempt_i,
    input logic         port_lost_i,  // The page walker has the cache's port.
    input logic         hit_i,
    input word_t        lanes_i,
    input dependence_t  dependence_i,
    input word_t        forwarded_i,

    output reply_t  reply_o,
    output result_t result_o,
    output word_t   value_o
);
  reply_t reply_q;
  result_t owner_q;
  word_t value_q;

  assign reply_o  = reply_q;
  assign result_o = owner_q;
  assign value_o  = value_q;

  always_ff @(posedge clk_i) begin
    reply_q <= '0;
    owner_q <= '0;
    if (op_i.ticket.valid && !op_i.ticket.oldest && rst_ni
        && survives(op_i.ticket.rob, redirect_i)) begin
      automatic reply_e reply;
      if (!attempt_i.cached)
        reply = translation_i.hit || translation_i.failed ? ReplyWhenOldest : ReplyAfterRefill;
      else if (dependence_i.must_wait) reply = ReplyAfterStore;
      else if (dependence_i.forwards || hit_i && !port_lost_i) begin
        reply = ReplyThrough;
        owner_q <= '{op_i.ticket.dst, op_i.ticket.rob, 1};
        value_q <= out_of_lanes(
            dependence_i.forwards ? forwarded_i : lanes_i,
            attempt_i.footprint.address[2:0],
            op_i.funct3,
            op_i.narrow
        );
      end else reply = port_lost_i ? ReplyAgain : ReplyAfterRefill;
      reply_q <= '{op_i.ticket.rob, reply};
    end
  end
endmodule
