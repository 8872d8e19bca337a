// Every core's saved architectural state, and its way to and from the tiles, a word per cycle.
// Besides the checkpoints there are two working slots, which hold the start and the end of a job.
// A core's words go only into its own bank, and no job writes the slots that a replay reads.
module hub_state_store
  import soc_pkg::*, config_pkg::*, core_port_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic             clk_i, rst_ni,
  input  step_e            step_i,
  input  count_t           timer_i,
  input  purpose_e         purpose_i,
  input  job_e             job_i,
  input  symptom_e         symptom_i,  // Under diagnosis.
  input  checkpoint_slot_t newest_i,
  input  mswat_settings_t  settings_i,
  input  logic [1:0]       high_os_raises_i, loop_raises_i,
  input  hub_up_t          up_i[Cores],
  output state_access_t    access_o,
  output word_t            data_o[Cores],
  output word_t            signature_o[Cores],  // Of the last state saved.
  output count_t           high_os_peak_o, loop_peak_o
);
  localparam int SavedWords = int'(WordPeaks);
  localparam int Slots = CheckpointSlots + 2;
  typedef logic [$clog2(Slots)-1:0] slot_t;
  typedef logic [$clog2(Slots*SavedWords)-1:0] address_t;
  localparam slot_t WorkingSlot = slot_t'(CheckpointSlots);

  slot_t program_slot_q;  // Where the program goes on from.
  slot_t start_slot_q, end_slot_q;
  logic from_routine_q;  // The job starts at the ROM routine instead.
  state_access_t reading_q, access_q;
  logic use_fixed_q;
  word_t fixed_q, data_q[Cores];
  word_t bank_word[Cores];
  count_t high_os_peak_q, loop_peak_q;

  logic loading, saving, replaying;
  assign loading = step_i == StepLoad;
  assign saving = step_i == StepSave;
  assign replaying = purpose_i == ForJob && log_mode_of(job_i) == LogReplay;
  assign access_o = access_q;
  assign data_o = data_q;
  assign high_os_peak_o = high_os_peak_q;
  assign loop_peak_o = loop_peak_q;

  function automatic address_t address_of(slot_t slot, logic [6:0] index);
    return address_t'(slot) * address_t'(SavedWords) + address_t'(index);
  endfunction

  // A false alarm that barely crossed its threshold may just miss it in the screening, and would
  // then pass for a transient. So three quarters of the threshold counts as a recurrence.
  function automatic count_t threshold(symptom_e symptom, count_t setting, logic [1:0] raises);
    count_t raised = setting << 2 * raises;
    return job_i == JobScreen && symptom_i == symptom ? raised - raised / 4 : raised;
  endfunction

  // The settings, and the fresh state in which a core boots or enters the ROM.
  function automatic word_t fixed_word(logic [6:0] index);
    case (index)
      StatePc: begin
        if (purpose_i == ForBoot) return word_t'(DramBase);
        return purpose_i == ForFirmware ? word_t'(FirmwareEntry) : word_t'(RomRoutineEntry);
      end
      StateMode: return purpose_i == ForBoot ? word_t'(ModeMachine) : word_t'(ModeDiagnosis);
      WordFatalPc: return {settings_i[SettingFatalPcHigh], settings_i[SettingFatalPcLow]};
      WordPanicPc: return {settings_i[SettingPanicPcHigh], settings_i[SettingPanicPcLow]};
      WordThresholds:
      return {threshold(SymptomLoop, settings_i[SettingLoopCycles], loop_raises_i),
              threshold(SymptomHighOs, settings_i[SettingHighOsInstructions], high_os_raises_i)};
      WordLimits:
      return {settings_i[SettingFifoWords][15:0], settings_i[SettingLoopShare][15:0],
              settings_i[SettingSilenceCycles]};
      default: return '0;
    endcase
  endfunction

  for (genvar core = 0; core < Cores; core++) begin : g_bank
    word_t words_q[Slots*SavedWords];
    word_t word_q, signature_q;
    assign bank_word[core] = word_q;
    assign signature_o[core] = signature_q;

    always_ff @(posedge clk_i) begin
      if (loading || saving) begin
        automatic logic [6:0] index = up_i[core].report.state_index;
        if (timer_i < SavedWords) begin
          word_q <= words_q[address_of(loading ? start_slot_q : end_slot_q, timer_i[6:0])];
        end
        if (saving && !replaying && up_i[core].report.state_valid && index < WordPeaks) begin
          words_q[address_of(end_slot_q, index)] <= up_i[core].data;
          if (index < StateMcycle) begin
            signature_q <= {signature_q[56:0], signature_q[63:57]} + up_i[core].data;
          end
        end
        if (saving && timer_i == '0) signature_q <= '0;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    automatic logic [6:0] index = timer_i[6:0];
    reading_q <= '0;
    if ((loading && timer_i <= count_t'(WordLimits)) || (saving && timer_i <= SavedWords)) begin
      // A program that goes on after a diagnosis does so with its detectors at zero.
      automatic int stored_words = job_i == JobResume ? StateWords : SavedWords;
      automatic logic fresh = purpose_i != ForJob || from_routine_q;
      reading_q <= '{valid: 1'b1, write: loading, index: index};
      use_fixed_q <= loading && (fresh || int'(index) >= stored_words);
      fixed_q <= fixed_word(index);
    end
    access_q <= reading_q;
    if (reading_q.valid) begin
      for (int core = 0; core < Cores; core++) begin
        data_q[core] <= use_fixed_q ? fixed_q : bank_word[source_of(core, job_i)];
      end
    end

    case (step_i)
      StepRollback: program_slot_q <= slot_t'(newest_i);
      StepReset:
      if (purpose_i == ForBoot) end_slot_q <= '0;
      else if (purpose_i == ForJob && !replaying) begin
        start_slot_q <= program_slot_q;
        end_slot_q <= WorkingSlot + slot_t'(program_slot_q == WorkingSlot);
        from_routine_q <= job_i == JobRomRoutine;
      end
      StepClean: end_slot_q <= slot_t'(checkpoint_slot_t'(newest_i + 1'b1));
      StepSave:
      if (purpose_i == ForJob) begin
        if (runs_program(job_i)) program_slot_q <= end_slot_q;
      end else begin
        automatic count_t high_os_peak = high_os_peak_q, loop_peak = loop_peak_q;
        for (int core = 0; core < Cores; core++) begin
          if (up_i[core].report.state_valid && up_i[core].report.state_index == WordPeaks) begin
            if (up_i[core].data[31:0] > high_os_peak) high_os_peak = up_i[core].data[31:0];
            if (up_i[core].data[63:32] > loop_peak) loop_peak = up_i[core].data[63:32];
          end
        end
        high_os_peak_q <= high_os_peak;
        loop_peak_q <= loop_peak;
      end
      default: ;
    endcase

    if (!rst_ni) begin
      reading_q <= '0;
      access_q <= '0;
      high_os_peak_q <= '0;
      loop_peak_q <= '0;
    end
  end

  logic unused;
  assign unused = ^settings_i;
endmodule
