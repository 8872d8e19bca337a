// A place on a net where a simulation can plant a fault, by setting bits of the masks from
// outside. In synthesis it is a wire.
module fault_tap #(
    parameter int Bits = 64
) (
    input  logic            clk_i,
    input  logic [Bits-1:0] value_i,
    output logic [Bits-1:0] value_o
);
`ifdef SYNTHESIS
  assign value_o = value_i;
`else
  // No reset touches these: a permanent fault outlives it.
  logic [Bits-1:0] clear_q, set_q, flip_q;

  assign value_o = (value_i & ~clear_q | set_q) ^ flip_q;

  always_ff @(posedge clk_i) begin
    clear_q <= clear_q;
    set_q   <= set_q;
    flip_q  <= '0;
  end
`endif
endmodule
