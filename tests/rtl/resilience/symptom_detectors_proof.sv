// The checker symptom is raised exactly when a spare input was high, whatever the core retires.
module symptom_detectors_proof import soc_pkg::*, config_pkg::*, core_port_pkg::*; (
  input logic                       clk_i, rst_ni, active_i,
  input logic [$clog2(Width+1)-1:0] retired_count_i,
  input retired_t                   retired_i[Width],
  input logic [3:0]                 checker_i,
  input state_access_t              state_i,
  input word_t                      state_write_i
);
  hub_link_pkg::symptoms_t symptoms;
  logic was_high_q;

  symptom_detectors detectors (.*, .clear_i(!rst_ni), .state_read_o(), .symptoms_o(symptoms));

  always_ff @(posedge clk_i) was_high_q <= rst_ni && checker_i != '0;
  always_comb if (rst_ni) assert (symptoms[SymptomChecker] == was_high_q);
endmodule
