// The registers that tell the outside what mSWAT is doing: symptom, phase, verdict and route.
module hub_status import soc_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*; (
  input  logic          clk_i, rst_ni,
  input  step_e         step_i,
  input  logic          step_begins_i,
  input  logic          alarmed_i, ordered_i,
  input  alarm_t        alarm_i,
  input  order_t        order_i,
  input  recovery_op_e  recovery_op_i,
  input  count_t        kept_i, high_os_peak_i, loop_peak_i, load_log_peak_i, compare_log_peak_i,
  output mswat_status_t status_o
);
  mswat_status_t status_q;
  assign status_o = status_q;

  function automatic phase_e phase_of(job_e job);
    case (job)
      JobTrace: return PhaseTracing;
      JobRomRoutine: return PhaseRomRoutine;
      JobFirstReplay: return PhaseFirstReplay;
      JobSecondReplay: return PhaseSecondReplay;
      JobResume: return PhaseRunning;
      JobStop: return PhaseStopped;
      default: return PhaseScreening;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) status_q <= '0;
    else if (step_begins_i || recovery_op_i != RecoveryNone) begin
      status_q[StatusChanges] <= status_q[StatusChanges] + 1;
      if (alarmed_i) begin
        status_q[StatusAlarms] <= status_q[StatusAlarms] + 1;
        status_q[StatusSymptom] <= count_t'(alarm_i.symptom);
        status_q[StatusSymptomCore] <= count_t'(alarm_i.core);
      end
      if (alarmed_i || ordered_i) status_q[StatusPhase] <= count_t'(phase_of(order_i.job));
      if (ordered_i && order_i.job inside {JobResume, JobStop}) begin
        status_q[StatusRulings] <= status_q[StatusRulings] + 1;
        status_q[StatusVerdict] <= count_t'(order_i.verdict);
        status_q[StatusVerdictCore] <= count_t'(order_i.core);
        status_q[StatusRoute] <= count_t'(order_i.route);
      end
      if (step_i == StepOver && order_i.job != JobStop) begin
        status_q[StatusPhase] <= count_t'(PhaseExited);
      end
      status_q[StatusLoadLogPeak] <= load_log_peak_i;
      status_q[StatusCompareLogPeak] <= compare_log_peak_i;

      if (recovery_op_i != RecoveryNone) status_q[StatusKept] <= kept_i;
      if (recovery_op_i == RecoveryRollback) begin
        status_q[StatusRollbacks] <= status_q[StatusRollbacks] + 1;
      end
      if (recovery_op_i == RecoveryCheckpoint) begin
        status_q[StatusCheckpoints] <= status_q[StatusCheckpoints] + 1;
        status_q[StatusHighOsPeak] <= high_os_peak_i;
        status_q[StatusLoopPeak] <= loop_peak_i;
      end
    end
  end

  logic unused;
  assign unused = ^order_i;
endmodule
