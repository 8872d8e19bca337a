// How the hub drives the memory side: checkpoints and rollback of memory, devices and guest time,
// device accesses to the hub's own registers, and the port through which logs reach memory.
package recovery_pkg;
  import soc_pkg::*;
  import config_pkg::*;

  typedef logic [$clog2(CheckpointSlots)-1:0] checkpoint_slot_t;
  typedef logic [Cores-1:0] core_mask_t;

  // The hub gives one command at a time, for one cycle, and none while `busy`. It alone knows which
  // slots are kept, and may fill them in any order. To drop a checkpoint that is not the oldest,
  // it just stops naming that slot. While nothing is kept, as after power-on, nothing is logged
  // and output leaves at once.
  typedef enum logic [2:0] {
    RecoveryNone = 0,
    // Makes `slot` the newest checkpoint, and the oldest too if none was kept. Every live core must
    // be halted, with a clean L1D. It takes one cycle and never raises `busy`. Do not name the
    // oldest slot: release or commit first.
    RecoveryCheckpoint = 1,
    // Returns to `slot`, which stays kept, and drops all newer checkpoints. It empties the
    // directory and ends every tile's transactions and device accesses, with no reply from any
    // tile. `busy` rises in the next cycle and lasts at least RollbackCycles, plus about 3 per
    // logged line. Every tile's memory must be in reset from RollbackCycles / 2 after the command,
    // or any time earlier, until `busy` falls. No tile reaches the ROM, a device or the hub
    // meanwhile.
    RecoveryRollback = 2,
    // Makes `slot` the oldest checkpoint: frees the undo log, and lets out the output, before it.
    RecoveryRelease = 3,
    // Drops every checkpoint: all output leaves, and a requested exit takes effect.
    RecoveryCommit = 4
  } recovery_op_e;
  localparam int RollbackCycles = 16;

  typedef struct packed {
    checkpoint_slot_t slot;
    recovery_op_e op;
  } recovery_command_t;

  typedef struct packed {
    // Level. These tiles get no probes and no answers, so what their L1Ds hold is lost: change it
    // only just before a rollback or during one.
    core_mask_t deconfigured;
    logic freeze_time;  // Level: mtime stands still.
    // One cycle: clears `code_written` and forgets which lines were written. A write counts when it
    // reaches the L2, so clean the L1Ds first. A rollback neither writes nor forgets.
    logic mark;
    recovery_command_t command;
  } recovery_control_t;

  // All from registers.
  typedef struct packed {
    core_mask_t timer_armed;  // mtimecmp is ahead of mtime and not all ones: it will wake the core.
    logic exit_requested;  // The finisher was written. A rollback can take that back.
    logic code_written;  // Sticky: an instruction refill read a line written since the mark.
    // The undo log is three quarters full. When it is full the L2 stops until a release.
    logic log_pressure;
    logic busy;
  } recovery_status_t;

  // The hub's commands as the undo log and the devices follow them, one cycle later.
  typedef struct packed {
    checkpoint_slot_t oldest;
    logic keeping;  // Some checkpoint is kept, and `oldest` has been saved.
    checkpoint_slot_t slot;
    logic restore;  // From `slot`, for as long as the rollback lasts.
    logic save;  // Into `slot`.
  } checkpoint_t;

  // One access to a device, for one cycle, with data in the byte lanes of its aligned doubleword.
  // No device can stall: it has the read data in a register in the next cycle.
  typedef struct packed {
    word_t data;
    paddr_t address;
    logic [13:0] padding;
    logic [7:0] port;  // The tile that sent it, as the wiring tells.
    logic [7:0] bytes;
    logic write;
    logic valid;
  } device_request_t;

  // The log port and the DMA port: aligned doublewords, in order, one per cycle while they hit in
  // the L2. A request is taken in each cycle in which `valid` and `ready` are both set. Each read
  // is answered once, 4 or more cycles later, and the answer cannot be refused. Writes get no
  // answer.
  //
  // The log port reaches only TraceLogBase, which no L1 caches and no rollback undoes (requests
  // wait during one). It writes whole doublewords and ignores `bytes`. Logs only grow, so a write
  // to the first doubleword of a line may zero the rest of that line instead of reading DRAM.
  //
  // The DMA port reaches only DramBase. It is coherent, and a rollback undoes its writes and drops
  // the requests that it has taken.
  typedef struct packed {
    word_t data;
    paddr_t address;
    logic [21:0] padding;
    logic [7:0] bytes;
    logic write;
    logic valid;
  } word_request_t;

  typedef struct packed {  // From registers.
    word_t data;
    logic [28:0] padding;
    logic idle;  // Every request taken so far is done.
    logic valid;  // `data` answers the oldest unanswered read.
    logic ready;
  } word_response_t;
endpackage
