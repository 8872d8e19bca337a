// What hardware and software agree on: the memory map, CSR numbers, trap causes and the layout of
// architectural state. The build turns every localparam and enumerator here into C++.
package soc_pkg;
  typedef logic [63:0] word_t;
  typedef logic [31:0] paddr_t;
  typedef logic [19:0] ppn_t;

  localparam int LineBytes = 64;
  localparam int PageBytes = 4096;
  localparam int PmpEntries = 8;  // Their granularity is one page.

  // Devices sit where QEMU's virt board has them.
  localparam paddr_t FinisherBase = 32'h0010_0000;
  localparam paddr_t FinisherBytes = 32'h0000_1000;
  localparam paddr_t ClintBase = 32'h0200_0000;
  localparam paddr_t ClintBytes = 32'h0001_0000;
  localparam paddr_t PlicBase = 32'h0c00_0000;
  localparam paddr_t PlicBytes = 32'h0400_0000;
  localparam paddr_t UartBase = 32'h1000_0000;
  localparam paddr_t UartBytes = 32'h0000_1000;
  localparam paddr_t RomBase = 32'h2000_0000;
  localparam paddr_t RomBytes = 32'h0001_0000;
  // The hub's registers and the firmware's own memory, which only diagnosis mode can reach.
  localparam paddr_t HubBase = 32'h3000_0000;
  localparam paddr_t HubBytes = 32'h0010_0000;
  localparam paddr_t DramBase = 32'h8000_0000;  // Also the reset vector.
  localparam paddr_t DramBytes = 32'h4000_0000;  // What the cores can reach.
  // The DRAM above that holds the logs. No load, store or fetch can reach it.
  localparam paddr_t TraceLogBase = 32'hc000_0000;
  localparam paddr_t TraceLogBytes = 32'h0400_0000;
  localparam paddr_t UndoLogBase = 32'hc400_0000;
  localparam paddr_t UndoLogBytes = 32'h0c00_0000;

  localparam int ClockHertz = 2_000_000_000;
  localparam int CyclesPerTimeTick = 16;

  typedef enum logic [1:0] {
    ModeUser = 0,
    ModeSupervisor = 1,
    ModeDiagnosis = 2,  // Machine mode's rights and the hub's; no interrupts, no PMP, no way out.
    ModeMachine = 3
  } mode_e;

  // Bit 4 marks an interrupt, and the rest is the code that mcause shows.
  typedef enum logic [4:0] {
    CauseFetchAccess = 1,
    CauseIllegalInstruction = 2,
    CauseBreakpoint = 3,
    CauseLoadMisaligned = 4,
    CauseLoadAccess = 5,
    CauseStoreMisaligned = 6,
    CauseStoreAccess = 7,
    CauseUserCall = 8,
    CauseSupervisorCall = 9,
    CauseMachineCall = 11,
    CauseFetchPage = 12,
    CauseLoadPage = 13,
    CauseStorePage = 15,
    CauseSupervisorSoftware = 17,
    CauseMachineSoftware = 19,
    CauseSupervisorTimer = 21,
    CauseMachineTimer = 23,
    CauseSupervisorExternal = 25,
    CauseMachineExternal = 27
  } cause_e;

  typedef enum logic [11:0] {
    CsrFflags = 12'h001,
    CsrFrm = 12'h002,
    CsrFcsr = 12'h003,
    CsrSstatus = 12'h100,
    CsrSie = 12'h104,
    CsrStvec = 12'h105,
    CsrScounteren = 12'h106,
    CsrSenvcfg = 12'h10a,
    CsrSscratch = 12'h140,
    CsrSepc = 12'h141,
    CsrScause = 12'h142,
    CsrStval = 12'h143,
    CsrSip = 12'h144,
    CsrSatp = 12'h180,
    CsrMstatus = 12'h300,
    CsrMisa = 12'h301,
    CsrMedeleg = 12'h302,
    CsrMideleg = 12'h303,
    CsrMie = 12'h304,
    CsrMtvec = 12'h305,
    CsrMcounteren = 12'h306,
    CsrMenvcfg = 12'h30a,
    CsrMcountinhibit = 12'h320,
    CsrMscratch = 12'h340,
    CsrMepc = 12'h341,
    CsrMcause = 12'h342,
    CsrMtval = 12'h343,
    CsrMip = 12'h344,
    CsrPmpcfg0 = 12'h3a0,
    CsrPmpaddr0 = 12'h3b0,
    CsrMcycle = 12'hb00,
    CsrMinstret = 12'hb02,
    CsrCycle = 12'hc00,
    CsrTime = 12'hc01,
    CsrInstret = 12'hc02,
    CsrMvendorid = 12'hf11,
    CsrMarchid = 12'hf12,
    CsrMimpid = 12'hf13,
    CsrMhartid = 12'hf14,
    CsrMconfigptr = 12'hf15
  } csr_e;

  // The bits of each CSR that a write can change. Every CSR resets to all of them clear.
  localparam word_t MisaValue = 64'h8000_0000_0014_112d;
  localparam word_t MstatusWritable = 64'h0000_0000_007e_79aa;
  localparam word_t MstatusFixed = 64'h0000_000a_0000_0000;  // UXL and SXL say 64 bits.
  localparam word_t SstatusVisible = 64'h8000_0003_000c_6122;
  localparam word_t MedelegWritable = 64'hb3ff;
  localparam word_t MidelegWritable = 64'h222;
  localparam word_t MieWritable = 64'haaa;
  localparam word_t MipWritable = 64'h222;
  localparam word_t SipWritable = 64'h2;
  localparam word_t TvecWritable = 64'hffff_ffff_ffff_fffd;
  localparam word_t EpcWritable = 64'hffff_ffff_ffff_fffe;
  localparam word_t CauseWritable = 64'h8000_0000_0000_000f;
  localparam word_t CounterenWritable = 64'h7;
  localparam word_t CountinhibitWritable = 64'h5;
  localparam word_t SatpWritable = 64'h8000_0000_000f_ffff;  // Bare or Sv39, and no ASID.
  localparam word_t PmpaddrWritable = 64'h3fff_ffff;
  localparam word_t PmpcfgWritable = 64'h9f9f_9f9f_9f9f_9f9f;

  // A hart's architectural state, as the words that a checkpoint saves and restores.
  typedef enum logic [6:0] {
    StatePc = 0,  // Words 1 to 31 are x1 to x31.
    StateFp0 = 32,
    StateMode = 64,
    StateMstatus = 65,
    StateMedeleg = 66,
    StateMideleg = 67,
    StateMie = 68,
    StateMip = 69,  // Only the bits that software wrote.
    StateMtvec = 70,
    StateMscratch = 71,
    StateMepc = 72,
    StateMcause = 73,
    StateMtval = 74,
    StateMcounteren = 75,
    StateMcountinhibit = 76,
    StateStvec = 77,
    StateSscratch = 78,
    StateSepc = 79,
    StateScause = 80,
    StateStval = 81,
    StateScounteren = 82,
    StateSatp = 83,
    StateFcsr = 84,
    StatePmpaddr0 = 85,
    StatePmpcfg0 = 93,
    StateMcycle = 94,  // The counters come last: two executions need not agree on them.
    StateMinstret = 95
  } state_word_e;
  localparam int StateWords = 96;

  typedef enum logic [2:0] {
    RetiredOther = 0,
    RetiredBranch = 1,  // Conditional, taken or not.
    RetiredJump = 2,  // JAL, JALR, MRET and SRET.
    RetiredLoad = 3,  // LR too.
    RetiredStore = 4,
    RetiredAtomic = 5,  // AMO and SC.
    RetiredWait = 6,  // WFI.
    RetiredTrap = 7  // Not an instruction: an exception or interrupt was taken at `pc`.
  } retired_e;

  function automatic logic within_region(paddr_t address, paddr_t base, paddr_t bytes);
    return address - base < bytes;
  endfunction
endpackage
