// Executes CSR and privileged instructions, and raises the exceptions that the front end found.
// Each is the oldest instruction when it gets here. A halted core's CSRs are read and written
// through the same port.
module system_unit
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import csr_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input ticket_t    ticket_i,
    input operation_t operation_i,
    input word_t      pc_i,
    input word_t      operand_i,

    output logic  fails_o,
    output logic  refetches_o,
    output logic  returns_o,
    output word_t value_o,

    output reply_t     reply_o,
    output exception_t exception_o,
    output word_t      trap_value_o,
    output logic       flush_translations_o,
    output logic       flush_instructions_o,
    output logic       returned_o,
    output logic       had_input_o,
    output word_t      input_o,

    input  logic  replay_i,
    input  logic  input_valid_i,
    input  word_t input_i,
    output logic  wants_input_o,

    input state_access_t state_i,
    input word_t         state_value_i,

    input  mode_e       mode_i,
    input  status_t     status_i,
    output csr_access_t access_o,
    input  logic        permitted_i,
    input  word_t       csr_i,
    input  word_t       software_pending_i,
    output logic        write_o,
    output word_t       written_o,
    output logic        mret_o,
    output logic        sret_o,
    input  word_t       mepc_i,
    input  word_t       sepc_i
);
  reply_t reply_q;
  exception_t exception_q;
  word_t trap_value_q, input_q;
  logic flush_translations_q, flush_instructions_q, returned_q, had_input_q, wants_input_q;

  assign reply_o = reply_q;
  assign exception_o = exception_q;
  assign trap_value_o = trap_value_q;
  assign flush_translations_o = flush_translations_q;
  assign flush_instructions_o = flush_instructions_q;
  assign returned_o = returned_q;
  assign had_input_o = had_input_q;
  assign input_o = input_q;
  assign wants_input_o = wants_input_q;

  logic executes, lacks_input, restores;
  exception_t exception;
  assign executes = ticket_i.oldest && survives(ticket_i.rob, redirect_i);
  assign restores = state_i.valid && state_i.write;

  always_comb begin
    access_o = '0;
    if (executes) access_o = '{operation_i.immediate[11:0], 0, operation_i.op == SystemCsr};
    else if (state_i.valid && state_i.index > StateMode) access_o = '{csr_of(state_i.index), 1, 1};
  end

  always_comb begin
    exception = '{CauseIllegalInstruction, 0};
    {lacks_input, refetches_o, mret_o, sret_o} = '0;
    value_o = csr_i;
    write_o = restores && access_o.valid;
    written_o = state_value_i;
    if (executes) begin
      automatic logic user = mode_i == ModeUser, supervisor = mode_i == ModeSupervisor;
      refetches_o = 1;
      unique case (operation_i.op)
        SystemCsr: begin
          automatic logic [4:0] field = operation_i.immediate[16:12];
          automatic word_t operand = operation_i.funct3[2] ? 64'(field) : operand_i;
          automatic logic writes = !operation_i.funct3[1] || field != 0;
          automatic word_t base;
          exception.valid = !permitted_i || writes && access_o.number[11:10] == 2'b11;
          if (replay_i && is_input(access_o.number) && !exception.valid) begin
            value_o = input_i;
            lacks_input = !input_valid_i;
          end
          // An interrupt line must not stick in mip because software set another bit.
          base = access_o.number inside {CsrMip, CsrSip} ? software_pending_i : value_o;
          written_o = !operation_i.funct3[1] ? operand
              : operation_i.funct3[0] ? base & ~operand : base | operand;
          write_o = writes && !exception.valid && !lacks_input;
          refetches_o = writes && !is_inert(access_o.number);
        end
        SystemMret: begin
          exception.valid = user || supervisor;
          mret_o = !exception.valid;
          value_o = mepc_i;
        end
        SystemSret: begin
          exception.valid = user || supervisor && status_i.tsr;
          sret_o = !exception.valid;
          value_o = sepc_i;
        end
        SystemWait: exception.valid = user || supervisor && status_i.tw;
        SystemFenceVma: exception.valid = user || supervisor && status_i.tvm;
        SystemFenceI: ;
        SystemCall:
        exception = '{user ? CauseUserCall : supervisor ? CauseSupervisorCall : CauseMachineCall, 1};
        SystemBreak: exception = '{CauseBreakpoint, 1};
        SystemFetchPageFault: exception = '{CauseFetchPage, 1};
        SystemFetchAccessFault: exception = '{CauseFetchAccess, 1};
        default: exception.valid = 1;
      endcase
    end
    fails_o   = exception.valid || lacks_input;
    returns_o = mret_o || sret_o;
  end

  always_ff @(posedge clk_i) begin
    reply_q <= '0;
    exception_q <= '0;
    returned_q <= returns_o;
    flush_translations_q <= restores;
    flush_instructions_q <= restores;
    if (redirect_i.valid || !rst_ni) wants_input_q <= 0;
    if (executes && rst_ni) begin
      reply_q <= '{ticket_i.rob, lacks_input ? ReplyAgain : ReplyThrough};
      exception_q <= exception;
      unique case (exception.cause)
        CauseBreakpoint: trap_value_q <= pc_i;
        CauseFetchPage, CauseFetchAccess: trap_value_q <= pc_i + 64'(operation_i.immediate[1:0]);
        default: trap_value_q <= '0;
      endcase
      had_input_q <= access_o.valid && is_input(access_o.number);
      input_q <= value_o;
      wants_input_q <= lacks_input;
      flush_instructions_q <= operation_i.op == SystemFenceI;
      flush_translations_q <= operation_i.op == SystemFenceVma && !fails_o || write_o
          && (access_o.number inside {CsrSatp, CsrPmpcfg0} || is_pmp_address(access_o.number));
    end
  end
endmodule
