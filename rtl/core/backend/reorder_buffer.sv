// Holds every instruction from dispatch to retirement. It is also the scheduler's payload memory:
// a unit reads its operation and its register numbers from here.
module reorder_buffer
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    output logic        ready_o,  // The ROB and both memory queues have room for a whole group.
    input  lane_count_t count_i,
    input  operation_t  operations_i[Width],
    input  renamed_t    renamed_i   [Width],
    input  group_t      group_i,
    input  word_t       group_pc_i,
    input  pages_t      pages_i,
    output rob_ptr_t    tail_o,
    output slots_t      slots_tail_o,
    output mask_t       new_atomics_o,  // Their store-queue entries.

    input  grant_t     grants_i    [Ports],
    output ticket_t    tickets_o   [Ports],
    output operation_t operations_o[Ports],
    output sources_t   sources_o   [Ports],
    output word_t      pcs_o       [Ports],

    input result_t    results_i [Ports],
    input logic [4:0] fp_flags_i[FpUnits],
    input word_t      branch_next_pc_i,

    input  redirect_t redirect_i,
    output logic      undoing_o,
    output mapping_t  undone_o[Width],

    input  rob_ptr_t  head_i,
    input  slots_t    slots_head_i,
    output finished_t finished_o      [Width],
    output word_t     finished_pcs_o  [Width],
    output word_t     finished_nexts_o[Width],
    output pages_t    finished_pages_o[Width]
);
  typedef logic [RobBits-1:0] index_t;

  operation_t operation_q[RobEntries];
  word_t pc_q[RobEntries];
  pages_t pages_q[RobEntries];
  tag_t src1_q[RobEntries], src2_q[RobEntries], src3_q[RobEntries], dst_q[RobEntries];
  mapping_t mapping_q[RobEntries];
  slots_t slots_q[RobEntries];
  word_t branch_next_pc_q[RobEntries];
  logic [4:0] fp_flags_q[RobEntries];
  logic [RobEntries-1:0] done_q;

  rob_ptr_t tail_q;
  rob_ptr_t renamed_end_q;  // Beyond the tail while squashed entries still hold their mappings.
  slots_t slots_tail_q;

  assign tail_o = tail_q;
  assign slots_tail_o = slots_tail_q;

  rob_ptr_t squashed;
  assign squashed = renamed_end_q - (redirect_i.valid ? redirect_i.first : tail_q);
  assign undoing_o = squashed != 0;
  assign ready_o = !undoing_o && !redirect_i.valid
      && rob_ptr_t'(tail_q - head_i) <= rob_ptr_t'(RobEntries - Width)
      && load_ptr_t'(slots_tail_q.load - slots_head_i.load) <= load_ptr_t'(LoadQueueEntries - Width)
      && store_ptr_t'(slots_tail_q.store - slots_head_i.store)
          <= store_ptr_t'(StoreQueueEntries - Width);

  always_comb begin
    for (int k = 0; k < Width; k++) begin
      undone_o[k] = '0;
      if (squashed > rob_ptr_t'(k)) undone_o[k] = mapping_q[index_t'(renamed_end_q)-index_t'(k+1)];
    end
  end

  slots_t slots[Width], slots_after;
  always_comb begin
    automatic load_ptr_t load = slots_tail_q.load;
    automatic store_ptr_t store = slots_tail_q.store;
    new_atomics_o = '0;
    for (int lane = 0; lane < Width; lane++) begin
      slots[lane] = '{load, store};
      if (count_i > lane_count_t'(lane)) begin
        if (operations_i[lane].unit == UnitAtomic) new_atomics_o |= only(6'(StoreBits'(store)));
        load += load_ptr_t'(reads_memory(operations_i[lane].unit));
        store += store_ptr_t'(writes_memory(operations_i[lane].unit));
      end
    end
    slots_after = '{load, store};
  end

  always_comb begin
    for (int port = 0; port < Ports; port++) begin
      tickets_o[port] = '0;
      operations_o[port] = '0;
      sources_o[port] = '0;
      pcs_o[port] = '0;
      if (grants_i[port].valid) begin
        automatic index_t at = index_t'(grants_i[port].rob);
        automatic grant_t grant = grants_i[port];
        tickets_o[port] = '{slots_q[at], dst_q[at], grant.again, grant.oldest, grant.rob, 1};
        operations_o[port] = operation_q[at];
        sources_o[port] = '{src1_q[at], src2_q[at], port == FpMultiplyPort ? src3_q[at] : '0};
        if (port <= BranchPort) pcs_o[port] = pc_q[at];
      end
    end
  end

  always_comb begin
    automatic logic done = 1;
    for (int lane = 0; lane < Width; lane++) begin
      automatic index_t at = index_t'(head_i) + index_t'(lane);
      finished_o[lane] = '0;
      finished_pcs_o[lane] = '0;
      finished_nexts_o[lane] = '0;
      finished_pages_o[lane] = '0;
      done &= rob_ptr_t'(tail_q - head_i) > rob_ptr_t'(lane) && done_q[at];
      // An instruction that traps is never done, yet its pages go into the record.
      if (lane == 0 || done) finished_pages_o[lane] = pages_q[at];
      if (done) begin
        automatic operation_t operation = operation_q[at];
        finished_o[lane] = '{
            dst: dst_q[at],
            mapping: mapping_q[at],
            fp_flags: fp_flags_q[at] & {5{operation.unit >= UnitFpAdd}},
            owns_branch: operation.owns_branch,
            op: operation.op,
            unit: operation.unit,
            size: operation.funct3[1:0],
            done: 1
        };
        finished_pcs_o[lane] = pc_q[at];
        finished_nexts_o[lane] = operation.unit == UnitBranch || operation.unit == UnitSystem
            ? branch_next_pc_q[at] : pc_after(pc_q[at], operation.compressed);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    for (int port = 0; port < Ports; port++) begin
      if (results_i[port].valid) begin
        automatic index_t at = index_t'(results_i[port].rob);
        done_q[at] <= 1;
        if (port == BranchPort) branch_next_pc_q[at] <= branch_next_pc_i;
      end
    end
    for (int unit = 0; unit < FpUnits; unit++) begin
      if (results_i[FpAddPort+unit].valid)
        fp_flags_q[index_t'(results_i[FpAddPort+unit].rob)] <= fp_flags_i[unit];
    end

    for (int lane = 0; lane < Width; lane++) begin
      if (count_i > lane_count_t'(lane)) begin
        automatic index_t at = index_t'(tail_q) + index_t'(lane);
        operation_q[at] <= operations_i[lane];
        pc_q[at] <= group_pc_i + 64'({group_i.offsets[lane], 1'b0});
        pages_q[at] <= lane == 0 ? pages_i : '{default: pages_i.last};
        src1_q[at] <= renamed_i[lane].sources.src1;
        src2_q[at] <= renamed_i[lane].sources.src2;
        src3_q[at] <= renamed_i[lane].sources.src3;
        dst_q[at] <= renamed_i[lane].dst;
        mapping_q[at] <= renamed_i[lane].mapping;
        slots_q[at] <= slots[lane];
        done_q[at] <= 0;
      end
    end

    tail_q <= redirect_i.valid ? redirect_i.first : tail_q + rob_ptr_t'(count_i);
    slots_tail_q <= redirect_i.valid ? redirect_i.slots : slots_after;
    renamed_end_q <= renamed_end_q + rob_ptr_t'(count_i)
        - (squashed < rob_ptr_t'(Width) ? squashed : rob_ptr_t'(Width));
    if (!rst_ni) begin
      tail_q <= '0;
      renamed_end_q <= '0;
      slots_tail_q <= '0;
    end
  end
endmodule
