// Small designs for the tests of rtl/synth. Each but the first and last has one planted mistake.

module sound (input logic clk_i, write_i, input logic [7:0] address_i, input logic [63:0] data_i,
              output logic [63:0] data_o);
  logic [63:0] words_q[256];
  always_ff @(posedge clk_i) if (write_i) words_q[address_i] <= data_i;
  assign data_o = words_q[address_i];
endmodule

module with_latch (input logic enable_i, data_i, output logic held_o);
  always @* if (enable_i) held_o = data_i;
endmodule

module gate (input logic a_i, b_i, output logic y_o);
  assign y_o = a_i ^ b_i;
endmodule

module with_loop (input logic a_i, b_i, output logic y_o);
  logic middle;
  gate first (.a_i, .b_i(y_o), .y_o(middle));
  gate second (.a_i(middle), .b_i, .y_o);
endmodule

module with_packed_array (input logic clk_i, write_i, input logic [7:0] address_i,
                          input logic [63:0] data_i, output logic [63:0] data_o);
  logic [255:0][63:0] words_q;
  always_ff @(posedge clk_i) if (write_i) words_q[address_i] <= data_i;
  assign data_o = words_q[address_i];
endmodule

module with_unnamed_register (input logic clk_i, data_i, output logic data_o);
  always_ff @(posedge clk_i) data_o <= data_i;
endmodule

module with_unnamed_memory (input logic clk_i, input logic [3:0] address_i, data_i,
                            output logic [3:0] data_o);
  logic [3:0] words[16];
  always_ff @(posedge clk_i) words[address_i] <= data_i;
  assign data_o = words[address_i];
endmodule

// The last port writes only part of a word. Reads are checked against plain flip-flops.
module three_writers (input logic clk_i, input logic [2:0] write_i,
                      input logic [2:0][2:0] address_i, input logic [2:0][3:0] data_i,
                      input logic [2:0] read_address_i, output logic agrees_o);
  logic [3:0] words_q[8];
  logic [7:0][3:0] expected_q;
  always_ff @(posedge clk_i) begin
    for (int port = 0; port < 2; port++) begin
      if (write_i[port]) words_q[address_i[port]] <= data_i[port];
      if (write_i[port]) expected_q[address_i[port]] <= data_i[port];
    end
    if (write_i[2]) words_q[address_i[2]][3:2] <= data_i[2][3:2];
    if (write_i[2]) expected_q[address_i[2]][3:2] <= data_i[2][3:2];
  end
  assign agrees_o = words_q[read_address_i] == expected_q[read_address_i];
endmodule
