// What the parts of the load-store unit pass to one another, and how bytes sit in a doubleword.
package lsu_pkg;
  import soc_pkg::*;
  import core_pkg::*;

  // A memory instruction after address generation.
  typedef struct packed {
    logic [7:0] site;  // Low bits of its PC, for the dependence predictor.
    logic loads;
    logic stores;
    logic narrow;
    logic [2:0] funct3;
    op_t op;
    ticket_t ticket;
  } memory_op_t;

  // The bytes that an access touches within one doubleword.
  typedef struct packed {
    logic [7:0] bytes;
    paddr_t address;
  } footprint_t;

  typedef struct packed {
    footprint_t footprint;
    slots_t slots;
    logic [7:0] site;
    logic cached;  // An ordinary access, whose footprint is known and whole.
    logic valid;
  } attempt_t;

  // A store whose address and data are known.
  typedef struct packed {
    footprint_t footprint;
    logic [7:0] spill;  // Its bytes in the next doubleword.
    slots_t slots;
    logic stored;  // Not a failed SC.
    logic cached;  // Still to be written to the L1D, at retirement.
    logic valid;
  } store_t;

  typedef struct packed {
    logic must_wait;
    logic forwards;
  } dependence_t;

  // Bits 15:8 are those that spill into the next doubleword.
  function automatic logic [15:0] bytes_of(logic [1:0] size, logic [2:0] offset);
    return 16'(8'(32'hff0f_0301 >> {size, 3'd0})) << offset;
  endfunction

  function automatic word_t rotate_down(word_t value, logic [2:0] bytes);
    return value >> {bytes, 3'd0} | value << {3'(-bytes), 3'd0};
  endfunction

  function automatic word_t into_lanes(word_t value, logic [2:0] offset);
    return rotate_down(value, -offset);
  endfunction

  function automatic word_t size_mask(logic [1:0] size);
    return {64{1'b1}} >> 6'(64 - (8 << size));
  endfunction

  // The register value of a load, from the byte lanes that hold its data.
  function automatic word_t out_of_lanes(word_t lanes, logic [2:0] offset, logic [2:0] funct3,
                                         logic boxed);
    word_t mask = size_mask(funct3[1:0]);
    word_t value = rotate_down(lanes, offset) & mask;
    logic fills = boxed | !funct3[2] & (value > mask >> 1);
    return value | ~mask & {64{fills}};
  endfunction
endpackage
