// Whatever the cores report, no wait for them outlasts its limit, only an agreed vote gives an
// order other than giving up, and an exit commits only straight after a checkpoint.
module hub_sequencer_proof import soc_pkg::*, hub_link_pkg::*, hub_pkg::*; (
  input logic       clk_i, rst_ni,
  input roll_call_t cores_i,
  input alarm_t     alarm_i,
  input logic       checkpoint_due_i, exit_requested_i, memory_busy_i, log_full_i, logs_idle_i,
  input logic       agreed_i,
  input order_t     agreed_order_i
);
  localparam int Silence = 10_000;
  step_e step, last_step_q;
  count_t timer;
  order_t order, last_agreed_order_q;
  logic ordered, last_agreed_q;

  hub_sequencer sequencer (
    .*, .enabled_i(1'b1), .silence_cycles_i(Silence), .step_o(step), .timer_o(timer),
    .purpose_o(), .order_o(order), .taking_part_o(), .silent_o(), .alarm_o(), .alarmed_o(),
    .ordered_o(ordered)
  );

  always_ff @(posedge clk_i) begin
    last_step_q <= step;
    last_agreed_q <= agreed_i;
    last_agreed_order_q <= agreed_order_i;
  end

  always_comb begin
    if (rst_ni) begin
      if (step inside {StepReset, StepLoad, StepHalt}) assert (timer <= Silence);
      if (step inside {StepClean, StepSeal, StepVote}) assert (timer <= 16 * Silence);
      if (step == StepJob) assert (timer <= order.cycles || timer <= 8);
      if (ordered && last_agreed_q) assert (order == last_agreed_order_q);
      if (ordered && !last_agreed_q) begin
        assert (order.job == JobStop && order.verdict == VerdictUndiagnosed);
      end
      if (step == StepOver && order.job != JobStop) begin
        assert (last_step_q inside {StepCommit, StepOver});
      end
    end
  end
endmodule
