// The control and status registers and the privilege mode, and how traps and returns change them.
module csr_file
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
  import csr_pkg::*;
(
    input logic        clk_i,
    input logic        rst_ni,
    input logic [7:0]  hart_id_i,
    input word_t       time_i,
    input interrupts_t interrupts_i,

    input  csr_access_t access_i,
    output logic        permitted_o,  // It exists, and the current mode may read it.
    output word_t       value_o,
    output word_t       software_pending_o,
    input  logic        write_i,
    input  word_t       value_i,
    input  logic        write_mode_i,

    input  logic  mret_i,
    input  logic  sret_i,
    output word_t mepc_o,
    output word_t sepc_o,

    input  logic      running_i,
    input  progress_t progress_i,
    input  logic      trap_i,
    input  cause_e    trap_cause_i,
    input  word_t     trap_pc_i,
    input  word_t     trap_value_i,
    output word_t     handler_o,
    output logic      wakes_o,
    output exception_t interrupt_o,

    output mode_e        mode_o,
    output status_t      status_o,
    output logic [2:0]   rounding_o,
    output satp_t        satp_o,
    output pmp_configs_t pmp_configs_o,
    output pmp_address_t pmp_addresses_o[PmpEntries]
);
  localparam logic [1:0] Dirty = 2'b11;

  mode_e mode_q;
  status_t status_q;
  logic [15:0] medeleg_q;
  logic [11:0] mideleg_q, mie_q, mip_q, lines_q;
  word_t mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q, mcycle_q, minstret_q;
  word_t stvec_q, sscratch_q, sepc_q, scause_q, stval_q;
  logic [2:0] mcounteren_q, scounteren_q, mcountinhibit_q, frm_q;
  logic [4:0] fflags_q;
  satp_t satp_q;
  logic uncounted_q;  // The instruction that wrote minstret has yet to retire.

  assign mode_o = mode_q;
  assign status_o = status_q;
  assign rounding_o = frm_q;
  assign satp_o = satp_q;
  assign mepc_o = mepc_q;
  assign sepc_o = sepc_q;
  assign software_pending_o = 64'(mip_q);

  word_t pmp_address;
  pmp_registers pmp (
      .clk_i,
      .rst_ni,
      .access_i,
      .value_o(pmp_address),
      .write_i,
      .value_i,
      .configs_o(pmp_configs_o),
      .addresses_o(pmp_addresses_o)
  );

  logic [11:0] pending;
  assign pending = mip_q | lines_q;
  assign wakes_o = (pending & mie_q) != 0;

  always_comb begin
    interrupt_o = '0;
    if (wakes_o && mode_q != ModeDiagnosis) begin
      automatic logic [11:0] taken = '0;
      if (mode_q != ModeMachine || status_q.mie) taken = pending & mie_q & ~mideleg_q;
      if (taken == 0 && (mode_q == ModeUser || mode_q == ModeSupervisor && status_q.sie))
        taken = pending & mie_q & mideleg_q;
      interrupt_o.valid = taken != 0;
      if (taken[11]) interrupt_o.cause = CauseMachineExternal;
      else if (taken[3]) interrupt_o.cause = CauseMachineSoftware;
      else if (taken[7]) interrupt_o.cause = CauseMachineTimer;
      else if (taken[9]) interrupt_o.cause = CauseSupervisorExternal;
      else if (taken[1]) interrupt_o.cause = CauseSupervisorSoftware;
      else interrupt_o.cause = CauseSupervisorTimer;
    end
  end

  logic delegated;
  always_comb begin
    delegated = 0;
    handler_o = '0;
    if (trap_i) begin
      automatic logic [15:0] delegation = trap_cause_i[4] ? 16'(mideleg_q) : medeleg_q;
      automatic word_t vector;
      delegated = mode_q <= ModeSupervisor && delegation[trap_cause_i[3:0]];
      vector = delegated ? stvec_q : mtvec_q;
      handler_o = {vector[63:2] + (vector[0] && trap_cause_i[4] ? 62'(trap_cause_i[3:0]) : 0), 2'd0};
    end
  end

  always_comb begin
    permitted_o = 0;
    value_o = '0;
    if (access_i.valid) begin
      automatic csr_t number = access_i.number;
      automatic word_t status = 64'(status_q) | MstatusFixed | {status_q.fs == Dirty, 63'd0};
      automatic logic [2:0] counters = mode_q >= ModeDiagnosis ? '1
          : mode_q == ModeSupervisor ? mcounteren_q : mcounteren_q & scounteren_q;
      permitted_o = 1;
      unique case (number)
        CsrFflags: value_o = 64'(fflags_q);
        CsrFrm: value_o = 64'(frm_q);
        CsrFcsr: value_o = 64'({frm_q, fflags_q});
        CsrSstatus: value_o = status & SstatusVisible;
        CsrSie: value_o = 64'(mie_q & mideleg_q);
        CsrStvec: value_o = stvec_q;
        CsrScounteren: value_o = 64'(scounteren_q);
        CsrSscratch: value_o = sscratch_q;
        CsrSepc: value_o = sepc_q;
        CsrScause: value_o = scause_q;
        CsrStval: value_o = stval_q;
        CsrSip: value_o = 64'(pending & mideleg_q);
        CsrSatp: value_o = {satp_q.sv39, 43'd0, satp_q.root};
        CsrMstatus: value_o = status;
        CsrMisa: value_o = MisaValue;
        CsrMedeleg: value_o = 64'(medeleg_q);
        CsrMideleg: value_o = 64'(mideleg_q);
        CsrMie: value_o = 64'(mie_q);
        CsrMtvec: value_o = mtvec_q;
        CsrMcounteren: value_o = 64'(mcounteren_q);
        CsrMcountinhibit: value_o = 64'(mcountinhibit_q);
        CsrMscratch: value_o = mscratch_q;
        CsrMepc: value_o = mepc_q;
        CsrMcause: value_o = mcause_q;
        CsrMtval: value_o = mtval_q;
        CsrMip: value_o = 64'(access_i.raw ? mip_q : pending);
        CsrPmpcfg0: value_o = pmp_configs_o;
        CsrMcycle, CsrCycle: value_o = mcycle_q;
        CsrMinstret, CsrInstret: value_o = minstret_q;
        CsrTime: value_o = time_i;
        CsrMhartid: value_o = 64'(hart_id_i);
        default: begin
          if (is_pmp_address(number)) value_o = pmp_address;
          permitted_o = reads_zero(number);
        end
      endcase
      if (mode_q < ModeDiagnosis && mode_q < number[9:8] || number <= CsrFcsr && status_q.fs == 0
          || number == CsrSatp && mode_q == ModeSupervisor && status_q.tvm
          || number inside {[CsrCycle : CsrInstret]} && !counters[number[1:0]])
        permitted_o = 0;
    end
  end

  function automatic word_t merged(word_t old, word_t writable);
    return old & ~writable | value_i & writable;
  endfunction

  always_ff @(posedge clk_i) begin
    lines_q <= 12'(interrupts_i.machine_external) << 11 | 12'(interrupts_i.machine_timer) << 7
        | 12'(interrupts_i.supervisor_external) << 9 | 12'(interrupts_i.machine_software) << 3;
    if (running_i && !mcountinhibit_q[0]) mcycle_q <= mcycle_q + 1;
    if (progress_i.count != 0) begin
      if (!mcountinhibit_q[2] && !uncounted_q) minstret_q <= minstret_q + 64'(progress_i.count);
      uncounted_q <= 0;
      fflags_q <= fflags_q | progress_i.fp_flags;
      if (progress_i.fp_dirty) status_q.fs <= Dirty;
    end

    if (write_i) begin
      if (access_i.number <= CsrFcsr && !access_i.raw) status_q.fs <= Dirty;
      case (access_i.number)
        CsrFflags: fflags_q <= value_i[4:0];
        CsrFrm: frm_q <= value_i[2:0];
        CsrFcsr: {frm_q, fflags_q} <= value_i[7:0];
        CsrSstatus: status_q <= status_t'(merged(64'(status_q), MstatusWritable & SstatusVisible));
        CsrSie: mie_q <= 12'(merged(64'(mie_q), 64'(mideleg_q)));
        CsrStvec: stvec_q <= value_i & TvecWritable;
        CsrScounteren: scounteren_q <= 3'(value_i & CounterenWritable);
        CsrSscratch: sscratch_q <= value_i;
        CsrSepc: sepc_q <= value_i & EpcWritable;
        CsrScause: scause_q <= value_i & CauseWritable;
        CsrStval: stval_q <= value_i;
        CsrSip: mip_q <= 12'(merged(64'(mip_q), SipWritable & 64'(mideleg_q)));
        CsrSatp: if (value_i[62:60] == 0) satp_q <= {value_i[63], ppn_t'(value_i & SatpWritable)};
        CsrMstatus: begin
          automatic status_t written = status_t'(value_i & MstatusWritable);
          if (written.mpp == ModeDiagnosis) written.mpp = status_q.mpp;
          status_q <= written;
        end
        CsrMedeleg: medeleg_q <= 16'(value_i & MedelegWritable);
        CsrMideleg: mideleg_q <= 12'(value_i & MidelegWritable);
        CsrMie: mie_q <= 12'(value_i & MieWritable);
        CsrMtvec: mtvec_q <= value_i & TvecWritable;
        CsrMcounteren: mcounteren_q <= 3'(value_i & CounterenWritable);
        CsrMcountinhibit: mcountinhibit_q <= 3'(value_i & CountinhibitWritable);
        CsrMscratch: mscratch_q <= value_i;
        CsrMepc: mepc_q <= value_i & EpcWritable;
        CsrMcause: mcause_q <= value_i & CauseWritable;
        CsrMtval: mtval_q <= value_i;
        CsrMip: mip_q <= 12'(value_i & MipWritable);
        CsrMcycle: mcycle_q <= value_i;
        CsrMinstret: {minstret_q, uncounted_q} <= {value_i, !access_i.raw};
        default: ;
      endcase
    end
    if (write_mode_i) mode_q <= mode_e'(value_i);

    if (trap_i) begin
      automatic word_t cause = {trap_cause_i[4], 59'd0, trap_cause_i[3:0]};
      if (delegated) begin
        sepc_q <= trap_pc_i;
        scause_q <= cause;
        stval_q <= trap_value_i;
        {status_q.spp, status_q.spie, status_q.sie} <= {mode_q[0], status_q.sie, 1'b0};
        mode_q <= ModeSupervisor;
      end else begin
        mepc_q <= trap_pc_i;
        mcause_q <= cause;
        mtval_q <= trap_value_i;
        {status_q.mpie, status_q.mie} <= {status_q.mie, 1'b0};
        status_q.mpp <= mode_q == ModeDiagnosis ? ModeMachine : mode_q;
        if (mode_q != ModeDiagnosis) mode_q <= ModeMachine;
      end
    end
    if (mret_i || sret_i) begin
      automatic mode_e mode = mret_i ? status_q.mpp : mode_e'({1'b0, status_q.spp});
      if (mret_i) {status_q.mie, status_q.mpie, status_q.mpp} <= {status_q.mpie, 1'b1, ModeUser};
      else {status_q.sie, status_q.spie, status_q.spp} <= {status_q.spie, 2'b10};
      if (mode != ModeMachine) status_q.mprv <= 0;
      if (mode_q != ModeDiagnosis) mode_q <= mode;
    end

    if (!rst_ni) begin
      mode_q <= ModeMachine;
      {status_q, medeleg_q, mideleg_q, mie_q, mip_q, satp_q, uncounted_q} <= '0;
      {mcounteren_q, scounteren_q, mcountinhibit_q, frm_q, fflags_q} <= '0;
      {mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q, mcycle_q, minstret_q} <= '0;
      {stvec_q, sscratch_q, sepc_q, scause_q, stval_q} <= '0;
    end
  end
endmodule
