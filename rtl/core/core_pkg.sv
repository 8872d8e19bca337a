// The pipeline's vocabulary: one struct for each boundary between stages, each within 64 bits.
package core_pkg;
  import config_pkg::*;
  import soc_pkg::*;

  function automatic int larger(int a, int b);
    return a > b ? a : b;
  endfunction

  localparam int RobBits = $clog2(RobEntries);
  localparam int LoadBits = $clog2(LoadQueueEntries);
  localparam int StoreBits = $clog2(StoreQueueEntries);
  localparam int BranchBits = $clog2(BranchEntries);
  localparam int IntBits = $clog2(IntRegisters);
  localparam int FpBits = $clog2(FpRegisters);
  localparam int TagBits = larger(IntBits, FpBits) + 1;
  localparam int ClearBits = larger(TagBits - 1, $clog2(PredictorEntries));

  // A pointer into a circular queue has one bit more than its index, to tell full from empty.
  typedef logic [RobBits:0] rob_ptr_t;
  typedef logic [LoadBits:0] load_ptr_t;
  typedef logic [StoreBits:0] store_ptr_t;
  typedef logic [BranchBits:0] branch_ptr_t;
  typedef logic [$clog2(Width+1)-1:0] lane_count_t;

  typedef logic [5:0] logical_t;  // 32 and up are the f registers; 0 doubles as "none".
  typedef logic [TagBits-1:0] tag_t;  // A physical register; the top bit marks floating point.

  // After reset, every table clears the row with this number.
  typedef struct packed {
    logic valid;
    logic [ClearBits-1:0] row;
  } clear_t;

  // Issue ports, one for each functional unit.
  localparam int AluPort = 0;
  localparam int LoadPort = AluPort + AluUnits;
  localparam int BranchPort = LoadPort + LoadUnits;
  localparam int DividePort = BranchPort + 1;
  localparam int FpAddPort = DividePort + 1;
  localparam int FpMultiplyPort = FpAddPort + FpAddUnits;
  localparam int FpDividePort = FpMultiplyPort + 1;
  localparam int StorePort = FpDividePort + 1;
  localparam int Ports = StorePort + StoreUnits;
  localparam int IntBuses = FpAddPort + 1;  // The ports that can write an integer register.
  localparam int MemoryUnits = LoadUnits + StoreUnits;
  localparam int FpUnits = StorePort - FpAddPort;

  typedef enum logic [3:0] {
    UnitAlu,
    UnitMultiply,
    UnitDivide,
    UnitBranch,
    UnitSystem,  // Runs on the branch unit's port, once it is the oldest instruction.
    UnitLoad,
    UnitStore,
    UnitAtomic,  // AMO and SC: a load and a store.
    UnitFpAdd,
    UnitFpToInt,  // Only the first FP adder has a bus to the integer registers.
    UnitFpMultiply,
    UnitFpDivide
  } unit_e;

  // What operation_t.op means to each unit; floating point has fpu_pkg::fp_op_e.
  typedef logic [4:0] op_t;
  localparam op_t AluPlain = 0, AluAlternate = 1, AluAddToPc = 2;  // Alternate: SUB and SRA.
  localparam op_t BranchIf = 0, BranchJump = 1, BranchIndirect = 2;
  localparam op_t SystemCsr = 0, SystemCall = 1, SystemBreak = 2, SystemMret = 3, SystemSret = 4;
  localparam op_t SystemWait = 5, SystemFenceI = 6, SystemFenceVma = 7, SystemIllegal = 8;
  localparam op_t SystemFetchPageFault = 9, SystemFetchAccessFault = 10;
  // Atomics keep their funct5.
  localparam op_t AtomicAdd = 0, AtomicReserve = 2, AtomicConditional = 3;
  localparam op_t AtomicXor = 4, AtomicOr = 8, AtomicAnd = 12, AtomicMin = 16, AtomicMax = 20;
  localparam op_t AtomicMinUnsigned = 24, AtomicMaxUnsigned = 28, MemoryPlain = 31;

  typedef struct packed {
    logic [31:0] immediate;  // For a CSR instruction: its rs1 field above the CSR's number.
    branch_ptr_t branch;  // This instruction's entry in the branch queue, or the next branch's.
    logic owns_branch;
    logic predicted_taken;
    logic compressed;
    logic uses_immediate;
    logic narrow;  // A W instruction, or single precision.
    logic [2:0] funct3;  // The rounding mode in it is never the dynamic one.
    op_t op;
    unit_e unit;
  } operation_t;

  typedef struct packed {logical_t rd, rs1, rs2, rs3;} operands_t;
  typedef struct packed {tag_t src1, src2, src3;} sources_t;
  typedef struct packed {
    logical_t rd;
    tag_t displaced;  // What rd was mapped to before: freed at retirement, put back on a squash.
  } mapping_t;
  typedef struct packed {
    tag_t dst;
    mapping_t mapping;
    sources_t sources;
  } renamed_t;

  typedef struct packed {ppn_t last, first;} pages_t;

  // Up to Width consecutive instructions, of which only the last can be a branch.
  typedef struct packed {
    logic [Width-1:0][3:0] offsets;  // From the group's PC, in halfwords.
    branch_ptr_t branch;
    logic owns_branch;
    logic predicted_taken;
    logic page_fault;
    logic access_fault;
    logic straddles;  // The first instruction began in the previous line.
    lane_count_t count;
  } group_t;

  typedef struct packed {
    load_ptr_t  load;
    store_ptr_t store;
  } slots_t;  // An instruction's entries in the two queues, or those of the next that has one.

  typedef struct packed {
    logic valid;
    logic again;  // It has been issued before.
    logic oldest;  // Nothing older is in flight, and no interrupt will come before it.
    rob_ptr_t rob;
  } grant_t;

  // What follows an instruction through its unit.
  typedef struct packed {
    slots_t slots;
    tag_t dst;
    logic again;
    logic oldest;
    rob_ptr_t rob;
    logic valid;
  } ticket_t;

  // All zero when there is no result.
  typedef struct packed {
    tag_t dst;
    rob_ptr_t rob;
    logic valid;
  } result_t;

  // Squashes `first` and everything younger.
  typedef struct packed {
    slots_t slots;
    branch_ptr_t branch;
    logic owns_branch;
    logic taken;
    rob_ptr_t first;
    logic valid;
  } redirect_t;

  typedef struct packed {
    branch_ptr_t branch;
    logic taken;
    logic mispredicted;
    logic valid;
  } resolution_t;

  // A memory or system instruction stays in the scheduler until its unit says that it is through.
  typedef enum logic [2:0] {
    ReplyNone,
    ReplyThrough,
    ReplyAgain,
    ReplyAfterRefill,  // Of the cache or the TLB.
    ReplyAfterStore,
    ReplyWhenOldest
  } reply_e;
  typedef struct packed {
    rob_ptr_t rob;
    reply_e   kind;
  } reply_t;

  // Only the oldest instruction ever raises one.
  typedef struct packed {
    cause_e cause;
    logic   valid;
  } exception_t;

  // What retirement needs from one ROB entry, besides its PCs and pages.
  typedef struct packed {
    tag_t dst;
    mapping_t mapping;
    logic [4:0] fp_flags;
    logic owns_branch;
    op_t op;
    unit_e unit;
    logic [1:0] size;
    logic done;
  } finished_t;

  // The effect of one cycle's retirement on the CSRs.
  typedef struct packed {
    logic [4:0] fp_flags;
    logic fp_dirty;
    lane_count_t count;
  } progress_t;

  typedef struct packed {
    mode_e mode;
    logic  user_pages;  // mstatus.SUM
    logic  executable_is_readable;  // mstatus.MXR
  } rights_t;

  function automatic logic survives(rob_ptr_t rob, redirect_t redirect);
    rob_ptr_t distance = rob - redirect.first;
    return !redirect.valid || distance[RobBits];
  endfunction

  function automatic result_t result_of(ticket_t ticket, redirect_t redirect);
    return ticket.valid && survives(ticket.rob, redirect) ? '{ticket.dst, ticket.rob, 1'b1} : '0;
  endfunction

  function automatic result_t advance(result_t result, redirect_t redirect);
    return survives(result.rob, redirect) ? result : '0;
  endfunction

  function automatic logic reads_memory(unit_e unit);
    return unit == UnitLoad || unit == UnitAtomic;
  endfunction

  function automatic logic writes_memory(unit_e unit);
    return unit == UnitStore || unit == UnitAtomic;
  endfunction

  function automatic word_t sign_extend(logic [31:0] value);
    return 64'(signed'(value));
  endfunction

  function automatic word_t pc_after(word_t pc, logic compressed);
    return pc + (compressed ? 2 : 4);
  endfunction
endpackage
