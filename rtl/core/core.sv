// An out-of-order RV64GC core. This file only wires the stages together:
//   fetch, decode, rename and dispatch, issue, execute (two stages for memory), write back, retire.
module core
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
  import mmu_pkg::*;
  import csr_pkg::*;
(
    input logic        clk_i,
    input logic        rst_ni,
    input logic [7:0]  hart_id_i,
    input word_t       time_i,
    input interrupts_t interrupts_i,

    input  core_control_t control_i,
    input  replay_feed_t  feed_i,
    output core_status_t  status_o,
    output logic          idle_o,
    output lane_count_t   retired_count_o,
    output retired_t      retired_o[Width],

    input  state_access_t state_i,
    input  word_t         state_value_i,
    output word_t         state_value_o,  // The word that was read or written a cycle ago.

    output cache_request_t fetch_request_o,
    output logic           fetch_flush_o,
    input  logic           fetch_hit_i,
    input  word_t          fetch_low_i,
    input  word_t          fetch_high_i,

    output cache_request_t load_o     [LoadUnits],
    input  logic           load_hit_i [LoadUnits],
    input  word_t          load_data_i[LoadUnits],
    output cache_request_t prefetch_o,
    output cache_request_t store_o,
    input  logic           store_hit_i,
    output logic           store_write_o,
    output logic [7:0]     store_bytes_o,
    output word_t          store_data_o,
    input  lost_line_t     lost_i,
    input  logic           filled_i,

    output io_request_t io_request_o,
    output word_t       io_write_data_o,
    input  logic        io_done_i,
    input  word_t       io_read_data_i
);
  clear_t clear;
  redirect_t redirect, flush, branch_redirect;
  resolution_t resolution;
  word_t pc, branch_next_pc, predicted_target;
  logic running, undoing;

  // Queue pointers.
  rob_ptr_t head, tail;
  slots_t slots_head, slots_tail;
  branch_ptr_t branch_head;

  // The group that is being dispatched.
  lane_count_t decoded, dispatched;
  operation_t decoded_operations[Width];
  operands_t decoded_operands[Width];
  renamed_t renamed[Width];
  group_t group;
  word_t group_pc;
  pages_t group_pages;
  mask_t new_atomics;
  logic rename_ready, rob_ready, scheduler_ready;

  // By issue port.
  grant_t grants[Ports];
  ticket_t tickets[Ports];
  operation_t operations[Ports];
  sources_t sources[Ports];
  word_t pcs[Ports], first[Ports], second[Ports], third, values[StorePort];
  result_t results[Ports];
  tag_t woken[StorePort];
  logic [Ports-1:0] busy;
  logic [4:0] fp_flags[FpUnits];
  reply_t replies[MemoryUnits+1];

  // The oldest instructions.
  finished_t finished[Width];
  word_t finished_pcs[Width], finished_nexts[Width], finished_values[Width];
  pages_t finished_pages[Width], ordered_pages;
  word_t load_addresses[Width], load_values[Width], store_address;
  ppn_t load_pages[Width], store_page;
  logic [Width-1:0] stale_loads;
  lane_count_t retiring;
  mapping_t undone[Width], retired[Width];
  progress_t progress;
  logic store_ready, store_retires, store_retired, store_known, stored, load_refetched;
  logic oldest_may_start, oldest_started, interrupted;

  // Privileged state.
  mode_e mode;
  status_t status;
  logic [2:0] rounding;
  satp_t satp;
  pmp_configs_t pmp_configs;
  pmp_address_t pmp_addresses[PmpEntries];
  exception_t memory_exception, system_exception, interrupt_request, trap;
  word_t memory_trap_value, system_trap_value, trap_value, handler;
  logic wakes, memory_wants_input, system_wants_input;

  lookup_t fetch_lookup, data_lookups[MemoryUnits];
  translation_t fetch_translation, data_translations[MemoryUnits];
  cache_request_t walker_request;
  logic flush_translations, tlb_refilled, mmu_busy;

  tag_t state_tag;
  word_t state_register, csr_value, state_value_q;
  logic restores, is_register;

  assign redirect = flush.valid ? flush : branch_redirect;
  assign dispatched = rename_ready && rob_ready && scheduler_ready ? decoded : 0;
  assign status_o.wants_input = memory_wants_input || system_wants_input;

  assign restores = state_i.valid && state_i.write;
  assign is_register = state_i.index != StatePc && state_i.index < StateMode;
  assign state_value_o = state_value_q;
  always_ff @(posedge clk_i) begin
    if (state_i.valid) begin
      if (state_i.write) state_value_q <= state_value_i;
      else if (is_register) state_value_q <= state_register;
      else if (state_i.index == StatePc) state_value_q <= pc;
      else state_value_q <= state_i.index == StateMode ? 64'(mode) : csr_value;
    end
  end

  housekeeping housekeeping (
      .clk_i,
      .rst_ni,
      .clear_o(clear),
      .stopped_i((control_i.halt ? status_o.halted : status_o.asleep) && !undoing && !mmu_busy
                 && !state_i.valid),
      .idle_o
  );

  frontend frontend (
      .clk_i,
      .rst_ni,
      .clear_i(clear),
      .enable_i(running),
      .lookup_o(fetch_lookup),
      .translation_i(fetch_translation),
      .request_o(fetch_request_o),
      .hit_i(fetch_hit_i),
      .low_i(fetch_low_i),
      .high_i(fetch_high_i),
      .fp_enabled_i(status.fs != 0),
      .rounding_i(rounding),
      .count_o(decoded),
      .operations_o(decoded_operations),
      .operands_o(decoded_operands),
      .group_o(group),
      .group_pc_o(group_pc),
      .pages_o(group_pages),
      .dispatch_i(dispatched != 0),
      .redirect_i(redirect),
      .redirect_pc_i(flush.valid ? pc : branch_next_pc),
      .resolution_i(resolution),
      .resolved_target_i(branch_next_pc),
      .branch_head_i(branch_head),
      .checked_branch_i(operations[BranchPort].branch),
      .checked_target_o(predicted_target)
  );

  rename_unit rename (
      .clk_i,
      .clear_i(clear),
      .ready_o(rename_ready),
      .count_i(dispatched),
      .operands_i(decoded_operands),
      .renamed_o(renamed),
      .undoing_i(undoing),
      .undone_i(undone),
      .retired_i(retired),
      .state_register_i(logical_t'(state_i.index)),
      .state_tag_o(state_tag)
  );

  reorder_buffer rob (
      .clk_i,
      .rst_ni,
      .ready_o(rob_ready),
      .count_i(dispatched),
      .operations_i(decoded_operations),
      .renamed_i(renamed),
      .group_i(group),
      .group_pc_i(group_pc),
      .pages_i(group_pages),
      .tail_o(tail),
      .slots_tail_o(slots_tail),
      .new_atomics_o(new_atomics),
      .grants_i(grants),
      .tickets_o(tickets),
      .operations_o(operations),
      .sources_o(sources),
      .pcs_o(pcs),
      .results_i(results),
      .fp_flags_i(fp_flags),
      .branch_next_pc_i(branch_next_pc),
      .redirect_i(redirect),
      .undoing_o(undoing),
      .undone_o(undone),
      .head_i(head),
      .slots_head_i(slots_head),
      .finished_o(finished),
      .finished_pcs_o(finished_pcs),
      .finished_nexts_o(finished_nexts),
      .finished_pages_o(finished_pages)
  );

  scheduler scheduler (
      .clk_i,
      .rst_ni,
      .replay_i(control_i.replay),
      .ready_o(scheduler_ready),
      .count_i(dispatched),
      .operations_i(decoded_operations),
      .renamed_i(renamed),
      .tail_i(tail),
      .head_i(head),
      .woken_i(woken),
      .busy_i(busy),
      .oldest_may_start_i(oldest_may_start),
      .grants_o(grants),
      .replies_i(replies),
      .refilled_i(filled_i || tlb_refilled),
      .store_moved_i(store_known || store_retired),
      .redirect_i(redirect)
  );

  register_file regfile (
      .clk_i,
      .clear_i(clear),
      .tickets_i(tickets),
      .sources_i(sources),
      .first_o(first),
      .second_o(second),
      .third_o(third),
      .results_i(results),
      .values_i(values),
      .observe_i(control_i.observe),
      .finished_i(finished),
      .finished_values_o(finished_values),
      .state_tag_i(state_tag),
      .state_write_i(restores && is_register),
      .state_value_i,
      .state_value_o(state_register)
  );

  for (genvar port = AluPort; port < LoadPort; port++) begin : alus
    alu alu (
        .clk_i,
        .rst_ni,
        .redirect_i(redirect),
        .ticket_i(tickets[port]),
        .operation_i(operations[port]),
        .pc_i(pcs[port]),
        .first_i(first[port]),
        .second_i(second[port]),
        .busy_o(busy[port]),
        .woken_o(woken[port]),
        .result_o(results[port]),
        .value_o(values[port])
    );
  end
  for (genvar port = LoadPort; port < Ports; port++) begin : others
    if (port < StorePort) begin : wakes_on_result
      assign woken[port] = results[port].dst;
    end
    if (port != DividePort && port != FpDividePort) begin : pipelined
      assign busy[port] = 0;
    end
  end

  divider divider (
      .clk_i,
      .rst_ni,
      .redirect_i(redirect),
      .ticket_i(tickets[DividePort]),
      .operation_i(operations[DividePort]),
      .first_i(first[DividePort]),
      .second_i(second[DividePort]),
      .busy_o(busy[DividePort]),
      .result_o(results[DividePort]),
      .value_o(values[DividePort])
  );

  result_t fp_results[FpUnits];
  word_t fp_values[FpUnits];
  fp_cluster fp (
      .clk_i,
      .rst_ni,
      .redirect_i(redirect),
      .tickets_i(tickets),
      .operations_i(operations),
      .first_i(first),
      .second_i(second),
      .third_i(third),
      .divider_busy_o(busy[FpDividePort]),
      .results_o(fp_results),
      .values_o(fp_values),
      .flags_o(fp_flags)
  );
  for (genvar unit = 0; unit < FpUnits; unit++) begin : fp_ports
    assign results[FpAddPort+unit] = fp_results[unit];
    assign values[FpAddPort+unit]  = fp_values[unit];
  end

  logic system_fails, system_refetches, system_returns, returned, csr_had_input;
  word_t system_value;
  branch_unit branch (
      .clk_i,
      .rst_ni,
      .redirect_i(redirect),
      .ticket_i(tickets[BranchPort]),
      .operation_i(operations[BranchPort]),
      .pc_i(pcs[BranchPort]),
      .first_i(first[BranchPort]),
      .second_i(second[BranchPort]),
      .predicted_target_i(predicted_target),
      .system_fails_i(system_fails),
      .system_refetches_i(system_refetches),
      .system_returns_i(system_returns),
      .system_value_i(system_value),
      .result_o(results[BranchPort]),
      .value_o(values[BranchPort]),
      .next_pc_o(branch_next_pc),
      .resolution_o(resolution),
      .redirect_o(branch_redirect)
  );

  csr_access_t csr_access;
  word_t csr_written, csr_input, software_pending, mepc, sepc;
  logic csr_permitted, csr_write, mret, sret;
  system_unit system (
      .clk_i,
      .rst_ni,
      .redirect_i(redirect),
      .ticket_i(tickets[BranchPort]),
      .operation_i(operations[BranchPort]),
      .pc_i(pcs[BranchPort]),
      .operand_i(first[BranchPort]),
      .fails_o(system_fails),
      .refetches_o(system_refetches),
      .returns_o(system_returns),
      .value_o(system_value),
      .reply_o(replies[MemoryUnits]),
      .exception_o(system_exception),
      .trap_value_o(system_trap_value),
      .flush_translations_o(flush_translations),
      .flush_instructions_o(fetch_flush_o),
      .returned_o(returned),
      .had_input_o(csr_had_input),
      .input_o(csr_input),
      .replay_i(control_i.replay),
      .input_valid_i(feed_i.value_valid),
      .input_i(feed_i.value),
      .wants_input_o(system_wants_input),
      .state_i,
      .state_value_i,
      .mode_i(mode),
      .status_i(status),
      .access_o(csr_access),
      .permitted_i(csr_permitted),
      .csr_i(csr_value),
      .software_pending_i(software_pending),
      .write_o(csr_write),
      .written_o(csr_written),
      .mret_o(mret),
      .sret_o(sret),
      .mepc_i(mepc),
      .sepc_i(sepc)
  );

  csr_file csrs (
      .clk_i,
      .rst_ni,
      .hart_id_i,
      .time_i,
      .interrupts_i,
      .access_i(csr_access),
      .permitted_o(csr_permitted),
      .value_o(csr_value),
      .software_pending_o(software_pending),
      .write_i(csr_write),
      .value_i(csr_written),
      .write_mode_i(restores && state_i.index == StateMode),
      .mret_i(mret),
      .sret_i(sret),
      .mepc_o(mepc),
      .sepc_o(sepc),
      .running_i(running),
      .progress_i(progress),
      .trap_i(trap.valid),
      .trap_cause_i(trap.cause),
      .trap_pc_i(pc),
      .trap_value_i(trap_value),
      .handler_o(handler),
      .wakes_o(wakes),
      .interrupt_o(interrupt_request),
      .mode_o(mode),
      .status_o(status),
      .rounding_o(rounding),
      .satp_o(satp),
      .pmp_configs_o(pmp_configs),
      .pmp_addresses_o(pmp_addresses)
  );

  mmu mmu (
      .clk_i,
      .flush_i(flush_translations || !rst_ni),
      .redirect_i(redirect.valid),
      .mode_i(mode),
      .status_i(status),
      .satp_i(satp),
      .pmp_configs_i(pmp_configs),
      .pmp_addresses_i(pmp_addresses),
      .replay_i(control_i.replay),
      .replay_pages_i(feed_i.fetch_pages),
      .fetch_lookup_i(fetch_lookup),
      .fetch_translation_o(fetch_translation),
      .data_lookups_i(data_lookups),
      .data_translations_o(data_translations),
      .data_refilled_o(tlb_refilled),
      .busy_o(mmu_busy),
      .request_o(walker_request),
      .hit_i(load_hit_i[0]),
      .data_i(load_data_i[0])
  );

  reply_t memory_replies[MemoryUnits];
  result_t memory_results[MemoryUnits];
  word_t loaded[LoadUnits];
  load_store_unit lsu (
      .clk_i,
      .rst_ni,
      .redirect_i(redirect),
      .head_i(slots_head),
      .tail_i(slots_tail),
      .new_atomics_i(new_atomics),
      .tickets_i(tickets),
      .operations_i(operations),
      .pcs_i(pcs),
      .first_i(first),
      .second_i(second),
      .replies_o(memory_replies),
      .results_o(memory_results),
      .values_o(loaded),
      .store_known_o(store_known),
      .exception_o(memory_exception),
      .trap_value_o(memory_trap_value),
      .lookups_o(data_lookups),
      .translations_i(data_translations),
      .walker_request_i(walker_request),
      .load_o,
      .load_hit_i,
      .load_data_i,
      .prefetch_o,
      .store_o,
      .store_hit_i,
      .store_write_o,
      .store_bytes_o,
      .store_data_o,
      .lost_i,
      .io_request_o,
      .io_write_data_o,
      .io_done_i,
      .io_read_data_i,
      .replay_i(control_i.replay),
      .input_valid_i(feed_i.value_valid),
      .input_i(feed_i.value),
      .wants_input_o(memory_wants_input),
      .observe_i(control_i.observe),
      .stale_loads_o(stale_loads),
      .load_addresses_o(load_addresses),
      .load_values_o(load_values),
      .load_pages_o(load_pages),
      .store_ready_o(store_ready),
      .store_retires_i(store_retires),
      .stored_o(stored),
      .store_address_o(store_address),
      .store_page_o(store_page),
      .ordered_pages_o(ordered_pages),
      .load_refetched_i(load_refetched),
      .refetched_site_i(pc[8:1]),
      .drop_reservation_i(interrupted || returned)
  );
  for (genvar unit = 0; unit < MemoryUnits; unit++) begin : memory_ports
    assign replies[unit] = memory_replies[unit];
    if (unit < LoadUnits) begin : load
      assign results[LoadPort+unit] = memory_results[unit];
      assign values[LoadPort+unit]  = loaded[unit];
    end else begin : store
      assign results[StorePort+unit-LoadUnits] = memory_results[unit];
    end
  end

  retire_unit retire (
      .clk_i,
      .rst_ni,
      .control_i,
      .feed_i,
      .wants_input_i(memory_wants_input || system_wants_input),
      .settled_i(!clear.valid && !undoing),
      .running_o(running),
      .halted_o(status_o.halted),
      .asleep_o(status_o.asleep),
      .finished_i(finished),
      .next_pcs_i(finished_nexts),
      .stale_loads_i(stale_loads),
      .store_ready_i(store_ready),
      .count_o(retiring),
      .store_retires_o(store_retires),
      .oldest_issued_i(grants[BranchPort].oldest || grants[LoadPort].oldest),
      .oldest_may_start_o(oldest_may_start),
      .oldest_started_o(oldest_started),
      .exception_i(memory_exception.valid ? memory_exception : system_exception),
      .exception_value_i(memory_exception.valid ? memory_trap_value : system_trap_value),
      .interrupt_i(interrupt_request),
      .wakes_i(wakes),
      .trap_o(trap),
      .trap_value_o(trap_value),
      .handler_i(handler),
      .pc_o(pc),
      .write_pc_i(restores && state_i.index == StatePc),
      .written_pc_i(state_value_i),
      .head_o(head),
      .slots_head_o(slots_head),
      .branch_head_o(branch_head),
      .retired_o(retired),
      .progress_o(progress),
      .store_retired_o(store_retired),
      .load_refetched_o(load_refetched),
      .interrupted_o(interrupted),
      .flush_o(flush)
  );

  retirement_record record (
      .clk_i,
      .rst_ni,
      .observe_i(control_i.observe),
      .replay_i(control_i.replay),
      .count_i(retiring),
      .finished_i(finished),
      .pcs_i(finished_pcs),
      .next_pcs_i(finished_nexts),
      .pages_i(finished_pages),
      .values_i(finished_values),
      .mode_i(mode),
      .oldest_started_i(oldest_started),
      .ordered_pages_i(ordered_pages),
      .csr_had_input_i(csr_had_input),
      .csr_value_i(csr_input),
      .load_addresses_i(load_addresses),
      .load_values_i(load_values),
      .load_pages_i(load_pages),
      .stored_i(stored),
      .store_address_i(store_address),
      .store_lanes_i(store_data_o),
      .store_page_i(store_page),
      .trap_i(trap),
      .trap_pc_i(pc),
      .trap_value_i(trap_value),
      .handler_i(handler),
      .count_o(retired_count_o),
      .retired_o
  );
endmodule
