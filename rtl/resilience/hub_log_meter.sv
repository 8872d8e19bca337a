// Measures the two logs that each trace merges, for experiments. Diagnosis does not depend on it.
module hub_log_meter import config_pkg::*, hub_link_pkg::*, trace_pkg::*; (
  input  logic    clk_i,
  input  logic    clear_i,  // A diagnosis begins.
  input  logic    start_i,  // A job begins.
  input  logic    tracing_i,
  input  hub_up_t up_i[Cores],
  output count_t  load_peak_o, compare_peak_o  // In bytes, over all cores and iterations.
);
  count_t [Cores-1:0] load_bytes_q, compare_bytes_q;
  logic [Cores-1:0] payload_next_q, in_load_log_q;
  count_t load_peak_q, compare_peak_q;

  assign load_peak_o = load_peak_q;
  assign compare_peak_o = compare_peak_q;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      {load_bytes_q, compare_bytes_q, payload_next_q} <= '0;
    end else if (tracing_i) begin
      for (int core = 0; core < Cores; core++) begin
        if (up_i[core].report.log_valid) begin
          automatic header_t word = up_i[core].data;
          automatic logic is_load = payload_next_q[core] ? in_load_log_q[core] : in_load_log(word);
          payload_next_q[core] <= !payload_next_q[core] && has_payload(word);
          in_load_log_q[core] <= is_load;
          if (is_load) begin
            load_bytes_q[core] <= load_bytes_q[core] + 8;
            if (load_bytes_q[core] == load_peak_q) load_peak_q <= load_peak_q + 8;
          end else begin
            compare_bytes_q[core] <= compare_bytes_q[core] + 8;
            if (compare_bytes_q[core] == compare_peak_q) compare_peak_q <= compare_peak_q + 8;
          end
        end
      end
    end
    if (clear_i) {load_peak_q, compare_peak_q} <= '0;
  end
endmodule
