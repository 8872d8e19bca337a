// The ring of kept checkpoints, the program's own clock, and every command to the memory side.
// Checkpoints come by that clock alone, so how much a program writes does not shorten the horizon
// until the undo log itself runs short.
module hub_checkpoints
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic              clk_i, rst_ni,
  input  step_e             step_i,
  input  logic              step_begins_i,
  input  purpose_e          purpose_i,
  input  order_t            order_i,
  input  logic              alarmed_i,
  input  count_t            interval_i,
  input  logic [1:0]        raises_i,  // The horizon grows with the thresholds.
  input  count_t            force_at_i,
  input  logic              log_pressure_i,
  output recovery_control_t recovery_o,
  output logic              due_o, force_o,
  output checkpoint_slot_t  newest_o, oldest_o,
  output count_t            kept_o,
  input  checkpoint_slot_t  slot_i,
  output count_t            age_o  // From that checkpoint to the symptom.
);
  recovery_control_t recovery_q;
  checkpoint_slot_t newest_q, oldest_q;
  logic any_kept_q, due_q, force_q;
  count_t time_q, newest_time_q, symptom_time_q, forced_at_q;
  count_t slot_times_q[CheckpointSlots];

  assign recovery_o = recovery_q;
  assign due_o = due_q;
  assign force_o = force_q;
  assign newest_o = newest_q;
  assign oldest_o = oldest_q;
  assign kept_o = any_kept_q ? count_t'(checkpoint_slot_t'(newest_q - oldest_q)) + 1 : '0;
  assign age_o = symptom_time_q - slot_times_q[slot_i];

  always_ff @(posedge clk_i) begin
    automatic logic running = step_i == StepRun || (step_i == StepJob && runs_program(order_i.job));
    automatic checkpoint_slot_t next = newest_q + 1'b1;
    automatic logic forcing = step_i == StepRun && time_q == force_at_i && time_q != forced_at_q;

    if (running) time_q <= time_q + 1;
    if (alarmed_i) symptom_time_q <= time_q;
    if (forcing) forced_at_q <= time_q;
    force_q <= forcing;
    due_q <= time_q - newest_time_q >= interval_i << 2 * raises_i || log_pressure_i;
    recovery_q.freeze_time <= !running && purpose_i inside {ForFirmware, ForJob};
    recovery_q.mark <= 1'b0;
    recovery_q.command <= '0;

    if (step_begins_i) begin
      case (step_i)
        StepClean:
        if (next == oldest_q || (log_pressure_i && newest_q != oldest_q)) begin
          recovery_q.command <= '{op: RecoveryRelease, slot: oldest_q + 1'b1};
          oldest_q <= oldest_q + 1'b1;
        end
        StepCommit: begin
          recovery_q.command <= '{op: RecoveryCheckpoint, slot: next};
          slot_times_q[next] <= time_q;
          newest_time_q <= time_q;
          newest_q <= next;
          any_kept_q <= 1'b1;
        end
        StepRollback: begin
          automatic checkpoint_slot_t slot = order_i.rollback ? order_i.slot : newest_q;
          recovery_q.command <= '{op: RecoveryRollback, slot: slot};
          time_q <= slot_times_q[slot];
          newest_time_q <= slot_times_q[slot];
          newest_q <= slot;
          if (order_i.verdict == VerdictPermanent) begin
            recovery_q.deconfigured <= recovery_q.deconfigured | core_mask_t'(1) << order_i.core;
          end
        end
        StepLoad: recovery_q.mark <= purpose_i == ForJob && log_mode_of(order_i.job) == LogTrace;
        // Output is good if the program has exited, or is stuck by its own fault.
        StepOver:
        if (order_i.job != JobStop || order_i.verdict == VerdictSoftwareBug) begin
          recovery_q.command <= '{op: RecoveryCommit, slot: '0};
        end
        default: ;
      endcase
    end

    if (!rst_ni) begin
      recovery_q <= '0;
      newest_q <= '1;
      oldest_q <= '0;
      any_kept_q <= 1'b0;
      due_q <= 1'b0;
      force_q <= 1'b0;
      time_q <= '0;
      newest_time_q <= '0;
      forced_at_q <= '0;
    end
  end

  logic unused;
  assign unused = ^order_i;
endmodule
