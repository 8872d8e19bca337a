// A first-in, first-out queue. Never push when it holds Depth words, nor pop when it holds none.
module log_fifo #(
  parameter int Bits = 64,
  parameter int Depth = 16,  // A power of two.
  localparam int IndexBits = $clog2(Depth)
) (
  input  logic               clk_i, clear_i,
  input  logic               push_i,
  input  logic [Bits-1:0]    data_i,
  input  logic               pop_i,
  output logic [Bits-1:0]    head_o,
  output logic [IndexBits:0] count_o
);
  logic [Bits-1:0] words_q[Depth];
  logic [IndexBits:0] read_q, write_q;

  assign head_o = words_q[read_q[IndexBits-1:0]];
  assign count_o = write_q - read_q;

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      words_q[write_q[IndexBits-1:0]] <= data_i;
      write_q <= write_q + 1'b1;
    end
    if (pop_i) read_q <= read_q + 1'b1;
    if (clear_i) begin
      read_q <= '0;
      write_q <= '0;
    end
  end
endmodule
