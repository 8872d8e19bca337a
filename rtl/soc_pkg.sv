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

  // mSWAT's run-time settings, which reach the hub as 32-bit words. See sim/mswat_settings.h.
  typedef enum logic [4:0] {
    SettingEnabled,
    SettingDetectors,  // One bit for each symptom_e.
    SettingFatalPcLow,
    SettingFatalPcHigh,
    SettingPanicPcLow,
    SettingPanicPcHigh,
    SettingHighOsInstructions,
    SettingLoopCycles,
    SettingLoopShare,
    SettingSilenceCycles,
    SettingCheckpointCycles,
    SettingFifoWords,
    SettingLogBytes,
    SettingFirstIterationCycles,
    SettingLongestIterationCycles,
    SettingTraceCycles,
    SettingRomRoutine,
    SettingForceAt
  } setting_e;
  localparam int SettingWords = 18;

  // What the hub tells the outside, as 32-bit words. See sim/mswat_status.h.
  typedef enum logic [3:0] {
    StatusChanges,  // Steps whenever any other word may have changed.
    StatusPhase,
    StatusAlarms,  // How many symptoms have started a diagnosis, and then the last of them.
    StatusSymptom,
    StatusSymptomCore,
    StatusRulings,  // How many diagnoses have ended, and then how the last one did.
    StatusVerdict,
    StatusVerdictCore,
    StatusRoute,
    StatusCheckpoints,
    StatusRollbacks,
    StatusKept,
    StatusHighOsPeak,
    StatusLoopPeak,
    StatusLoadLogPeak,  // In bytes: the most that one trace of the program held in this diagnosis.
    StatusCompareLogPeak
  } status_e;
  localparam int StatusWords = 16;

  typedef enum logic [3:0] {
    SymptomNone,
    SymptomFatalTrap,
    SymptomPanic,
    SymptomHighOs,
    SymptomLoop,  // This and the next two are the kinds of hang.
    SymptomStall,
    SymptomDeadlock,
    SymptomChecker,
    SymptomForced
  } symptom_e;

  typedef enum logic [2:0] {
    PhaseRunning,
    PhaseScreening,
    PhaseTracing,
    PhaseFirstReplay,
    PhaseSecondReplay,
    PhaseRomRoutine,
    PhaseStopped,
    PhaseExited
  } phase_e;

  typedef enum logic [2:0] {
    VerdictNone,
    VerdictDismissed,
    VerdictTransient,
    VerdictPermanent,
    VerdictSoftwareBug,
    VerdictUndiagnosed
  } verdict_e;

  typedef enum logic [2:0] {
    RouteNone,
    RouteTwoDivergences,
    RouteSecondReplay,
    RouteSilence,
    RouteRomRoutine
  } route_e;

  // What two cores' votes can make the hub do. After each job but the last two, every core is
  // reset and enters the firmware again.
  typedef enum logic [2:0] {
    JobNone,  // What the firmware finds when a symptom has just started a diagnosis.
    JobScreen,  // Run the program for `cycles`, or until a symptom or its exit.
    JobTrace,  // The same, with every core writing a trace.
    JobRomRoutine,  // Every core traces the ROM routine, from the same state.
    JobFirstReplay,  // Core i + 1 replays the last trace of core i, for every i.
    JobSecondReplay,  // Core `core` + 2 replays the last trace of `core`.
    JobResume,  // Give the verdict, and let the program go on from where it last stopped.
    JobStop  // Give the verdict, and stop for good.
  } job_e;

  // A vote, as byte offsets. `cycles` has four bytes. The hub only compares the notes, and hands
  // them back: they are all that the firmware remembers from one job to the next.
  localparam int VoteJob = 0;
  localparam int VoteRollback = 1;  // If set, the job starts with a rollback to `slot`.
  localparam int VoteSlot = 2;
  localparam int VoteCore = 3;
  localparam int VoteCycles = 4;
  localparam int VoteVerdict = 8;
  localparam int VoteRoute = 9;
  localparam int VoteSymptom = 10;  // Whose threshold a screening lowers, or a dismissal raises.
  localparam int VoteNotes = 11;
  localparam int VoteWords = 3;

  // The hub's doubleword registers, as offsets from HubBase. All but the vote and the stack are
  // read-only, hold still while the firmware runs, and look the same from every core.
  localparam int HubAgreed = 'h0000;  // The vote that started the last job.
  localparam int HubVote = 'h1000;  // The sender's own. Writing its last word casts it.
  localparam int HubSettings = 'h2000;  // By setting_e.
  localparam int HubOutcome = 'h3000;  // By outcome_e.
  localparam int HubSlotAges = 'h4000;  // By slot: the program's cycles from there to the symptom.
  localparam int HubReports = 'h5000;  // By core: a report_e for the last job.
  localparam int HubSignatures = 'h6000;  // By core: a hash of its state after the last job.
  localparam int HubStack = 'h7000;  // The sender's own.
  localparam int HubStackBytes = 512;

  typedef enum logic [2:0] {
    OutcomeSymptom,  // That ended the last job, or else started the diagnosis.
    OutcomeExit,
    OutcomeCodeWritten,  // Since the last trace began, something fetched had been written.
    OutcomeCycles,
    OutcomeNewestSlot,
    OutcomeOldestSlot
  } outcome_e;

  typedef enum logic [1:0] {
    ReportNothing,
    ReportSilent,
    ReportDiverged
  } report_e;

  localparam paddr_t FirmwareEntry = RomBase;
  localparam paddr_t RomRoutineEntry = RomBase + 4;

  function automatic logic within_region(paddr_t address, paddr_t base, paddr_t bytes);
    return address - base < bytes;
  endfunction
endpackage
