// Resolves branches and jumps, and redirects the front end when the prediction was wrong. System
// instructions pass through here too, with their outcome supplied by the CSR file.
module branch_unit
  import soc_pkg::*;
  import core_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    ticket_i,
    input operation_t operation_i,
    input word_t      pc_i,
    input word_t      first_i,
    input word_t      second_i,
    input word_t      predicted_target_i,

    input logic  system_fails_i,  // It traps, or must be tried again.
    input logic  system_refetches_i,
    input logic  system_returns_i,
    input word_t system_value_i,  // A CSR's old value, or where MRET or SRET goes.

    output result_t     result_o,
    output word_t       value_o,
    output word_t       next_pc_o,
    output resolution_t resolution_o,
    output redirect_t   redirect_o
);
  result_t owner_q;
  word_t value_q, next_pc_q;
  resolution_t resolution_q;
  redirect_t redirect_q;

  assign result_o = owner_q;
  assign value_o = value_q;
  assign next_pc_o = next_pc_q;
  assign resolution_o = resolution_q;
  assign redirect_o = redirect_q;

  function automatic logic holds(logic [2:0] condition, word_t a, word_t b);
    word_t sign = {!condition[1], 63'd0};
    return (condition[2] ? (a ^ sign) < (b ^ sign) : a == b) != condition[0];
  endfunction

  always_ff @(posedge clk_i) begin
    owner_q <= '0;
    resolution_q <= '0;
    redirect_q <= '0;
    if (rst_ni && ticket_i.valid && survives(ticket_i.rob, redirect_i) && !system_fails_i) begin
      automatic word_t following = pc_after(pc_i, operation_i.compressed);
      automatic word_t target = system_value_i;
      automatic logic taken = system_returns_i, wrong = system_refetches_i;
      if (operation_i.unit == UnitSystem) value_q <= system_value_i;
      else begin
        target = operation_i.op == BranchIndirect ? first_i : pc_i;
        target = (target + sign_extend(operation_i.immediate)) & ~64'd1;
        taken = operation_i.op != BranchIf || holds(operation_i.funct3, first_i, second_i);
        wrong = taken != operation_i.predicted_taken || taken && target != predicted_target_i;
        value_q <= following;
        if (operation_i.owns_branch) resolution_q <= '{operation_i.branch, taken, wrong, 1};
      end
      owner_q   <= '{ticket_i.dst, ticket_i.rob, 1};
      next_pc_q <= taken ? target : following;
      if (wrong) begin
        redirect_q <= '{
            slots: ticket_i.slots,
            branch: operation_i.branch,
            owns_branch: operation_i.owns_branch,
            taken: taken,
            first: ticket_i.rob + 1'b1,
            valid: 1
        };
      end
    end
  end
endmodule
