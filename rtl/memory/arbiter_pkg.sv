// Picking one of up to 64 requesters, with word arithmetic in place of a loop over them.
package arbiter_pkg;
  typedef logic [63:0] requests_t;

  // The index of the lowest set bit, of which there must be one.
  function automatic logic [5:0] lowest(requests_t requests);
    requests_t one = requests & -requests;
    return {
      |(one & 64'hffff_ffff_0000_0000),
      |(one & 64'hffff_0000_ffff_0000),
      |(one & 64'hff00_ff00_ff00_ff00),
      |(one & 64'hf0f0_f0f0_f0f0_f0f0),
      |(one & 64'hcccc_cccc_cccc_cccc),
      |(one & 64'haaaa_aaaa_aaaa_aaaa)
    };
  endfunction

  // The first set bit at or above `first`, wrapping round.
  function automatic logic [5:0] next_from(requests_t requests, logic [5:0] first);
    requests_t later = requests & '1 << first;
    return lowest(later != '0 ? later : requests);
  endfunction
endpackage
