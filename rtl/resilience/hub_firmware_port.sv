// The hub as the firmware sees it: the results of the last job, the settings, the ballot, and each
// core's own stack. No address names another core's stack or vote: the sender's port selects them.
module hub_firmware_port
  import soc_pkg::*, config_pkg::*, hub_link_pkg::*, recovery_pkg::*, hub_pkg::*;
(
  input  logic             clk_i,
  input  device_request_t  request_i,
  output word_t            data_o,
  input  step_e            step_i,
  input  count_t           timer_i,
  input  logic             alarmed_i,
  input  mswat_settings_t  settings_i,
  input  symptom_e         symptom_i,
  input  logic             exit_requested_i, code_written_i,
  input  core_mask_t       silent_i, diverged_i,
  input  word_t            signature_i[Cores],
  input  checkpoint_slot_t newest_i, oldest_i,
  output checkpoint_slot_t slot_o,
  input  count_t           slot_age_i,
  output logic             agreed_o,
  output order_t           order_o
);
  localparam int StackWords = HubStackBytes / 8;

  word_t stacks_q[Cores*StackWords];
  word_t register_q, stack_word_q;
  logic from_stack_q;
  // Taken as a job ends, so that a faulty core cannot show two voters different facts.
  logic exit_requested_q, code_written_q;
  core_mask_t diverged_q;
  count_t job_cycles_q;

  int block, index;
  assign block = int'({request_i.address[19:12], 12'b0});
  assign index = int'(request_i.address[11:3]);
  assign slot_o = checkpoint_slot_t'(index);
  assign data_o = from_stack_q ? stack_word_q : register_q;

  vote_t vote;
  hub_ballot ballot (
    .clk_i, .open_i(step_i == StepVote), .forget_i(alarmed_i),
    .write_i(request_i.valid && request_i.write && block == HubVote), .voter_i(request_i.port),
    .word_i(2'(index)), .data_i(request_i.data), .agreed_o, .vote_o(vote)
  );

  logic [$bits(vote_t)-1:0] bits;
  assign bits = vote;
  assign order_o = '{
    job: job_e'(bits[8*VoteJob+:$bits(job_e)]),
    rollback: bits[8*VoteRollback],
    slot: bits[8*VoteSlot+:$bits(checkpoint_slot_t)],
    core: bits[8*VoteCore+:8],
    cycles: bits[8*VoteCycles+:$bits(count_t)],
    verdict: verdict_e'(bits[8*VoteVerdict+:$bits(verdict_e)]),
    route: route_e'(bits[8*VoteRoute+:$bits(route_e)]),
    symptom: symptom_e'(bits[8*VoteSymptom+:$bits(symptom_e)])
  };

  function automatic word_t outcome(outcome_e which);
    case (which)
      OutcomeSymptom: return word_t'(symptom_i);
      OutcomeExit: return word_t'(exit_requested_q);
      OutcomeCodeWritten: return word_t'(code_written_q);
      OutcomeCycles: return word_t'(job_cycles_q);
      OutcomeNewestSlot: return word_t'(newest_i);
      OutcomeOldestSlot: return word_t'(oldest_i);
      default: return '0;
    endcase
  endfunction

  function automatic word_t register();
    case (block)
      HubAgreed: if (index < VoteWords) return vote[index];
      HubSettings: if (index < SettingWords) return word_t'(settings_i[index]);
      HubOutcome: return outcome(outcome_e'(index));
      HubSlotAges: return word_t'(slot_age_i);
      HubReports:
      if (index < Cores) begin
        if (silent_i[index]) return word_t'(ReportSilent);
        return diverged_q[index] ? word_t'(ReportDiverged) : word_t'(ReportNothing);
      end
      HubSignatures: if (index < Cores) return signature_i[index];
      default: ;
    endcase
    return '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (step_i == StepJob) job_cycles_q <= timer_i;
    if (step_i == StepSave) begin
      exit_requested_q <= exit_requested_i;
      code_written_q <= code_written_i;
      diverged_q <= diverged_i;
    end

    if (request_i.valid) begin
      register_q <= register();
      from_stack_q <= block == HubStack;
      if (block == HubStack) begin
        automatic logic [$clog2(Cores*StackWords)-1:0] at =
            $bits(at)'(int'(request_i.port) * StackWords + index % StackWords);
        automatic word_t word = stacks_q[at];
        stack_word_q <= word;
        for (int lane = 0; lane < 8; lane++) begin
          if (request_i.bytes[lane]) word[8*lane+:8] = request_i.data[8*lane+:8];
        end
        if (request_i.write) stacks_q[at] <= word;
      end
    end
  end

  logic unused;
  assign unused = ^request_i.padding;
endmodule
