// Keeps the line that an LR hit until its SC can succeed. A waiting probe lets one more LR start a
// reservation and no more, so a core that spins on LR cannot keep the line for ever.
module l1d_reservation
  import l1d_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic   reserve_i,
    input index_t reserve_index_i,
    input logic   store_i,
    input logic   probe_waiting_i,

    output logic   reserved_o,
    output index_t index_o
);
  logic [$clog2(ReserveCycles+1)-1:0] cycles_left_q;
  index_t index_q;
  logic extended_q;

  assign reserved_o = cycles_left_q != '0;
  assign index_o = index_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      cycles_left_q <= '0;
      extended_q <= 1'b0;
    end else if (reserve_i && !(probe_waiting_i && extended_q)) begin
      cycles_left_q <= $bits(cycles_left_q)'(ReserveCycles);
      index_q <= reserve_index_i;
      extended_q <= probe_waiting_i;
    end else if (reserved_o) begin
      cycles_left_q <= store_i ? '0 : cycles_left_q - 1'b1;
      if (!probe_waiting_i) extended_q <= 1'b0;
    end else if (!probe_waiting_i) begin
      extended_q <= 1'b0;
    end
  end
endmodule
