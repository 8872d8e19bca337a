// A large table whose entries all read zero after a one-cycle clear. An entry counts only if its
// bit is set in its group's word, and that word only if the group's flip-flop is set.
module flash_table #(
    parameter int Entries = 128,
    parameter int Bits = 1
) (
    input logic clk_i,
    input logic clear_i,  // Wins over a write in the same cycle.

    input  logic                       valid_i,
    input  logic [$clog2(Entries)-1:0] index_i,
    output logic [           Bits-1:0] value_o,
    input  logic                       write_i,  // Only with valid_i.
    input  logic [           Bits-1:0] value_i
);
  localparam int GroupEntries = Entries > 64 ? 64 : Entries / 2;
  localparam int Groups = Entries / GroupEntries;

  logic [Bits-1:0] entries_q[Entries];
  logic [GroupEntries-1:0] live_q[Groups];
  logic [Groups-1:0] group_live_q;

  logic [$clog2(Groups)-1:0] group;
  logic [$clog2(GroupEntries)-1:0] member;
  logic [GroupEntries-1:0] live;
  assign {group, member} = index_i;

  always_comb begin
    live = '0;
    value_o = '0;
    if (valid_i) begin
      if (group_live_q[group]) live = live_q[group];
      if (live[member]) value_o = entries_q[index_i];
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      group_live_q <= '0;
    end else if (write_i) begin
      entries_q[index_i] <= value_i;
      live_q[group] <= live | 1 << member;
      group_live_q[group] <= 1'b1;
    end
  end
endmodule
