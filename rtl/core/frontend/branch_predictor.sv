// Says where the branch that ends a fetch group goes, and keeps a queue of the branches in flight
// from which a redirect restores the history and the return stack.
module branch_predictor
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
  import encoding_pkg::*;
(
    input logic   clk_i,
    input logic   rst_ni,
    input clear_t clear_i,

    input  logic        predict_i,
    input  logic [15:0] address_i,    // Of the fetch group, so the look-up runs beside the cache's.
    input  flow_t       flow_i,
    input  word_t       pc_i,
    input  word_t       next_pc_i,
    output logic        taken_o,
    output word_t       target_o,
    output branch_ptr_t tail_o,
    output logic        full_o,
    input  branch_ptr_t head_i,

    input  branch_ptr_t checked_i,
    output word_t       checked_target_o,

    input resolution_t resolution_i,
    input word_t       resolved_target_i,
    input redirect_t   redirect_i
);
  localparam int StackBits = 4;
  localparam int IndirectBits = 6;

  typedef struct packed {
    logic [39:0] history;
    logic [15:0] address;
    logic [StackBits-1:0] top;
    logic conditional, calls, returns, certain;
  } branch_t;

  branch_t branches_q[BranchEntries];
  word_t targets_q[BranchEntries];
  branch_ptr_t tail_q;
  logic [39:0] history_q;
  word_t stack_q[2**StackBits];
  logic [StackBits-1:0] top_q;
  word_t indirect_q[2**IndirectBits];

  function automatic logic [IndirectBits-1:0] indirect_row(logic [15:0] address,
                                                           logic [39:0] history);
    return IndirectBits'(address) ^ IndirectBits'(address >> IndirectBits) ^ IndirectBits'(history);
  endfunction

  branch_t resolved;
  logic direction, certain;
  assign resolved = branches_q[BranchBits'(resolution_i.branch)];

  direction_predictor directions (
      .clk_i,
      .clear_i,
      .predict_i(predict_i && flow_i.conditional),
      .address_i,
      .history_i(history_q),
      .taken_o(direction),
      .certain_o(certain),
      .train_i(resolution_i.valid && resolved.conditional
               && (resolution_i.mispredicted || !resolved.certain)),
      .train_address_i(resolved.address),
      .train_history_i(resolved.history),
      .train_taken_i(resolution_i.taken)
  );

  assign taken_o = predict_i && (direction || !flow_i.conditional);
  assign tail_o = tail_q;
  assign full_o = (tail_q ^ head_i) == branch_ptr_t'(BranchEntries);
  assign checked_target_o = targets_q[BranchBits'(checked_i)];

  always_comb begin
    if (!flow_i.indirect) target_o = pc_i + sign_extend(flow_i.offset);
    else if (flow_i.returns) target_o = stack_q[top_q];
    else target_o = indirect_q[indirect_row(address_i, history_q)];
  end

  always_ff @(posedge clk_i) begin
    // The newest branch that stands, whose effect on the history and the stack is applied below.
    automatic branch_t branch = '{history: history_q, top: top_q, default: '0};
    automatic logic taken = taken_o;
    if (redirect_i.valid) begin
      if (redirect_i.branch != tail_q) branch = branches_q[BranchBits'(redirect_i.branch)];
      if (!redirect_i.owns_branch) {branch.conditional, branch.calls, branch.returns} = '0;
      taken = redirect_i.taken;
      tail_q <= redirect_i.branch + branch_ptr_t'(redirect_i.owns_branch);
    end else if (predict_i) begin
      branch.address = address_i;
      branch.conditional = flow_i.conditional;
      branch.calls = flow_i.calls;
      branch.returns = flow_i.returns;
      branch.certain = certain;
      branches_q[BranchBits'(tail_q)] <= branch;
      targets_q[BranchBits'(tail_q)] <= target_o;
      tail_q <= tail_q + 1;
    end
    history_q <= branch.conditional ? {branch.history[38:0], taken} : branch.history;
    top_q <= branch.top + StackBits'(branch.calls) - StackBits'(branch.returns);

    if (clear_i.valid) begin
      stack_q[StackBits'(clear_i.row)] <= '0;
      indirect_q[IndirectBits'(clear_i.row)] <= '0;
    end else begin
      if (predict_i && flow_i.calls) stack_q[top_q+1'b1] <= next_pc_i;
      if (resolution_i.mispredicted && !resolved.conditional && !resolved.returns)
        indirect_q[indirect_row(resolved.address, resolved.history)] <= resolved_target_i;
    end

    if (!rst_ni) begin
      tail_q <= '0;
      history_q <= '0;
      top_q <= '0;
    end
  end
endmodule
