// Turns the hub's commands into what the undo log and the devices follow.
module checkpoint_sequencer
  import recovery_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  recovery_command_t command_i,
    input  logic              restored_i,
    output checkpoint_t       checkpoint_o
);
  checkpoint_t checkpoint_q;
  logic [$clog2(RollbackCycles)-1:0] cycles_left_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      checkpoint_q <= '0;
    end else if (checkpoint_q.restore) begin
      if (cycles_left_q != '0) cycles_left_q <= cycles_left_q - 1'b1;
      else if (restored_i) checkpoint_q.restore <= 1'b0;
    end else if (command_i.op != RecoveryNone || checkpoint_q.save) begin
      if (checkpoint_q.save && !checkpoint_q.keeping) begin
        checkpoint_q.oldest  <= checkpoint_q.slot;
        checkpoint_q.keeping <= 1'b1;
      end
      checkpoint_q.slot <= command_i.slot;
      checkpoint_q.save <= command_i.op == RecoveryCheckpoint;
      checkpoint_q.restore <= command_i.op == RecoveryRollback;
      cycles_left_q <= '1;
      if (command_i.op == RecoveryRelease) checkpoint_q.oldest <= command_i.slot;
      if (command_i.op == RecoveryCommit) checkpoint_q.keeping <= 1'b0;
    end
  end
  assign checkpoint_o = checkpoint_q;
endmodule
