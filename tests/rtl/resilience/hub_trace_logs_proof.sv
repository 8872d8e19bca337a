// Whatever the tiles send, a log is written only while tracing, inside its own region, with a word
// from its own tile. So no core can touch another's trace, nor its own between the two replays.
module hub_trace_logs_proof
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*;
(
  input logic           clk_i, rst_ni, start_i, active_i,
  input log_mode_e      mode_i,
  input job_e           job_i,
  input core_mask_t     taking_part_i,
  input count_t         fifo_words_i, limit_bytes_i,
  input hub_up_t        up_i[Cores],
  input word_response_t log_i
);
  hub_trace_logs logs (
    .*, .pull_o(), .push_o(), .push_data_o(), .log_o(), .full_o(), .idle_o()
  );

  logic was_tracing_q;
  hub_up_t [Cores-1:0] sent_q;
  always_ff @(posedge clk_i) begin
    was_tracing_q <= active_i && mode_i == LogTrace;
    for (int core = 0; core < Cores; core++) sent_q[core] <= up_i[core];
  end

  paddr_t owner;
  assign owner = (logs.access_q.address - TraceLogBase) / (TraceLogBytes >> $clog2(Cores));

  always_comb begin
    if (rst_ni && logs.access_valid_q && logs.access_q.write) begin
      assert (was_tracing_q && owner < Cores);
      assert (sent_q[owner].report.log_valid && sent_q[owner].data == logs.access_q.data);
    end
  end
endmodule
