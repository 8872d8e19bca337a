// How a core meets the rest of its tile: the retirement record, the controls that checkpointing,
// tracing and replay use, and the requests to the L1 caches and devices.
package core_port_pkg;
  import soc_pkg::*;

  typedef struct packed {
    logic [3:0] padding;
    ppn_t fetch_page_end;  // Of the instruction's last byte.
    ppn_t fetch_page;  // Of its first byte. Neither means anything in an input trap.
    logic replayed;  // Retired during a replay: it touched no memory.
    // `loaded` is something that the core could not compute alone. For a trap: the trap itself
    // is, being an interrupt, a page fault or an access fault.
    logic has_input;
    logic stored;  // A store, an AMO, or an SC that succeeded.
    logic writes_rd;
    logic [5:0] rd;  // 32 and up are the f registers.
    logic [4:0] cause;  // A cause_e, for a trap.
    mode_e mode;  // Before the instruction.
    retired_e kind;
  } retired_info_t;

  // One retired instruction or trap. `info` and `pc` are always filled in; the rest is filled in
  // only under `observe`, and only where it applies.
  typedef struct packed {
    logic [11:0] padding_end;
    ppn_t data_page_end;  // Of the access's last byte.
    logic [11:0] padding;
    ppn_t data_page;
    // A load's, LR's or AMO's register result as the memory system delivered it, an SC's result,
    // or the old value of a counter, of mhartid or of a pending-interrupt CSR.
    word_t loaded;
    word_t store_data;  // Zero-extended from the size of the access.
    word_t address;  // Virtual. For a trap, the trap value.
    word_t value;  // Of rd, read from the register file at retirement.
    word_t next_pc;
    word_t pc;
    retired_info_t info;
  } retired_t;

  // Read in the same cycle, so it may depend on the record that the core shows in that cycle.
  // That record is the newest: while `hold` is set, no later one appears.
  typedef struct packed {
    // Stop at the next instruction boundary, from sleep too, even under `hold`. A core that leaves
    // reset under `halt` runs nothing. Dropping it resumes at StatePc with TLBs and L1I flushed
    // if any state was written, and with no LR reservation.
    logic halt;
    logic observe;  // Fill in whole records.
    logic narrow;  // Retire at most one instruction per cycle.
    logic hold;  // Retire nothing, take no trap, and start nothing that cannot be undone.
    logic replay;  // Inputs come from replay_feed_t and stores are dropped. Change it only halted.
  } core_control_t;

  // The inputs of a replay, read in the same cycle as core_control_t.
  typedef struct packed {
    word_t value;  // `loaded` for the oldest instruction, or the value of a forced trap.
    logic [8:0] padding;
    logic value_valid;  // Keep it until that instruction's record appears.
    // Take this trap in place of the next instruction. Keep it until the trap's record appears.
    logic trap;
    logic [4:0] cause;
    logic [6:0] padding_pages;
    // Drop everything that has not retired and fetch it again. It acts in one cycle, under `hold`
    // too, provided that `hold` has been set ever since the last record appeared.
    logic refetch;
    ppn_t [1:0] fetch_pages;  // Physical pages for fetches from even and odd virtual pages.
  } replay_feed_t;

  typedef struct packed {
    logic halted;
    logic asleep;  // In WFI, with no interrupt pending.
    logic wants_input;  // In a replay, the oldest instruction waits for `value_valid`.
  } core_status_t;

  // Access to a halted core's state_word_e words, one per cycle. A read passes through the RAT
  // and the register file, and its value shows in the next cycle. Write them in ascending order.
  typedef struct packed {
    logic valid;
    logic write;
    logic [6:0] index;
  } state_access_t;

  typedef struct packed {
    logic machine_software;
    logic machine_timer;
    logic machine_external;
    logic supervisor_external;
  } interrupts_t;

  // A look-up in an L1 cache, answered in the same cycle. A miss starts a refill when the cache has
  // room for one, and is otherwise forgotten: the core always asks again.
  typedef struct packed {
    logic valid;
    logic exclusive;  // Hit only a line that may be written.
    logic reserve;  // An LR: on a hit, keep the line for long enough that its SC can succeed.
    paddr_t address;
  } cache_request_t;

  // From this cycle on the L1D no longer hits this line, and no other core can write it earlier
  // than two cycles later.
  typedef struct packed {
    logic valid;
    paddr_t address;
  } lost_line_t;

  // A one-cycle request to a device. Data sits in the byte lanes of its aligned doubleword.
  typedef struct packed {
    logic valid;
    logic write;
    logic [7:0] bytes;
    paddr_t address;
  } io_request_t;
endpackage
