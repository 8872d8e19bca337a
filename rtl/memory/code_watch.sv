// Tells whether an instruction refill read a line that was written since the mark. When a written
// line leaves the L2, every line that later enters its set counts as written: it never misses one.
module code_watch
  import config_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic mark_i,
    input  job_t access_i,
    output logic code_written_o
);
  typedef struct packed {
    logic lost;
    way_mask_t written;
  } marks_t;

  marks_t marks, new_marks;
  logic updates, code_written_q;
  assign updates = access_i.installs || access_i.op inside {OpWriteback, OpDmaWrite};

  always_comb begin
    new_marks = marks;
    if (updates) begin
      new_marks.written[access_i.way] = !access_i.installs || marks.lost;
      new_marks.lost |= access_i.installs && marks.written[access_i.way];
    end
  end

  flash_table #(
      .Entries(Sets),
      .Bits($bits(marks))
  ) mark_table (
      .clk_i,
      .clear_i(!rst_ni || mark_i),
      .valid_i(updates || access_i.op == OpFetch),
      .index_i(set_t'(access_i.line)),
      .value_o(marks),
      .write_i(updates),
      .value_i(new_marks)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni || mark_i) code_written_q <= 1'b0;
    else if (access_i.op == OpFetch && marks.written[access_i.way]) code_written_q <= 1'b1;
  end
  assign code_written_o = code_written_q;

  logic unused;
  assign unused = ^{access_i.line, access_i.slot, access_i.tile, access_i.part};
endmodule
