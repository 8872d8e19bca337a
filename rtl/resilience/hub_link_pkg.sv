// The private link between the hub and each tile, which bypasses the caches, and the hub's own
// link with the outside. The hub knows a sender by its wires, so no core can speak for another.
package hub_link_pkg;
  import soc_pkg::*;

  typedef logic [31:0] count_t;
  typedef count_t [SettingWords-1:0] mswat_settings_t;
  typedef count_t [StatusWords-1:0] mswat_status_t;
  typedef logic [7:0] symptoms_t;  // One bit for each symptom_e that a detector can raise.

  typedef enum logic [1:0] {
    LogOff,
    LogTrace,
    LogReplay
  } log_mode_e;

  // The tile's own words, which travel after the core's state_word_e words. A checkpoint holds the
  // detectors' counts too, so that an alarm recurs where it first came.
  typedef enum logic [6:0] {
    WordLoopBranch = 7'(StateWords),  // {credit, low half of the PC}
    WordCounts,  // {loop cycles, kernel instructions}
    WordPeaks,  // Of those counts. Only read.
    WordFatalPc,  // From here on, only written.
    WordPanicPc,
    WordThresholds,  // For those counts.
    WordLimits  // {FIFO words (16 bits), loop share (16 bits), silence cycles}
  } tile_word_e;

  typedef struct packed {
    logic [13:0] padding;
    // In a replay, a read comes with the value that the word should have.
    core_port_pkg::state_access_t state;
    logic push;  // `data` is the next word of the trace to replay.
    logic pull;  // Send the oldest word of the trace.
    log_mode_e log_mode;
    logic seal;  // End the trace.
    logic clean;
    logic memory_reset;
    logic core_reset;
    logic run;
  } tile_command_t;

  typedef struct packed {
    tile_command_t command;
    word_t data;
  } hub_down_t;

  typedef struct packed {
    logic [8:0] padding;
    logic [6:0] state_index;
    logic state_valid;  // `data` is that state word.
    logic log_valid;  // `data` is the word that was pulled.
    logic credit;  // One more word may be pulled or, in a replay, pushed.
    logic diverged;
    logic finished;  // The trace is sealed and all pulled, or the replay is over.
    logic clean;
    logic asleep;
    logic halted;
    symptoms_t symptoms;  // One-cycle pulses.
  } tile_report_t;

  typedef struct packed {
    tile_report_t report;
    word_t data;
  } hub_up_t;
endpackage
