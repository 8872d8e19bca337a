// Retires finished instructions in order, and decides everything that happens between two
// instructions: traps, interrupts, refetches, sleeping and halting.
module retire_unit
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  core_control_t control_i,
    input  replay_feed_t  feed_i,
    input  logic          wants_input_i,
    input  logic          settled_i,  // The tables are cleared and the RAT is unwound.
    output logic          running_o,
    output logic          halted_o,
    output logic          asleep_o,

    input  finished_t        finished_i[Width],
    input  word_t            next_pcs_i[Width],
    input  logic [Width-1:0] stale_loads_i,
    input  logic             store_ready_i,
    output lane_count_t      count_o,
    output logic             store_retires_o,

    // The oldest instruction is under way once the scheduler has issued it as such.
    input  logic oldest_issued_i,
    output logic oldest_may_start_o,
    output logic oldest_started_o,

    input  exception_t exception_i,
    input  word_t      exception_value_i,
    input  exception_t interrupt_i,
    input  logic       wakes_i,
    output exception_t trap_o,
    output word_t      trap_value_o,
    input  word_t      handler_i,

    output word_t pc_o,  // Of the next instruction to retire.
    input  logic  write_pc_i,
    input  word_t written_pc_i,

    output rob_ptr_t    head_o,
    output slots_t      slots_head_o,
    output branch_ptr_t branch_head_o,
    output mapping_t    retired_o[Width],
    output progress_t   progress_o,
    output logic        store_retired_o,
    output logic        load_refetched_o,
    output logic        interrupted_o,  // By a trap or a halt.
    output redirect_t   flush_o
);
  typedef enum logic [1:0] {Halted, Running, Asleep} state_e;

  state_e state_q;
  word_t pc_q, exception_value_q;
  exception_t exception_q;
  rob_ptr_t head_q;
  slots_t slots_head_q;
  branch_ptr_t branch_head_q;
  mapping_t retired_q[Width];
  progress_t progress_q;
  logic started_q, flush_q, store_retired_q, load_refetched_q, interrupted_q;

  assign running_o = state_q == Running;
  assign halted_o = state_q == Halted && settled_i && !flush_q;
  assign asleep_o = state_q == Asleep && !wakes_i;
  assign pc_o = pc_q;
  assign head_o = head_q;
  assign slots_head_o = slots_head_q;
  assign branch_head_o = branch_head_q;
  assign retired_o = retired_q;
  assign progress_o = progress_q;
  assign store_retired_o = store_retired_q;
  assign load_refetched_o = load_refetched_q;
  assign interrupted_o = interrupted_q;
  assign flush_o = '{slots: slots_head_q, branch: branch_head_q, first: head_q, valid: flush_q,
                     default: '0};
  assign oldest_started_o = started_q || oldest_issued_i;

  logic halts, refetches, stale, proceeds;
  always_comb begin
    trap_o = '0;
    trap_value_o = '0;
    {halts, refetches, stale, proceeds} = '0;
    if (state_q == Running && !flush_q) begin
      if (control_i.halt && (!oldest_started_o || wants_input_i)) halts = 1;
      else if (control_i.replay && feed_i.refetch && !oldest_started_o) refetches = 1;
      else if (control_i.hold) proceeds = 0;
      else if (exception_q.valid) {trap_o, trap_value_o} = {exception_q, exception_value_q};
      else if (control_i.replay && feed_i.trap && !oldest_started_o)
        {trap_o, trap_value_o} = {feed_i.cause, 1'b1, feed_i.value};
      else if (!control_i.replay && interrupt_i.valid && !oldest_started_o) trap_o = interrupt_i;
      else if (finished_i[0].done && reads_memory(finished_i[0].unit) && stale_loads_i[0]) stale = 1;
      else proceeds = 1;
    end
    oldest_may_start_o = proceeds || oldest_started_o && !halts;
  end

  lane_count_t loads;
  always_comb begin
    automatic logic open = proceeds;
    count_o = 0;
    loads = 0;
    store_retires_o = 0;
    for (int lane = 0; lane < Width; lane++) begin
      open &= finished_i[lane].done;
      if (open) begin
        automatic logic reads = reads_memory(finished_i[lane].unit);
        automatic logic writes = writes_memory(finished_i[lane].unit);
        open = !(reads & stale_loads_i[$clog2(Width)'(loads)]
            | writes & (store_retires_o | !store_ready_i));
        count_o += lane_count_t'(open);
        loads += lane_count_t'(open && reads);
        store_retires_o |= open & writes;
        open &= !control_i.narrow;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    automatic logic flush = trap_o.valid || halts || refetches || stale;
    automatic branch_ptr_t branch_head = branch_head_q;
    automatic logic [4:0] fp_flags = '0;
    automatic logic writes_fp = 0;

    for (int lane = 0; lane < Width; lane++) begin
      retired_q[lane] <= '0;
      if (count_o > lane_count_t'(lane)) begin
        retired_q[lane] <= finished_i[lane].mapping;
        pc_q <= next_pcs_i[lane];
        branch_head += branch_ptr_t'(finished_i[lane].owns_branch);
        fp_flags |= finished_i[lane].fp_flags;
        writes_fp |= finished_i[lane].mapping.rd[5];
      end
    end
    head_q <= head_q + rob_ptr_t'(count_o);
    slots_head_q <= '{
        slots_head_q.load + load_ptr_t'(loads), slots_head_q.store + store_ptr_t'(store_retires_o)
    };
    branch_head_q <= branch_head;
    progress_q <= '{fp_flags, writes_fp || fp_flags != 0, count_o};
    store_retired_q <= store_retires_o;
    load_refetched_q <= stale;
    interrupted_q <= trap_o.valid || halts;

    if (exception_i.valid) begin
      exception_q <= exception_i;
      exception_value_q <= exception_value_i;
    end
    if (trap_o.valid) pc_q <= handler_i;
    if (write_pc_i) pc_q <= written_pc_i;

    unique case (state_q)
      Running:
      if (halts) state_q <= Halted;
      else if (count_o != 0 && finished_i[0].unit == UnitSystem && finished_i[0].op == SystemWait
          && !control_i.replay) begin
        state_q <= Asleep;
        flush = 1;
      end
      Asleep:
      if (control_i.halt || wakes_i) begin
        state_q <= control_i.halt ? Halted : Running;
        interrupted_q <= control_i.halt;
      end
      default:
      if (!control_i.halt && settled_i) begin
        state_q <= Running;
        flush = 1;
      end
    endcase

    flush_q   <= flush;
    started_q <= oldest_started_o && count_o == 0 && !flush && !flush_q;
    if (flush || flush_q) exception_q <= '0;

    if (!rst_ni) begin
      state_q <= Halted;
      pc_q <= 64'(DramBase);
      {head_q, slots_head_q, branch_head_q} <= '0;
      {exception_q, progress_q, started_q, flush_q, load_refetched_q} <= '0;
      retired_q <= '{default: '0};
    end
  end
endmodule
