// The layout of mstatus, and which CSRs there are.
package csr_pkg;
  import soc_pkg::*;

  typedef logic [11:0] csr_t;

  typedef struct packed {
    logic tsr, tw, tvm, mxr, sum, mprv;
    logic [1:0] xs, fs;
    mode_e mpp;
    logic [1:0] vs;
    logic spp, mpie, ube, spie, reserved4, mie, reserved2, sie, reserved0;
  } status_t;

  typedef struct packed {
    csr_t number;
    logic raw;  // A checkpoint's access, which sees what is stored and ignores locks.
    logic valid;
  } csr_access_t;

  function automatic logic is_pmp_address(csr_t number);
    return number - CsrPmpaddr0 < csr_t'(PmpEntries);
  endfunction

  function automatic logic reads_zero(csr_t number);
    return number inside {CsrSenvcfg, CsrMenvcfg, CsrMvendorid, CsrMarchid, CsrMimpid,
        CsrMconfigptr, [12'hb03 : 12'hb1f], [12'h323 : 12'h33f], [CsrPmpaddr0 : CsrPmpaddr0 + 63]}
        || number[11:4] == CsrPmpcfg0[11:4] && !number[0];
  endfunction

  // Those that two executions of the same instructions need not read alike.
  function automatic logic is_input(csr_t number);
    return number inside {CsrCycle, CsrTime, CsrInstret, CsrMcycle, CsrMinstret, CsrMhartid,
        CsrMip, CsrSip};
  endfunction

  // Writing any other may change how younger instructions are fetched, decoded or interrupted.
  function automatic logic is_inert(csr_t number);
    return number inside {CsrFflags, CsrSscratch, CsrMscratch, CsrSepc, CsrMepc};
  endfunction

  function automatic csr_t csr_of(logic [6:0] state_word);
    unique case (state_word)
      StateMstatus: return CsrMstatus;
      StateMedeleg: return CsrMedeleg;
      StateMideleg: return CsrMideleg;
      StateMie: return CsrMie;
      StateMip: return CsrMip;
      StateMtvec: return CsrMtvec;
      StateMscratch: return CsrMscratch;
      StateMepc: return CsrMepc;
      StateMcause: return CsrMcause;
      StateMtval: return CsrMtval;
      StateMcounteren: return CsrMcounteren;
      StateMcountinhibit: return CsrMcountinhibit;
      StateStvec: return CsrStvec;
      StateSscratch: return CsrSscratch;
      StateSepc: return CsrSepc;
      StateScause: return CsrScause;
      StateStval: return CsrStval;
      StateScounteren: return CsrScounteren;
      StateSatp: return CsrSatp;
      StateFcsr: return CsrFcsr;
      StatePmpcfg0: return CsrPmpcfg0;
      StateMcycle: return CsrMcycle;
      StateMinstret: return CsrMinstret;
      default: return CsrPmpaddr0 + csr_t'(7'(state_word - StatePmpaddr0));
    endcase
  endfunction
endpackage
