// The shape of the L1 data cache, and how long it keeps a line so that its core makes progress.
package l1d_pkg;
  import config_pkg::*;
  import coherence_pkg::*;

  localparam int Lines = L1dBytes / soc_pkg::LineBytes;
  localparam int Sets = Lines / L1Ways;
  localparam int FreshCycles = 12;  // After a refill.
  localparam int ReserveCycles = 48;  // After an LR, unless a store comes first.

  typedef logic [$clog2(Sets)-1:0] set_t;
  typedef logic [$clog2(L1Ways)-1:0] way_t;
  typedef logic [L1Ways-1:0] way_mask_t;
  typedef logic [$bits(line_address_t)-$bits(set_t)-1:0] tag_t;

  typedef struct packed {
    set_t set_index;
    way_t way;
  } index_t;

  typedef enum logic [1:0] {
    Invalid,
    Shared,
    Exclusive,
    Modified
  } mesi_e;

  // No two ways of a set hold the same tag, valid or not, so a look-up compares tags alone.
  typedef struct packed {
    tag_t  tag;
    logic  pending;  // A refill or an upgrade is on its way to this place.
    mesi_e state;
  } entry_t;

  typedef struct packed {  // All zero if no tag matched.
    index_t index;
    logic   matched;
    logic   pending;
    mesi_e  state;
  } found_t;

  typedef struct packed {
    line_address_t line;
    logic exclusive;
    logic valid;
  } miss_t;

  function automatic tag_t tag_of(line_address_t line);
    return tag_t'(line >> $bits(set_t));
  endfunction

  function automatic logic permits(mesi_e state, logic exclusive);
    return state > (exclusive ? Shared : Invalid);
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  function automatic logic needs_request(found_t found, logic exclusive);
    return !found.pending && !permits(found.state, exclusive);
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
