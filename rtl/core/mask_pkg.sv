// Sets of queue entries, one bit each in a machine word, so that the work on them follows events
// and not entries. A queue is circular, and its size is a power of two up to 64.
package mask_pkg;
  typedef logic [63:0] mask_t;
  typedef logic [5:0] position_t;

  function automatic mask_t only(position_t position);
    return 64'd1 << position;
  endfunction

  function automatic mask_t below(position_t position);
    return only(position) - 1;
  endfunction

  // The entries from `first` up to but not including `last`, going round; none if they are equal.
  function automatic mask_t between(position_t first, position_t last);
    return below(first) ^ below(last) ^ {64{last < first}};
  endfunction

  // The entries of a queue from one pointer to another. Pointers count modulo twice its size.
  function automatic mask_t span(logic [6:0] first, logic [6:0] last, logic [6:0] size);
    position_t wrap = position_t'(size - 1'b1);
    if (((last - first) & size) != 0) return '1;
    return between(position_t'(first) & wrap, position_t'(last) & wrap);
  endfunction

  // The first member met when going up from `start` and round.
  function automatic mask_t first_from(mask_t members, position_t start);
    mask_t upper = members & ~below(start);
    mask_t pool = upper != 0 ? upper : members;
    return pool & -pool;
  endfunction

  // The first member met when going down from just below `start` and round.
  function automatic mask_t last_before(mask_t members, position_t start);
    mask_t lower = members & below(start);
    mask_t smear = lower != 0 ? lower : members;
    for (int distance = 1; distance < 64; distance *= 2) smear |= smear >> distance;
    return smear ^ (smear >> 1);
  endfunction

  function automatic position_t position_of(mask_t single);
    return {
      |(single & 64'hffff_ffff_0000_0000),
      |(single & 64'hffff_0000_ffff_0000),
      |(single & 64'hff00_ff00_ff00_ff00),
      |(single & 64'hf0f0_f0f0_f0f0_f0f0),
      |(single & 64'hcccc_cccc_cccc_cccc),
      |(single & 64'haaaa_aaaa_aaaa_aaaa)
    };
  endfunction
endpackage
