// Listens to the tiles: gathers their reports, adds the one hang that only the hub can see, and
// passes on the symptoms that are neither switched off nor muted.
module hub_alarms
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic       clk_i, rst_ni,
  input  hub_up_t    up_i[Cores],
  input  symptoms_t  detectors_i,
  input  logic       can_wake_i,  // A timer is set, or the program has asked to exit.
  input  logic       force_i,
  input  logic       running_i,  // Outside any checkpoint or diagnosis, when only sleep matters.
  input  logic       tracing_i,
  input  logic       checkpointed_i,
  input  logic       ordered_i,
  input  order_t     order_i,
  output roll_call_t cores_o,
  output alarm_t     alarm_o,
  // Dismissals so far. Each makes its detector's threshold four times as high.
  output logic [1:0] high_os_raises_o, loop_raises_o
);
  // After `software-bug` the program must get past its symptom, from as far back as the oldest
  // checkpoint, and then no rollback may bring it back there.
  localparam int MutedCheckpoints = 2 * CheckpointSlots;
  localparam symptoms_t BugSymptoms =
      1 << SymptomFatalTrap | 1 << SymptomPanic | 1 << SymptomChecker;

  roll_call_t cores_q;
  alarm_t alarm_q;
  logic [7:0] all_asleep_cycles_q;  // Outlasts any interrupt that is on its way.
  core_mask_t last_awake_q;
  logic [$clog2(MutedCheckpoints):0] muted_q;
  logic [1:0] high_os_raises_q, loop_raises_q;

  assign cores_o = cores_q;
  assign alarm_o = alarm_q;
  assign high_os_raises_o = high_os_raises_q;
  assign loop_raises_o = loop_raises_q;

  always_ff @(posedge clk_i) begin
    automatic roll_call_t cores = '0;
    automatic alarm_t alarm = '{core: '0, symptom: force_i ? SymptomForced : SymptomNone};
    automatic symptoms_t heard = detectors_i;
    if (muted_q != '0) heard &= ~BugSymptoms;
    if (tracing_i) heard &= ~(1 << SymptomLoop);  // It counts cycles, and tracing is slow.

    if (&all_asleep_cycles_q && heard[3'(SymptomDeadlock)]) begin
      alarm = '{core: lowest_core(last_awake_q), symptom: SymptomDeadlock};
    end
    for (int core = Cores - 1; core >= 0; core--) begin
      automatic symptoms_t symptoms = up_i[core].report.symptoms;
      cores.asleep[core] = up_i[core].report.asleep;
      if (symptoms != '0) begin
        cores.stalled[core] = symptoms[3'(SymptomStall)];
        for (int kind = $bits(symptoms) - 1; kind > 0; kind--) begin
          if (symptoms[kind] && heard[kind]) alarm = '{core: 8'(core), symptom: symptom_e'(kind)};
        end
      end
    end
    if (!running_i) begin
      for (int core = 0; core < Cores; core++) begin
        cores.halted[core] = up_i[core].report.halted;
        cores.clean[core] = up_i[core].report.clean;
        cores.finished[core] = up_i[core].report.finished;
        cores.diverged[core] = up_i[core].report.diverged;
      end
    end
    cores_q <= cores;
    alarm_q <= alarm;
    if (!(&cores_q.asleep)) last_awake_q <= ~cores_q.asleep;
    all_asleep_cycles_q <= &cores_q.asleep && !can_wake_i ? all_asleep_cycles_q + 1'b1 : '0;

    if (checkpointed_i && muted_q != '0) muted_q <= muted_q - 1'b1;
    if (ordered_i && order_i.job == JobResume) begin
      if (order_i.verdict == VerdictSoftwareBug) muted_q <= $bits(muted_q)'(MutedCheckpoints);
      if (order_i.verdict == VerdictDismissed) begin
        if (order_i.symptom == SymptomHighOs && !(&high_os_raises_q)) begin
          high_os_raises_q <= high_os_raises_q + 1'b1;
        end
        if (order_i.symptom == SymptomLoop && !(&loop_raises_q)) begin
          loop_raises_q <= loop_raises_q + 1'b1;
        end
      end
    end

    if (!rst_ni) begin
      cores_q <= '0;
      alarm_q <= '0;
      all_asleep_cycles_q <= '0;
      muted_q <= '0;
      high_os_raises_q <= '0;
      loop_raises_q <= '0;
    end
  end

  logic unused;
  assign unused = ^order_i;
endmodule
