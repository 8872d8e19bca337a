// The unused physical registers of one register file, handed out first in, first out. Squashed
// instructions give theirs back in reverse order, so for them it is enough to step the head back.
module free_list
  import config_pkg::*;
  import core_pkg::*;
#(
    parameter  int Registers = 256,
    parameter  bit Fp        = 0,
    localparam int Bits      = $clog2(Registers)
) (
    input logic   clk_i,
    input clear_t clear_i,

    output logic            ready_o,  // It can serve a whole group.
    output logic [Bits-1:0] next_o    [Width],
    input  lane_count_t     taken_i,
    input  lane_count_t     returned_i,
    input  mapping_t        retired_i [Width]
);
  typedef logic [Bits-1:0] register_t;
  register_t registers_q[Registers];
  register_t head_q, tail_q;

  assign ready_o = register_t'(tail_q - head_q) >= register_t'(Width);
  always_comb for (int k = 0; k < Width; k++) next_o[k] = registers_q[head_q+register_t'(k)];

  always_ff @(posedge clk_i) begin
    automatic register_t tail = tail_q;
    for (int lane = 0; lane < Width; lane++) begin
      automatic logic clears = lane == 0 && clear_i.valid;
      if (clears || retired_i[lane].rd != 0 && retired_i[lane].rd[5] == Fp) begin
        automatic register_t row = register_t'(clear_i.row);
        registers_q[clears ? row : tail] <= clears ? row : register_t'(retired_i[lane].displaced);
        tail++;
      end
    end
    // The first 32 registers start out mapped.
    head_q <= clear_i.valid ? 32 : head_q + register_t'(taken_i) - register_t'(returned_i);
    tail_q <= clear_i.valid ? 0 : tail;
  end
endmodule
