// The only way for firmware to act: two different cores must cast the same vote, word for word.
// Each core has one ballot paper per round, which it cannot change once cast.
module hub_ballot import soc_pkg::*, config_pkg::*, recovery_pkg::*, hub_pkg::*; (
  input  logic       clk_i,
  input  logic       open_i,  // Closing the ballot forgets who has voted.
  input  logic       forget_i,  // Clears `vote_o`. Never while the ballot is open.
  input  logic       write_i,
  input  logic [7:0] voter_i,
  input  logic [1:0] word_i,
  input  word_t      data_i,
  output logic       agreed_o,
  output vote_t      vote_o  // Holds until the next agreement.
);
  vote_t papers_q[Cores], vote_q;
  core_mask_t cast_q;
  logic agreed_q;

  assign agreed_o = agreed_q;
  assign vote_o = vote_q;

  always_ff @(posedge clk_i) begin
    if (!open_i) begin
      cast_q <= '0;
      agreed_q <= 1'b0;
      if (forget_i) vote_q <= '0;
    end else if (write_i && !agreed_q && int'(voter_i) < Cores && int'(word_i) < VoteWords) begin
      automatic logic [$clog2(Cores)-1:0] voter = voter_i[$clog2(Cores)-1:0];
      automatic vote_t paper = papers_q[voter];
      paper[word_i] = data_i;
      if (!cast_q[voter]) begin
        papers_q[voter] <= paper;
        if (int'(word_i) == VoteWords - 1) begin
          cast_q[voter] <= 1'b1;
          for (int other = 0; other < Cores; other++) begin
            if (cast_q[other] && papers_q[other] == paper) begin
              agreed_q <= 1'b1;
              vote_q <= paper;
            end
          end
        end
      end
    end
  end
endmodule
