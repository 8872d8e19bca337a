// Address translation and protection: what the TLBs are asked, and the rules for physical pages.
package mmu_pkg;
  import soc_pkg::*;
  import core_pkg::*;

  typedef logic [51:0] vpn_t;

  // Also the place of the matching bit in a permission mask, a PTE's RWX and a PMP entry's.
  typedef enum logic [1:0] {AccessLoad, AccessStore, AccessFetch} access_e;
  typedef logic [2:0] permissions_t;

  typedef struct packed {
    vpn_t page;
    logic oldest;  // Of the accesses in flight. It goes first, and fails only by a fresh walk.
    access_e access;
    logic valid;
  } lookup_t;

  typedef struct packed {
    ppn_t page;
    logic device;
    logic access_fault;  // With `failed`; otherwise it is a page fault.
    logic failed;
    logic hit;
  } translation_t;

  typedef struct packed {
    rights_t rights;
    lookup_t lookup;
  } walk_t;

  typedef struct packed {
    permissions_t permissions;
    translation_t translation;
  } walked_t;

  typedef struct packed {
    logic sv39;
    ppn_t root;
  } satp_t;

  typedef enum logic [1:0] {PmpOff, PmpTopOfRange, PmpFourBytes, PmpPowerOfTwo} pmp_match_e;
  typedef struct packed {
    logic locked;
    logic [1:0] reserved;
    pmp_match_e match;
    permissions_t permissions;
  } pmp_config_t;
  typedef pmp_config_t [PmpEntries-1:0] pmp_configs_t;
  typedef logic [29:0] pmp_address_t;

  function automatic logic page_within(ppn_t page, paddr_t base, paddr_t bytes);
    return within_region({page, 12'd0}, base, bytes);
  endfunction

  function automatic logic is_dram(ppn_t page);
    return page_within(page, DramBase, DramBytes);
  endfunction

  function automatic logic is_rom(ppn_t page);
    return page_within(page, RomBase, RomBytes);
  endfunction

  // What the memory map allows.
  function automatic permissions_t mapped_permissions(ppn_t page, mode_e mode);
    if (is_dram(page)) return 3'b111;
    if (is_rom(page)) return 3'b101;
    return page_within(page, FinisherBase, FinisherBytes) || page_within(page, ClintBase, ClintBytes)
        || page_within(page, PlicBase, PlicBytes) || page_within(page, UartBase, UartBytes)
        || page_within(page, HubBase, HubBytes) && mode == ModeDiagnosis ? 3'b011 : 3'b000;
  endfunction
endpackage
