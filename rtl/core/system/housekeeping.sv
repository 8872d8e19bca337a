// Clears the core's tables after reset, and tells when a stopped core has come fully to rest.
module housekeeping
  import config_pkg::*;
  import core_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_ni,
    output clear_t clear_o,
    input  logic   stopped_i,
    output logic   idle_o
);
  // Long enough for an abandoned division, the slowest thing that runs on by itself.
  localparam int RestCycles = FpDivideLatency + 8;

  clear_t clear_q;
  logic [$clog2(RestCycles+1)-1:0] rest_q;

  assign clear_o = clear_q;
  assign idle_o  = stopped_i && rest_q == 0;

  always_ff @(posedge clk_i) begin
    if (clear_q.valid) clear_q <= '{valid: !(&clear_q.row), row: clear_q.row + 1'b1};
    if (!rst_ni) clear_q <= '{valid: 1, row: 0};
    if (!stopped_i || !rst_ni) rest_q <= $bits(rest_q)'(RestCycles);
    else if (rest_q != 0) rest_q <= rest_q - 1'b1;
  end
endmodule
