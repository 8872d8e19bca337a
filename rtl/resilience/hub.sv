// The shared half of the mSWAT hardware. It offers checkpoints, rollback, tracing and replay as
// primitives, and leaves every decision about a symptom to the votes of the firmware.
module hub
  import soc_pkg::*, config_pkg::*, core_port_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic              clk_i, rst_ni,
  input  hub_up_t           up_i[Cores],
  output hub_down_t         down_o[Cores],
  output recovery_control_t recovery_o,
  input  recovery_status_t  recovery_i,
  input  device_request_t   device_i,
  output word_t             device_data_o,
  output word_request_t     log_o,
  input  word_response_t    log_i,
  input  mswat_settings_t   settings_i,
  output mswat_status_t     status_o
);
  step_e step;
  purpose_e purpose;
  order_t order, agreed_order;
  roll_call_t cores;
  alarm_t raised, alarm;
  core_mask_t taking_part, silent, pull, push;
  checkpoint_slot_t newest, oldest, asked_slot;
  count_t timer, kept, slot_age, high_os_peak, loop_peak, load_log_peak, compare_log_peak;
  logic [1:0] high_os_raises, loop_raises;
  logic step_begins, alarmed, agreed, ordered, checkpoint_due, forced, log_full, logs_idle;
  log_mode_e log_mode;
  state_access_t state_access;
  word_t state_data[Cores], signature[Cores], push_data;

  assign step_begins = timer == '0;
  assign log_mode = purpose == ForJob && !(step inside {StepRollback, StepReset}) ?
                    log_mode_of(order.job) : LogOff;

  hub_sequencer sequencer (
    .clk_i, .rst_ni, .enabled_i(settings_i[SettingEnabled][0]),
    .silence_cycles_i(settings_i[SettingSilenceCycles]), .cores_i(cores), .alarm_i(raised),
    .checkpoint_due_i(checkpoint_due), .exit_requested_i(recovery_i.exit_requested),
    .memory_busy_i(recovery_i.busy), .log_full_i(log_full), .logs_idle_i(logs_idle),
    .agreed_i(agreed), .agreed_order_i(agreed_order),
    .step_o(step), .timer_o(timer), .purpose_o(purpose), .order_o(order),
    .taking_part_o(taking_part), .silent_o(silent), .alarm_o(alarm), .alarmed_o(alarmed),
    .ordered_o(ordered)
  );
  hub_alarms alarms (
    .clk_i, .rst_ni, .up_i, .detectors_i(symptoms_t'(settings_i[SettingDetectors])),
    .can_wake_i(recovery_i.timer_armed != '0 || recovery_i.exit_requested), .force_i(forced),
    .running_i(step == StepRun), .tracing_i(log_mode == LogTrace),
    .checkpointed_i(recovery_o.command.op == RecoveryCheckpoint),
    .ordered_i(ordered), .order_i(order), .cores_o(cores), .alarm_o(raised),
    .high_os_raises_o(high_os_raises), .loop_raises_o(loop_raises)
  );
  hub_checkpoints checkpoints (
    .clk_i, .rst_ni, .step_i(step), .step_begins_i(step_begins), .purpose_i(purpose),
    .order_i(order), .alarmed_i(alarmed), .interval_i(settings_i[SettingCheckpointCycles]),
    .raises_i(high_os_raises > loop_raises ? high_os_raises : loop_raises),
    .force_at_i(settings_i[SettingForceAt]), .log_pressure_i(recovery_i.log_pressure),
    .recovery_o, .due_o(checkpoint_due), .force_o(forced), .newest_o(newest), .oldest_o(oldest),
    .kept_o(kept), .slot_i(asked_slot), .age_o(slot_age)
  );
  hub_state_store states (
    .clk_i, .rst_ni, .step_i(step), .timer_i(timer), .purpose_i(purpose), .job_i(order.job),
    .symptom_i(order.symptom), .newest_i(newest), .settings_i,
    .high_os_raises_i(high_os_raises), .loop_raises_i(loop_raises),
    .up_i, .access_o(state_access), .data_o(state_data), .signature_o(signature),
    .high_os_peak_o(high_os_peak), .loop_peak_o(loop_peak)
  );
  hub_trace_logs logs (
    .clk_i, .rst_ni, .start_i(step == StepLoad && purpose == ForJob),
    .active_i(step inside {StepJob, StepHalt, StepSeal}), .mode_i(log_mode), .job_i(order.job),
    .taking_part_i(taking_part), .fifo_words_i(settings_i[SettingFifoWords]),
    .limit_bytes_i(settings_i[SettingLogBytes]), .up_i, .pull_o(pull), .push_o(push),
    .push_data_o(push_data), .log_o, .log_i, .full_o(log_full), .idle_o(logs_idle)
  );
  hub_log_meter meter (
    .clk_i, .clear_i(alarmed || !rst_ni), .start_i(step == StepLoad),
    .tracing_i(order.job == JobTrace), .up_i, .load_peak_o(load_log_peak),
    .compare_peak_o(compare_log_peak)
  );
  hub_firmware_port firmware_port (
    .clk_i, .request_i(device_i), .data_o(device_data_o), .step_i(step), .timer_i(timer),
    .alarmed_i(alarmed), .settings_i, .symptom_i(alarm.symptom),
    .exit_requested_i(recovery_i.exit_requested), .code_written_i(recovery_i.code_written),
    .silent_i(silent), .diverged_i(cores.diverged), .signature_i(signature), .newest_i(newest),
    .oldest_i(oldest), .slot_o(asked_slot), .slot_age_i(slot_age), .agreed_o(agreed),
    .order_o(agreed_order)
  );
  hub_status status (
    .clk_i, .rst_ni, .step_i(step), .step_begins_i(step_begins), .alarmed_i(alarmed),
    .ordered_i(ordered), .alarm_i(alarm), .order_i(order), .recovery_op_i(recovery_o.command.op),
    .kept_i(kept), .high_os_peak_i(high_os_peak), .loop_peak_i(loop_peak),
    .load_log_peak_i(load_log_peak), .compare_log_peak_i(compare_log_peak), .status_o
  );

  function automatic tile_command_t command_for(logic [$clog2(Cores)-1:0] core);
    tile_command_t command = '0;
    command.memory_reset = step == StepRollback;
    command.core_reset = step == StepRollback || (step == StepReset && step_begins);
    if (taking_part[core]) begin
      command.run = step inside {StepRun, StepVote, StepJob};
      command.clean = step == StepClean;
      command.seal = step == StepSeal;
      command.log_mode = log_mode;
      command.pull = pull[core];
      command.push = push[core];
      command.state = state_access;
    end
    return command;
  endfunction

  for (genvar core = 0; core < Cores; core++) begin : g_link
    tile_command_t command_q;
    word_t data_q;
    assign down_o[core] = '{command: command_q, data: data_q};

    // While the program runs, the commands stand still.
    always_ff @(posedge clk_i) begin
      if (!rst_ni) command_q <= '0;
      else if (step != StepRun || step_begins) begin
        command_q <= command_for(core);
        if (push[core]) data_q <= push_data;
        else if (state_access.valid) data_q <= state_data[core];
      end
    end
  end
endmodule
