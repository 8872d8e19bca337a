// The mSWAT hardware in one tile: the detectors, the trace buffer and the replay unit, and the
// hub's hand on the core. It decides nothing, and the core has no way to reach it but by retiring.
module tile_resilience import soc_pkg::*, config_pkg::*, core_port_pkg::*, hub_link_pkg::*; (
  input  logic                       clk_i, rst_ni,
  input  hub_down_t                  down_i,
  output hub_up_t                    up_o,
  input  logic [$clog2(Width+1)-1:0] retired_count_i,
  input  retired_t                   retired_i[Width],
  input  core_status_t               status_i,
  input  word_t                      state_read_i,
  output core_control_t              control_o,
  output replay_feed_t               feed_o,
  output state_access_t              state_o,
  output word_t                      state_write_o,
  output logic                       core_reset_o,
  output logic                       memory_reset_o,
  output logic                       clean_o,
  input  logic                       clean_i,
  input  logic [3:0]                 checker_i,  // Spare symptoms, for a user's own checkers.
  output logic                       idle_o
);
  tile_command_t command_q;
  tile_report_t report_q;
  word_t down_data_q, up_data_q, expected_q;
  logic reading_q, state_differs_q;
  logic [6:0] read_index_q;
  logic [15:0] fifo_words_q;

  logic clear, tracing, replaying, retired;
  assign clear = !rst_ni || command_q.core_reset;
  assign tracing = command_q.log_mode == LogTrace;
  assign replaying = command_q.log_mode == LogReplay;
  assign retired = retired_count_i != '0;

  // The trace buffer fills from the recorder and drains to the hub. A replay runs it the other way.
  logic [$clog2(TraceFifoWords):0] buffered;
  logic record_push, record_hold, sealed, replay_pop, replay_hold, replay_finished, diverged;
  word_t record_word, buffer_head, detector_word;
  symptoms_t symptoms;

  log_fifo #(.Depth(TraceFifoWords)) buffer (
    .clk_i, .clear_i(clear),
    .push_i(record_push || command_q.push), .data_i(command_q.push ? down_data_q : record_word),
    .pop_i(replay_pop || command_q.pull), .head_o(buffer_head), .count_o(buffered)
  );
  trace_recorder recorder (
    .clk_i, .clear_i(clear), .valid_i(tracing && retired), .record_i(retired_i[0]),
    .seal_i(command_q.seal), .room_i(16'(buffered) < fifo_words_q), .hold_o(record_hold),
    .push_o(record_push), .word_o(record_word), .sealed_o(sealed)
  );
  replay_unit replayer (
    .clk_i, .clear_i(clear), .word_valid_i(replaying && buffered != '0), .word_i(buffer_head),
    .pop_o(replay_pop), .valid_i(replaying && retired), .record_i(retired_i[0]),
    .wants_input_i(status_i.wants_input), .hold_o(replay_hold), .feed_o,
    .finished_o(replay_finished), .diverged_o(diverged)
  );
  symptom_detectors detectors (
    .clk_i, .clear_i(clear),
    .active_i(command_q.run && !status_i.asleep && !control_o.hold),
    .retired_count_i, .retired_i, .checker_i,
    .state_i(command_q.state), .state_write_i(down_data_q), .state_read_o(detector_word),
    .symptoms_o(symptoms)
  );

  assign control_o = '{
    halt: !command_q.run,
    observe: tracing || replaying,
    narrow: tracing || replaying,
    hold: replaying ? replay_hold : record_hold,
    replay: replaying
  };
  assign state_o = '{
    valid: command_q.state.valid && command_q.state.index < 7'(StateWords) && status_i.halted,
    write: command_q.state.write,
    index: command_q.state.index
  };
  assign state_write_o = down_data_q;
  assign core_reset_o = command_q.core_reset;
  assign memory_reset_o = command_q.memory_reset;
  assign clean_o = command_q.clean;
  assign up_o = '{report: report_q, data: up_data_q};

  tile_report_t report;
  assign report = '{
    padding: '0,
    state_index: read_index_q,
    state_valid: reading_q,
    log_valid: command_q.pull,
    credit: record_push || replay_pop,
    diverged: diverged || state_differs_q,
    finished: replay_finished || (sealed && buffered == '0),
    clean: command_q.clean && clean_i,
    asleep: status_i.asleep,
    halted: status_i.halted,
    symptoms: symptoms
  };

  always_comb begin
    idle_o = 1'b0;
    if (command_q.run ? status_i.asleep : status_i.halted) begin
      idle_o = report == report_q && !retired && !report.credit && !reading_q && !clear &&
               !command_q.state.valid && !command_q.push && !command_q.pull &&
               !(command_q.seal && !sealed) && symptoms == '0 && checker_i == '0;
    end
  end

  always_ff @(posedge clk_i) begin
    command_q <= rst_ni ? down_i.command : '0;
    report_q <= rst_ni ? report : '0;
    down_data_q <= down_i.data;
    if (command_q.pull) up_data_q <= buffer_head;

    reading_q <= command_q.state.valid && !command_q.state.write;
    if (command_q.state.valid) begin
      read_index_q <= command_q.state.index;
      expected_q <= down_data_q;
      if (command_q.state.index == WordLimits) fifo_words_q <= down_data_q[63:48];
    end
    if (reading_q) begin
      up_data_q <= read_index_q < 7'(StateWords) ? state_read_i : detector_word;
      if (replaying && read_index_q < StateMcycle && state_read_i != expected_q) begin
        state_differs_q <= 1'b1;
      end
    end
    if (clear) state_differs_q <= 1'b0;
  end

  logic unused;
  assign unused = ^command_q.padding;
endmodule
