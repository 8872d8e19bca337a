// The fetch and decode stages. Fetch translates, reads the cache and predicts in one cycle.
module frontend
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import encoding_pkg::*;
  import mmu_pkg::*;
(
    input logic   clk_i,
    input logic   rst_ni,
    input clear_t clear_i,
    input logic   enable_i,

    output lookup_t        lookup_o,
    input  translation_t   translation_i,
    output cache_request_t request_o,
    input  logic           hit_i,
    input  word_t          low_i,
    input  word_t          high_i,

    input logic       fp_enabled_i,
    input logic [2:0] rounding_i,

    // The decoded group, which stays until dispatch_i takes it.
    output lane_count_t count_o,
    output operation_t  operations_o[Width],
    output operands_t   operands_o  [Width],
    output group_t      group_o,
    output word_t       group_pc_o,
    output pages_t      pages_o,
    input  logic        dispatch_i,

    input  redirect_t   redirect_i,
    input  word_t       redirect_pc_i,
    input  resolution_t resolution_i,
    input  word_t       resolved_target_i,
    input  branch_ptr_t branch_head_i,
    input  branch_ptr_t checked_branch_i,
    output word_t       checked_target_o
);
  word_t pc_q;  // With a carry, this is the start of the line that completes it.
  logic faulted_q, carried_q;
  logic [15:0] carry_q;
  group_t fetched_q, decoded_q;
  word_t fetched_pc_q, decoded_pc_q;
  pages_t fetched_pages_q, decoded_pages_q;

  assign count_o = decoded_q.count;
  assign group_o = decoded_q;
  assign group_pc_o = decoded_pc_q;
  assign pages_o = decoded_pages_q;

  logic decodes, fetches, aligns, branches_full;
  assign decodes = decoded_q.count == 0 || dispatch_i;
  assign fetches = enable_i && !redirect_i.valid && !faulted_q && !branches_full
      && (fetched_q.count == 0 || decodes);
  assign lookup_o = '{valid: fetches, oldest: 1, access: AccessFetch, page: pc_q[63:12]};
  assign request_o = '{
          valid: translation_i.hit,
          address: {translation_i.page, pc_q[11:0]},
          default: '0
      };
  assign aligns = request_o.valid && hit_i;

  instruction_t instructions[Width], last;
  logic [Width-1:0][3:0] offsets;
  lane_count_t count;
  logic [3:0] halfwords;
  logic ends_in_branch, carries;
  logic [15:0] carry;

  aligner aligner (
      .valid_i(aligns),
      .offset_i(pc_q[5:1]),
      .low_i,
      .high_i,
      .carried_i(carried_q),
      .carry_i(carry_q),
      .instructions_o(instructions),
      .offsets_o(offsets),
      .count_o(count),
      .halfwords_o(halfwords),
      .ends_in_branch_o(ends_in_branch),
      .last_o(last),
      .carries_o(carries),
      .carry_o(carry)
  );

  word_t group_pc, next_pc, target;
  flow_t flow;
  logic taken;
  branch_ptr_t branch_tail;
  assign group_pc = pc_q - 64'({carried_q, 1'b0});
  assign next_pc  = group_pc + 64'({halfwords, 1'b0});
  always_comb begin
    flow = '0;
    if (ends_in_branch) flow = flow_of(last);
  end

  branch_predictor predictor (
      .clk_i,
      .rst_ni,
      .clear_i,
      .predict_i(ends_in_branch),
      .address_i(pc_q[16:1]),
      .flow_i(flow),
      .pc_i(next_pc - (is_compressed(last) ? 2 : 4)),
      .next_pc_i(next_pc),
      .taken_o(taken),
      .target_o(target),
      .tail_o(branch_tail),
      .full_o(branches_full),
      .head_i(branch_head_i),
      .checked_i(checked_branch_i),
      .checked_target_o,
      .resolution_i,
      .resolved_target_i,
      .redirect_i
  );

  for (genvar lane = 0; lane < Width; lane++) begin : lanes
    decoder #(
        .Lane(lane)
    ) decoder (
        .clk_i,
        .load_i(aligns),
        .instruction_i(instructions[lane]),
        .decode_i(decodes),
        .group_i(fetched_q),
        .fp_enabled_i,
        .rounding_i,
        .operation_o(operations_o[lane]),
        .operands_o(operands_o[lane])
    );
  end

  always_ff @(posedge clk_i) begin
    if (decodes) begin
      decoded_q <= fetched_q;
      decoded_pc_q <= fetched_pc_q;
      decoded_pages_q <= fetched_pages_q;
      fetched_q <= '0;
    end
    if (aligns || translation_i.failed) begin
      fetched_q <= '{
          offsets: offsets,
          branch: branch_tail,
          owns_branch: ends_in_branch,
          predicted_taken: taken,
          page_fault: translation_i.failed && !translation_i.access_fault,
          access_fault: translation_i.failed && translation_i.access_fault,
          straddles: carried_q,
          count: aligns ? count : 1
      };
      fetched_pc_q <= group_pc;
      fetched_pages_q <= '{
          last: translation_i.page,
          first: carried_q ? fetched_pages_q.last : translation_i.page
      };
      faulted_q <= !aligns;
      carried_q <= carries;
      carry_q <= carry;
      pc_q <= taken ? target : next_pc + 64'({carries, 1'b0});
    end
    if (redirect_i.valid || !rst_ni) begin
      pc_q <= redirect_pc_i;
      faulted_q <= 0;
      carried_q <= 0;
      fetched_q <= '0;
      decoded_q <= '0;
    end
  end
endmodule
