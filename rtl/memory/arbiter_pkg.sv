// Picking one of up to 64 requesters, of which there must be at least one.
package arbiter_pkg;
  typedef mask_pkg::mask_t requests_t;

  function automatic mask_pkg::position_t lowest(requests_t requests);
    return mask_pkg::position_of(requests & -requests);
  endfunction

  function automatic mask_pkg::position_t next_from(requests_t requests, logic [5:0] first);
    return mask_pkg::position_of(mask_pkg::first_from(requests, first));
  endfunction
endpackage
