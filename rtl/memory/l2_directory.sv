// The L2's second stage: tags and the MESI directory. It decides each job's next step, and passes
// on those that need the data array. The directory is updated when probes are ordered, and the
// set's lock covers the time until they are answered. It may name tiles that dropped a clean line.
module l2_directory
  import config_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic rolling_back_i,  // Empties the directory and drops what tiles and DMA asked for.

    input  job_t         job_i,
    output step_e        step_o,
    output probe_order_t probe_o,  // Under StepProbe.
    output index_t       index_o,
    output job_t         access_o  // In the next cycle. OpOwn grants an exclusive line.
);
  typedef struct packed {
    tag_t tag;
    logic valid;
  } way_tag_t;
  typedef struct packed {
    way_mask_t used;  // Not-recently-used replacement. An empty way is never used.
    way_mask_t dirty;
    way_tag_t [L2Ways-1:0] ways;
  } tags_t;
  typedef struct packed {
    logic exclusive;  // Its one holder may have written it.
    core_mask_t tiles;
  } holders_t;

  tags_t tags, new_tags;
  holders_t [L2Ways-1:0] holders, new_holders;
  job_t access, access_q;
  way_tag_t wanted;
  logic looks_up;
  assign wanted = '{tag_t'(job_i.line >> $bits(set_t)), 1'b1};
  assign looks_up = job_i.op > OpRom;

  always_comb begin
    way_mask_t way_bit;
    core_mask_t self, others;
    logic hit, overwrites, takes_line;
    way_t way;
    {way_bit, self, others, hit, overwrites, takes_line, way} = '0;
    step_o = StepNone;
    probe_o = '0;
    access = job_i;
    new_tags = tags;
    new_holders = holders;

    if (looks_up) begin
      for (int w = L2Ways - 1; w >= 0; w--) if (!tags.used[w]) way = way_t'(w);
      for (int w = 0; w < L2Ways; w++) begin
        if (tags.ways[w] == wanted) {hit, way} = {1'b1, way_t'(w)};
      end
      way_bit = way_mask_t'(1) << way;
      if (hit && job_i.op >= OpShare) self = core_mask_t'(1) << job_i.tile;
      others = holders[way].tiles & ~self;
      takes_line = !hit || job_i.op inside {OpOwn, OpDmaWrite};
      overwrites = job_i.op inside {OpFill, OpRestore} || job_i.op == OpLogWrite && job_i.part == 0;
      access.way = way;
      if (!hit) access.line = {tags.ways[way].tag, set_t'(job_i.line)};

      if (job_i.op == OpWriteback) begin
        if (hit && !rolling_back_i) new_tags.dirty |= way_bit;
        else access.op = OpNone;
      end else if (job_i.op >= OpDmaRead && rolling_back_i) begin
        step_o = StepDone;
        access.op = OpNone;
      end else if (others != '0 && (takes_line || holders[way].exclusive)) begin
        step_o = StepProbe;
        access.op = OpNone;
        probe_o = '{line: access.line, invalidate: takes_line, tiles: others};
        new_holders[way] = '{1'b0, takes_line ? holders[way].tiles & self : holders[way].tiles};
      end else if (!hit && tags.dirty[way]) begin
        step_o = StepEvict;
        access.op = OpEvict;
        new_tags.dirty &= ~way_bit;
      end else if (!hit && !overwrites) begin
        step_o = StepRead;
        access.op = OpNone;
      end else begin
        step_o = job_i.op == OpFill ? StepAgain : StepDone;
        access.line = job_i.line;
        access.installs = !hit;
        new_tags.ways[way] = wanted;
        new_tags.used = &(tags.used | way_bit) ? way_bit : tags.used | way_bit;
        if (job_i.op inside {OpRestore, OpLogWrite, OpDmaWrite}) new_tags.dirty |= way_bit;
        if (self != '0) begin
          new_holders[way] = '{exclusive: others == '0, tiles: others | self};
          if (others == '0) access.op = OpOwn;
        end
      end
    end
  end

  flash_table #(
      .Entries(Sets),
      .Bits($bits(tags))
  ) tag_table (
      .clk_i,
      .clear_i(!rst_ni),
      .valid_i(looks_up),
      .index_i(set_t'(job_i.line)),
      .value_o(tags),
      .write_i(looks_up),
      .value_i(new_tags)
  );

  flash_table #(
      .Entries(Sets),
      .Bits($bits(holders))
  ) holder_table (
      .clk_i,
      .clear_i(!rst_ni || rolling_back_i),
      .valid_i(looks_up),
      .index_i(set_t'(job_i.line)),
      .value_o(holders),
      .write_i(looks_up),
      .value_i(new_holders)
  );

  always_ff @(posedge clk_i) access_q <= rst_ni ? access : '0;
  assign index_o = {set_t'(job_i.line), access.way};
  assign access_o = access_q;
endmodule
