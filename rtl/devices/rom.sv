// The diagnosis firmware's code and constants. It can be loaded only while the machine is in reset.
module rom
  import soc_pkg::*;
  import coherence_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic   load_i,
    input paddr_t load_address_i,
    input word_t  load_data_i,

    input  logic          read_word_i,
    input  paddr_t        address_i,
    output word_t         word_o,
    input  logic          read_line_i,
    input  line_address_t line_i,
    output line_t         line_o
);
  typedef logic [$clog2(RomBytes/8)-1:0] index_t;

  word_t rom_q[RomBytes/8];
  word_t word_q;
  line_t line_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni && load_i) rom_q[index_t'(load_address_i>>3)] <= load_data_i;
    if (read_word_i) word_q <= rom_q[index_t'(address_i>>3)];
    if (read_line_i) begin
      for (int word = 0; word < LineWords; word++) begin
        line_q[64*word+:64] <= rom_q[index_t'({line_i, word_index_t'(word)})];
      end
    end
  end

  assign word_o = word_q;
  assign line_o = line_q;
endmodule
