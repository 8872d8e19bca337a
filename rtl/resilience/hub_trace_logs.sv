// Moves traces between the tiles' buffers and memory, one word per cycle, the cores taking turns.
// The hub makes every address: a tile's words go only to the end of its own log, within its bounds,
// and only while it traces. That seals a log for both replays.
module hub_trace_logs
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic           clk_i, rst_ni,
  input  logic           start_i,  // A job with `mode_i` is about to run.
  input  logic           active_i,
  input  log_mode_e      mode_i,
  input  job_e           job_i,
  input  core_mask_t     taking_part_i,
  input  count_t         fifo_words_i, limit_bytes_i,
  input  hub_up_t        up_i[Cores],
  output core_mask_t     pull_o, push_o,
  output word_t          push_data_o,
  output word_request_t  log_o,
  input  word_response_t log_i,
  output logic           full_o,  // Some trace of this job has reached the limit.
  output logic           idle_o
);
  localparam count_t RegionBytes = TraceLogBytes >> $clog2(Cores);
  // Logs that started a power of two apart would all fight over the same L2 sets.
  localparam count_t StaggerBytes = L2Bytes / L2Ways >> $clog2(Cores);
  localparam int QueueDepth = 16;
  localparam int PullsInFlight = 6;
  typedef logic [$clog2(Cores)-1:0] core_t;
  typedef logic [$clog2(TraceFifoWords):0] credit_t;
  typedef struct packed {
    word_t data;
    paddr_t address;
    logic write;
  } access_t;

  count_t [Cores-1:0] length_q, replayed_q;  // In bytes.
  credit_t [Cores-1:0] credits_q;
  core_t turn_q, reader_q;
  core_mask_t pull_q, push_q;
  word_t push_data_q;
  access_t access_q, head;
  logic access_valid_q;
  count_t longest_q;

  logic [$clog2(QueueDepth):0] queued, unanswered;
  core_t answered;
  log_fifo #(.Bits($bits(access_t)), .Depth(QueueDepth)) accesses (
    .clk_i, .clear_i(!rst_ni), .push_i(access_valid_q), .data_i(access_q),
    .pop_i(log_o.valid && log_i.ready), .head_o(head), .count_o(queued)
  );
  log_fifo #(.Bits($bits(core_t)), .Depth(QueueDepth)) readers (
    .clk_i, .clear_i(!rst_ni), .push_i(access_valid_q && !access_q.write), .data_i(reader_q),
    .pop_i(log_i.valid), .head_o(answered), .count_o(unanswered)
  );

  assign log_o = '{data: head.data, address: head.address, padding: '0, bytes: '1,
                   write: head.write, valid: queued != '0};
  assign pull_o = pull_q;
  assign push_o = push_q;
  assign push_data_o = push_data_q;
  assign full_o = longest_q >= limit_bytes_i;
  assign idle_o = queued == '0 && unanswered == '0 && log_i.idle;

  function automatic paddr_t address_of(int tracer, count_t offset);
    return TraceLogBase + RegionBytes * tracer + (StaggerBytes * tracer + offset) % RegionBytes;
  endfunction

  always_ff @(posedge clk_i) begin
    pull_q <= '0;
    push_q <= '0;
    access_valid_q <= 1'b0;
    if (start_i) begin
      longest_q <= '0;
      for (int core = 0; core < Cores; core++) begin
        credits_q[core] <= mode_i == LogReplay && taking_part_i[core] ?
                           credit_t'(fifo_words_i) : '0;
        replayed_q[core] <= '0;
        if (mode_i == LogTrace) length_q[core] <= '0;
      end
    end else if (active_i && mode_i != LogOff) begin
      automatic logic room = int'(queued) < QueueDepth - PullsInFlight &&
                             int'(unanswered) < QueueDepth - 1;
      automatic core_mask_t wanting = '0, after_turn, served = '0;
      automatic logic stored = 1'b0;
      for (int core = 0; core < Cores; core++) begin
        wanting[core] = credits_q[core] != '0 &&
                        (mode_i == LogTrace || replayed_q[core] < length_q[source_of(core, job_i)]);
      end
      after_turn = wanting & core_mask_t'(~core_mask_t'(1) << turn_q);
      if (after_turn != '0) wanting = after_turn;
      if (room) served = wanting & -wanting;

      for (int core = 0; core < Cores; core++) begin
        credits_q[core] <= credits_q[core] + credit_t'(up_i[core].report.credit) -
                           credit_t'(served[core]);
        if (served[core]) turn_q <= core_t'(core);
        if (mode_i == LogReplay && served[core]) begin
          access_q <= '{data: '0, address: address_of(source_of(core, job_i), replayed_q[core]),
                        write: 1'b0};
          access_valid_q <= 1'b1;
          reader_q <= core_t'(core);
          replayed_q[core] <= replayed_q[core] + 8;
        end
        if (mode_i == LogTrace && up_i[core].report.log_valid && !stored &&
            length_q[core] < RegionBytes) begin
          stored = 1'b1;
          access_q <= '{data: up_i[core].data, address: address_of(core, length_q[core]),
                        write: 1'b1};
          access_valid_q <= 1'b1;
          length_q[core] <= length_q[core] + 8;
          if (length_q[core] == longest_q) longest_q <= longest_q + 8;
        end
      end
      if (mode_i == LogTrace) pull_q <= served;
      if (log_i.valid) begin
        push_q <= core_mask_t'(1) << answered;
        push_data_q <= log_i.data;
      end
    end

    if (!rst_ni) begin
      pull_q <= '0;
      push_q <= '0;
      access_valid_q <= 1'b0;
      turn_q <= '0;
      longest_q <= '0;
    end
  end

  logic unused;
  assign unused = ^{fifo_words_i, log_i.padding};
endmodule
