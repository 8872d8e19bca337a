// One core's always-on detectors: fatal trap, panic, High-OS, and the two kinds of hang that a core
// can see alone. They only watch retirement. The hub decides which of them it listens to.
module symptom_detectors import soc_pkg::*, config_pkg::*, core_port_pkg::*, hub_link_pkg::*; (
  input  logic                       clk_i, clear_i,
  input  logic                       active_i,  // The core is free to retire.
  input  logic [$clog2(Width+1)-1:0] retired_count_i,
  input  retired_t                   retired_i[Width],
  input  logic [3:0]                 checker_i,
  input  state_access_t              state_i,  // To tile_word_e words. A read shows a cycle later.
  input  word_t                      state_write_i,
  output word_t                      state_read_o,
  output symptoms_t                  symptoms_o
);
  word_t fatal_pc_q, panic_pc_q, read_q;
  count_t loop_limit_q, kernel_limit_q, stall_limit_q;
  logic [15:0] loop_share_q;
  count_t loop_cycles_q, kernel_instructions_q, stall_cycles_q;
  // The loop detector follows one user-mode branch, which earns `loop_share_q` each time it
  // retires, pays one for every user instruction, and can save up two earnings. With nothing left
  // it makes way for the next. Interrupts leave it alone, and loops in the kernel are High-OS's.
  count_t loop_pc_q;
  int loop_credit_q;
  count_t loop_peak_q, kernel_peak_q;
  symptoms_t symptoms_q;

  assign state_read_o = read_q;
  assign symptoms_o = symptoms_q;

  function automatic logic is_fatal(logic [4:0] cause);
    return cause inside {CauseFetchAccess, CauseIllegalInstruction, CauseLoadMisaligned,
                         CauseLoadAccess, CauseStoreMisaligned, CauseStoreAccess};
  endfunction

  always_ff @(posedge clk_i) begin
    automatic symptoms_t symptoms = symptoms_t'(checker_i != '0) << SymptomChecker;
    automatic count_t loop_cycles = loop_cycles_q + count_t'(active_i);

    if (retired_count_i != '0) begin
      automatic logic in_user = retired_i[0].info.mode == ModeUser;
      automatic int credit = loop_credit_q - (in_user ? int'(retired_count_i) : 0);
      automatic int most_credit = 2 * int'(loop_share_q);
      automatic count_t loop_pc = loop_pc_q;
      automatic count_t in_kernel = kernel_instructions_q + count_t'(retired_count_i);
      if (in_user) in_kernel = '0;
      for (int i = 0; i < Width; i++) begin
        if (i < int'(retired_count_i)) begin
          automatic retired_e kind = retired_i[i].info.kind;
          automatic word_t pc = retired_i[i].pc;
          if (kind == RetiredTrap) begin
            if (is_fatal(retired_i[i].info.cause)) symptoms |= 1 << SymptomFatalTrap;
          end else if (pc == fatal_pc_q) symptoms |= 1 << SymptomFatalTrap;
          else if (pc == panic_pc_q) symptoms |= 1 << SymptomPanic;

          if (in_user && (kind == RetiredBranch || kind == RetiredJump)) begin
            if (credit <= 0) begin
              loop_pc = pc[31:0];
              loop_cycles = '0;
              credit = 0;
            end
            if (pc[31:0] == loop_pc) credit += int'(loop_share_q);
          end else if (kind == RetiredWait) begin
            in_kernel = '0;
            credit = 0;
          end
        end
      end
      if (credit <= 0) loop_cycles = '0;
      if (loop_cycles > loop_limit_q) symptoms |= 1 << SymptomLoop;
      if (in_kernel > kernel_limit_q) symptoms |= 1 << SymptomHighOs;
      if (loop_cycles > loop_peak_q) loop_peak_q <= loop_cycles;
      if (in_kernel > kernel_peak_q) kernel_peak_q <= in_kernel;
      loop_credit_q <= credit < 0 ? 0 : credit > most_credit ? most_credit : credit;
      loop_pc_q <= loop_pc;
      kernel_instructions_q <= in_kernel;
      stall_cycles_q <= '0;
    end else if (active_i) begin
      stall_cycles_q <= stall_cycles_q + 1;
      if (stall_cycles_q > stall_limit_q) symptoms |= 1 << SymptomStall;
    end
    loop_cycles_q <= loop_cycles;
    symptoms_q <= symptoms;

    if (state_i.valid && state_i.write) begin
      case (state_i.index)
        WordLoopBranch: {loop_credit_q, loop_pc_q} <= state_write_i;
        WordCounts: {loop_cycles_q, kernel_instructions_q} <= state_write_i;
        WordFatalPc: fatal_pc_q <= state_write_i;
        WordPanicPc: panic_pc_q <= state_write_i;
        WordThresholds: {loop_limit_q, kernel_limit_q} <= state_write_i;
        WordLimits: {loop_share_q, stall_limit_q} <= state_write_i[47:0];
        default: ;
      endcase
    end else if (state_i.valid) begin
      case (state_i.index)
        WordLoopBranch: read_q <= {loop_credit_q, loop_pc_q};
        WordCounts: read_q <= {loop_cycles_q, kernel_instructions_q};
        default: read_q <= {loop_peak_q, kernel_peak_q};
      endcase
    end

    if (clear_i) begin
      stall_cycles_q <= '0;
      loop_peak_q <= '0;
      kernel_peak_q <= '0;
      symptoms_q <= '0;
    end
  end
endmodule
