// Cuts two doublewords from the instruction cache into a group of instructions, which ends at the
// first branch. An instruction that straddles two lines is carried over to the next fetch.
module aligner
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
  import encoding_pkg::*;
(
    input logic        valid_i,
    input logic [ 5:1] offset_i,  // Within the line.
    input word_t       low_i,
    input word_t       high_i,
    input logic        carried_i,
    input logic [15:0] carry_i,

    output instruction_t          instructions_o[Width],
    output logic [Width-1:0][3:0] offsets_o,
    output lane_count_t           count_o,
    output logic [3:0]            halfwords_o,  // That the group's instructions take up.
    output logic                  ends_in_branch_o,
    output instruction_t          last_o,
    output logic                  carries_o,
    output logic [15:0]           carry_o
);
  always_comb begin
    automatic word_t low = low_i, high = high_i;
    automatic logic last_doubleword = offset_i[5:3] == 3'd7;
    automatic logic [3:0] available = (last_doubleword ? 4 : 8) - 4'(offset_i[2:1]);
    automatic logic open = valid_i;
    if (carried_i) begin
      {high, low} = {high_i[47:0], low_i[63:48], low_i[47:0], carry_i};
    end else begin
      low  = low_i >> {offset_i[2:1], 4'd0} | (high_i << 16) << {~offset_i[2:1], 4'd0};
      high = high_i >> {offset_i[2:1], 4'd0};
    end

    offsets_o = '0;
    count_o = 0;
    halfwords_o = 0;
    ends_in_branch_o = 0;
    last_o = '0;
    for (int lane = 0; lane < Width; lane++) begin
      instructions_o[lane] = low[31:0];
      if (open) begin
        automatic logic compressed = is_compressed(low[31:0]);
        automatic logic [3:0] after = halfwords_o + (compressed ? 1 : 2);
        open = after <= available;
        if (open) begin
          offsets_o[lane] = halfwords_o;
          count_o = lane_count_t'(lane + 1);
          halfwords_o = after;
          last_o = low[31:0];
          ends_in_branch_o = changes_flow(last_o);
          open = !ends_in_branch_o;
          low = compressed ? {high[15:0], low[63:16]} : {high[31:0], low[63:32]};
          high = compressed ? high >> 16 : high >> 32;
        end
      end
    end
    carry_o = low[15:0];
    carries_o = valid_i && offset_i[5:4] == 2'b11 && !ends_in_branch_o
        && halfwords_o + 1 == available && !is_compressed(low[31:0]);
  end
endmodule
