// Carries instructions alongside a unit of fixed latency, and drops those that are squashed.
module ticket_pipeline
  import core_pkg::*;
#(
    parameter int Stages = 3
) (
    input  logic      clk_i,
    input  logic      rst_ni,
    input  redirect_t redirect_i,
    input  ticket_t   ticket_i,
    output result_t   result_o
);
  result_t stages_q[Stages];
  logic [Stages-1:0] used_q;

  assign result_o = stages_q[Stages-1];

  always_ff @(posedge clk_i) begin
    if (!rst_ni || ticket_i.valid || used_q != 0) begin
      used_q <= rst_ni ? {used_q[Stages-2:0], ticket_i.valid} : '0;
      stages_q[0] <= rst_ni ? result_of(ticket_i, redirect_i) : '0;
      for (int s = 1; s < Stages; s++)
        stages_q[s] <= rst_ni ? advance(stages_q[s-1], redirect_i) : '0;
    end
  end
endmodule
