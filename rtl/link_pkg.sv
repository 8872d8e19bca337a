// All that passes between a tile and the uncore: one struct each way. Both ends drive it from
// registers and read it only at the clock edge, so a host may simulate them apart, in any order.
package link_pkg;
  typedef struct packed {
    hub_link_pkg::hub_up_t hub;
    coherence_pkg::mem_up_t mem;
  } tile_up_t;

  typedef struct packed {
    core_port_pkg::interrupts_t interrupts;
    hub_link_pkg::hub_down_t hub;
    coherence_pkg::mem_down_t mem;
  } tile_down_t;
endpackage
