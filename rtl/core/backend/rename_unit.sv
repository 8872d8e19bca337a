// Maps logical to physical registers. There is one alias table for each register file and no copy
// of it: after a squash the ROB hands back the displaced mappings, youngest first.
module rename_unit
  import config_pkg::*;
  import core_pkg::*;
(
    input logic   clk_i,
    input clear_t clear_i,

    output logic        ready_o,
    input  lane_count_t count_i,  // Of the instructions dispatched in this cycle.
    input  operands_t   operands_i[Width],
    output renamed_t    renamed_o [Width],

    input logic     undoing_i,
    input mapping_t undone_i [Width],
    input mapping_t retired_i[Width],

    input  logical_t state_register_i,
    output tag_t     state_tag_o
);
  localparam tag_t FpTag = tag_t'(1) << (TagBits - 1);

  logic [IntBits-1:0] int_rat_q[32], next_int[Width];
  logic [FpBits-1:0] fp_rat_q[32], next_fp[Width];
  lane_count_t ints_taken, fps_taken, ints_returned, fps_returned;
  logic int_ready, fp_ready;

  assign ready_o = int_ready && fp_ready;

  free_list #(
      .Registers(IntRegisters),
      .Fp(0)
  ) int_free (
      .clk_i,
      .clear_i,
      .ready_o(int_ready),
      .next_o(next_int),
      .taken_i(ints_taken),
      .returned_i(ints_returned),
      .retired_i
  );

  free_list #(
      .Registers(FpRegisters),
      .Fp(1)
  ) fp_free (
      .clk_i,
      .clear_i,
      .ready_o(fp_ready),
      .next_o(next_fp),
      .taken_i(fps_taken),
      .returned_i(fps_returned),
      .retired_i
  );

  // x0 is wired to physical register 0, which stays zero, so no RAT entry speaks for it.
  function automatic tag_t mapped(logical_t register);
    tag_t fp_tag = FpTag | tag_t'(fp_rat_q[register[4:0]]);
    tag_t int_tag = tag_t'(int_rat_q[register[4:0]]) & {TagBits{register != 0}};
    return register[5] ? fp_tag : int_tag;
  endfunction

  assign state_tag_o = mapped(state_register_i);

  always_comb begin
    automatic tag_t dsts[Width];
    ints_taken = 0;
    fps_taken  = 0;
    for (int lane = 0; lane < Width; lane++) begin
      dsts[lane] = 0;
      renamed_o[lane] = '0;
      if (count_i > lane_count_t'(lane)) begin
        automatic operands_t operands = operands_i[lane];
        automatic tag_t src1 = mapped(operands.rs1), src2 = mapped(operands.rs2), src3 = 0;
        automatic tag_t displaced = mapped(operands.rd);
        for (int older = 0; older < lane; older++) begin
          src1 = operands_i[older].rd == operands.rs1 ? dsts[older] : src1;
          src2 = operands_i[older].rd == operands.rs2 ? dsts[older] : src2;
          displaced = operands_i[older].rd == operands.rd ? dsts[older] : displaced;
        end
        if (operands.rs3 != 0) begin
          src3 = mapped(operands.rs3);
          for (int older = 0; older < lane; older++)
            if (operands_i[older].rd == operands.rs3) src3 = dsts[older];
        end
        if (operands.rd[5]) begin
          dsts[lane] = FpTag | tag_t'(next_fp[$clog2(Width)'(fps_taken)]);
          fps_taken++;
        end else begin
          dsts[lane] = tag_t'(next_int[$clog2(Width)'(ints_taken)]) & {TagBits{operands.rd != 0}};
          ints_taken += lane_count_t'(operands.rd != 0);
        end
        renamed_o[lane] = '{dsts[lane], '{operands.rd, displaced}, '{src1, src2, src3}};
      end
    end
  end

  always_comb begin
    ints_returned = 0;
    fps_returned  = 0;
    if (undoing_i) begin
      for (int lane = 0; lane < Width; lane++) begin
        ints_returned += lane_count_t'(undone_i[lane].rd != 0 && !undone_i[lane].rd[5]);
        fps_returned += lane_count_t'(undone_i[lane].rd[5]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    for (int lane = 0; lane < Width; lane++) begin
      automatic logical_t rd = undoing_i ? undone_i[lane].rd : renamed_o[lane].mapping.rd;
      automatic tag_t tag = undoing_i ? undone_i[lane].displaced : renamed_o[lane].dst;
      if (lane < 2 && clear_i.valid) begin
        rd  = {lane == 1, 5'(clear_i.row)};
        tag = tag_t'(rd[4:0]);
      end
      if (rd[5]) fp_rat_q[rd[4:0]] <= FpBits'(tag);
      else if (rd != 0) int_rat_q[rd[4:0]] <= IntBits'(tag);
    end
  end
endmodule
