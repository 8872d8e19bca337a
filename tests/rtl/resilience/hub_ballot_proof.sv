// Whatever one core writes, and whenever, the ballot agrees only on what the good cores voted.
module hub_ballot_proof import soc_pkg::*, config_pkg::*, hub_pkg::*; (
  input logic       clk_i, rst_ni, open_i, write_i,
  input logic [7:0] voter_i, any_core_i,
  input logic [1:0] word_i,
  input word_t      data_i,
  input vote_t      any_vote_i
);
  logic [7:0] faulty_q;
  vote_t good_q, vote;
  logic [Cores-1:0][1:0] written_q;  // By each good core, which writes its words in order.
  logic agreed, open;
  assign open = open_i && rst_ni;

  hub_ballot ballot (
    .clk_i, .open_i(open), .forget_i(1'b0), .write_i, .voter_i, .word_i, .data_i,
    .agreed_o(agreed), .vote_o(vote)
  );

  always_ff @(posedge clk_i) begin
    if (!open) begin
      faulty_q <= any_core_i;
      good_q <= any_vote_i;
      written_q <= '0;
    end else if (write_i && voter_i < Cores) written_q[voter_i] <= word_i + 1;
  end

  always_comb begin
    if (write_i && voter_i != faulty_q && voter_i < Cores) begin
      assume (word_i < VoteWords && word_i == written_q[voter_i] && data_i == good_q[word_i]);
    end
    if (rst_ni) begin
      if (agreed) assert (vote == good_q);
      // What makes that inductive.
      for (int core = 0; core < Cores; core++) begin
        if (core != faulty_q && !agreed) begin
          assert (ballot.cast_q[core] == (written_q[core] == VoteWords));
          for (int word = 0; word < VoteWords; word++) begin
            if (word < written_q[core]) assert (ballot.papers_q[core][word] == good_q[word]);
          end
        end
      end
    end
  end
endmodule
