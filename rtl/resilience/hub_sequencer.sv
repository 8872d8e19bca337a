// The hub's one state machine. It takes checkpoints on its own, and on an alarm hands over to the
// firmware: from then on it only carries out orders. Every wait for a core has a time limit, and a
// core that misses one is just marked silent, so no core can hold up the others.
module hub_sequencer
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic       clk_i, rst_ni,
  input  logic       enabled_i,
  input  count_t     silence_cycles_i,
  input  roll_call_t cores_i,
  input  alarm_t     alarm_i,
  input  logic       checkpoint_due_i, exit_requested_i, memory_busy_i, log_full_i, logs_idle_i,
  input  logic       agreed_i,
  input  order_t     agreed_order_i,
  output step_e      step_o,
  output count_t     timer_o,  // Cycles since the step began.
  output purpose_e   purpose_o,
  output order_t     order_o,
  output core_mask_t taking_part_o,
  output core_mask_t silent_o,  // In the last job.
  output alarm_t     alarm_o,  // That ended the last job, or else started the diagnosis.
  output logic       alarmed_o, ordered_o  // Pulses: a diagnosis starts; `order_o` is new.
);
  localparam count_t LinkCycles = 8;  // Until the reports answer a command.
  localparam count_t TransferCycles = count_t'(WordLimits) + LinkCycles;
  localparam int SlowStepShift = 4;  // Cleaning, sealing and voting get 16 time limits.

  step_e step_q;
  count_t timer_q;
  purpose_e purpose_q;
  order_t order_q;
  core_mask_t taking_part_q, silent_q;
  alarm_t alarm_q;
  logic alarmed_q, ordered_q;

  assign step_o = step_q;
  assign timer_o = timer_q;
  assign purpose_o = purpose_q;
  assign order_o = order_q;
  assign taking_part_o = taking_part_q;
  assign silent_o = silent_q;
  assign alarm_o = alarm_q;
  assign alarmed_o = alarmed_q;
  assign ordered_o = ordered_q;

  // The cores that the current step still waits for.
  function automatic core_mask_t awaited();
    core_mask_t ready;
    case (step_q)
      StepClean: ready = cores_i.clean;
      StepSeal: ready = cores_i.finished | silent_q;
      StepJob:
      ready = silent_q | (order_q.job == JobRomRoutine ? cores_i.asleep : cores_i.finished);
      default: ready = cores_i.halted;
    endcase
    return taking_part_q & ~ready;
  endfunction

  function automatic logic out_of_time();
    if (step_q == StepJob) return timer_q >= order_q.cycles;
    if (step_q inside {StepClean, StepSeal, StepVote}) begin
      return timer_q >= silence_cycles_i << SlowStepShift;
    end
    return timer_q >= silence_cycles_i;
  endfunction

  function automatic step_e next_step();
    logic settled = timer_q >= LinkCycles;
    logic waited = settled && (awaited() == '0 || out_of_time());
    logic stopping = order_q.job == JobStop;
    case (step_q)
      StepRollback: if (settled && !memory_busy_i) return stopping ? StepOver : StepReset;
      StepReset: if (waited) return StepLoad;
      StepLoad:
      if (timer_q >= TransferCycles && (logs_idle_i || out_of_time())) begin
        if (purpose_q == ForBoot) return StepSave;
        if (purpose_q == ForFirmware) return StepVote;
        return order_q.job == JobResume ? StepRun : StepJob;
      end
      StepVote:
      if (agreed_i && agreed_order_i.rollback) return StepRollback;
      else if (agreed_i) return agreed_order_i.job == JobStop ? StepOver : StepReset;
      else if (out_of_time()) return StepOver;
      StepJob:
      if (runs_program(order_q.job)) begin
        if (out_of_time() || alarm_q.symptom != SymptomNone || silent_q != '0 ||
            exit_requested_i || log_full_i) return StepHalt;
      end else if (waited) return StepHalt;
      StepHalt:
      if (waited) begin
        if (purpose_q == ForCheckpoint) return StepClean;
        return log_mode_of(order_q.job) == LogTrace ? StepSeal : StepSave;
      end
      StepClean, StepSeal: if (waited) return StepSave;
      StepSave:
      if (timer_q >= TransferCycles) begin
        if (purpose_q == ForJob) return StepReset;
        if (!memory_busy_i) return StepCommit;
      end
      StepCommit: if (settled) return exit_requested_i ? StepOver : StepRun;
      default: ;
    endcase
    return step_q;
  endfunction

  always_ff @(posedge clk_i) begin
    automatic step_e step = step_q;
    automatic alarm_t alarm = alarm_i;
    automatic logic watching = step_q inside {StepRun, StepJob, StepHalt, StepClean, StepSeal,
                                              StepSave};
    alarmed_q <= 1'b0;
    ordered_q <= 1'b0;

    if (step_q == StepRun) begin
      if (exit_requested_i || checkpoint_due_i) begin
        if (enabled_i) step = StepHalt;
        else if (exit_requested_i) step = StepOver;
      end
    end else begin
      automatic core_mask_t late = '0;
      step = next_step();
      // A program runs until its time is up, and a ROM routine answers with its signature.
      if (step != step_q && step_q inside {StepReset, StepHalt, StepClean, StepSeal}) begin
        late = awaited();
      end else if (step_q == StepJob) begin
        late = cores_i.stalled;
        if (step != step_q && log_mode_of(order_q.job) == LogReplay) late |= awaited();
      end
      if (purpose_q == ForJob) silent_q <= silent_q | late;
      else if (purpose_q == ForCheckpoint && late != '0) begin
        alarm = '{core: lowest_core(late), symptom: SymptomStall};
      end

      if (step_q == StepSave && step == StepReset) begin
        purpose_q <= ForFirmware;
        taking_part_q <= '1;
      end
      if (step == StepRun || (step == StepSave && purpose_q == ForBoot)) purpose_q <= ForCheckpoint;
      if (step_q == StepVote && step != StepVote) begin
        order_q <= agreed_order_i;
        if (!agreed_i) begin
          order_q <= '{job: JobStop, verdict: VerdictUndiagnosed, route: RouteNone,
                       symptom: SymptomNone, default: '0};
        end
        for (int core = 0; core < Cores; core++) begin
          taking_part_q[core] <= agreed_order_i.job != JobSecondReplay ||
                                 source_of(core, JobSecondReplay) == int'(agreed_order_i.core);
        end
        purpose_q <= ForJob;
        silent_q <= '0;
        alarm_q <= '0;
        ordered_q <= 1'b1;
      end
    end

    if (alarm.symptom != SymptomNone && watching && enabled_i) begin
      if (purpose_q == ForCheckpoint) begin
        step = StepRollback;
        purpose_q <= ForFirmware;
        order_q <= '0;
        alarm_q <= alarm;
        alarmed_q <= 1'b1;
      end else if (runs_program(order_q.job) && alarm_q.symptom == SymptomNone) alarm_q <= alarm;
    end

    step_q <= step;
    timer_q <= step == step_q ? timer_q + count_t'(timer_q != '1) : '0;
    if (!rst_ni) begin
      step_q <= enabled_i ? StepReset : StepRun;
      timer_q <= '0;
      purpose_q <= ForBoot;
      order_q <= '0;
      taking_part_q <= '1;
      silent_q <= '0;
      alarm_q <= '0;
      alarmed_q <= 1'b0;
      ordered_q <= 1'b0;
    end
  end

  logic unused;
  assign unused = ^cores_i.diverged;
endmodule
