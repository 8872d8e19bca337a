// The messages between a tile's caches and the uncore. Every field comes from a register, and the
// wide ones start on 32-bit boundaries, which lets a simulator move them without shifting.
//
// A "held" message stays on the link until its one-cycle acknowledgement comes back. Its receiver
// ignores it while that acknowledgement is up, so neither end needs a buffer.
package coherence_pkg;
  import soc_pkg::*;

  localparam int LineOffsetBits = $clog2(LineBytes);
  localparam int LineWords = LineBytes / 8;
  typedef logic [8*LineBytes-1:0] line_t;
  typedef logic [31-LineOffsetBits:0] line_address_t;
  typedef logic [$clog2(LineWords)-1:0] word_index_t;
  typedef logic [$clog2(config_pkg::Cores)-1:0] tile_t;
  typedef logic [2:0] miss_id_t;  // Which of an L1D's miss registers asked.

  typedef struct packed {
    line_address_t line;
    logic padding;
    miss_id_t id;
    logic exclusive;
    logic valid;
  } line_request_t;

  typedef struct packed {
    line_t data;
    line_address_t line;
    logic [4:0] padding;
    logic valid;
  } writeback_t;

  typedef struct packed {
    line_address_t line;
    logic [3:0] padding;
    logic invalidate;  // Otherwise the L1D may keep a shared copy.
    logic valid;
  } probe_t;

  typedef struct packed {
    line_t data;
    logic [25:0] padding;
    miss_id_t id;
    logic exclusive;
    logic for_l1i;
    logic for_l1d;
  } grant_t;

  typedef struct packed {
    word_t data;
    paddr_t address;
    logic [21:0] padding;
    logic [7:0] bytes;
    logic write;
    logic valid;
  } io_message_t;

  // A race recorder stamps coherence replies with the sender's instruction count, and the L2 hands
  // that on with the grant. A tile with no recorder sends zero.
  typedef struct packed {
    logic [30:0] instruction_count;
    logic valid;
  } probe_reply_t;

  typedef struct packed {
    writeback_t writeback;  // Held. No request for its line is sent until it is taken.
    io_message_t io;  // Held until `io_done`.
    probe_reply_t probe_reply;  // Acknowledges the probe, once any dirty data has been taken.
    line_request_t fetch;  // Held. From the L1I, for DRAM or ROM.
    line_request_t request;  // Held. From the L1D.
  } mem_up_t;

  typedef struct packed {
    logic [27:0] padding;
    logic io_done;
    logic writeback_taken;
    logic fetch_taken;
    logic request_taken;
  } acknowledgements_t;

  typedef struct packed {
    grant_t grant;  // For one cycle: the cache made room when it asked.
    word_t io_data;
    logic [31:0] instruction_count;  // Of the last probe reply that this tile waited for.
    probe_t probe;  // Held. It never overtakes a grant.
    acknowledgements_t acknowledgements;
  } mem_down_t;

  // verilator lint_off UNUSEDSIGNAL
  function automatic line_address_t line_of(paddr_t address);
    return address[31:LineOffsetBits];
  endfunction

  function automatic word_index_t word_of(paddr_t address);
    return address[LineOffsetBits-1:3];
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  function automatic paddr_t address_of(line_address_t line);
    return {line, LineOffsetBits'(0)};
  endfunction

  function automatic word_t merge_bytes(word_t old_word, word_t new_word, logic [7:0] bytes);
    word_t mask;
    // Spreads the eight enables to one per byte, in three steps instead of eight.
    mask = word_t'(bytes);
    mask = (mask | mask << 28) & 64'h0000_000f_0000_000f;
    mask = (mask | mask << 14) & 64'h0003_0003_0003_0003;
    mask = (mask | mask << 7) & 64'h0101_0101_0101_0101;
    mask |= mask << 1;
    mask |= mask << 2;
    mask |= mask << 4;
    return old_word & ~mask | new_word & mask;
  endfunction
endpackage
