// A little state of each shape, with combinational logic behind it.
module state_bench (
    input  logic       clk_i,
    input  logic       rst_ni,
    output logic [7:0] mixed_o
);
  logic [7:0] count_q;
  logic [0:0] flags_q[3];

  for (genvar lane = 0; lane < 2; lane++) begin : g_lane
    logic [99:0] wide_q[1024];
    always_ff @(posedge clk_i) if (rst_ni) wide_q[10'(count_q)] <= {wide_q[0][91:0], mixed_o};
  end

  assign mixed_o = count_q ^ g_lane[1].wide_q[1000][99:92] ^ 8'(flags_q[2]);

  always_ff @(posedge clk_i) begin
    count_q <= rst_ni ? count_q + 1 : '0;
    flags_q[2] <= flags_q[2];
    flags_q[1] <= flags_q[0];
    flags_q[0] <= ^mixed_o ^ flags_q[1];
  end
endmodule
