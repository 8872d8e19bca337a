// Serves the two TLBs' misses: walks the Sv39 table through the L1D, and checks each page that it
// meets against PMP and the memory map. It never writes, since software sets the A and D bits.
module page_walker
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
(
    input logic clk_i,
    input logic flush_i,  // Also the reset.

    input satp_t        satp_i,
    input pmp_configs_t pmp_configs_i,
    input pmp_address_t pmp_addresses_i[PmpEntries],

    input  walk_t   fetch_walk_i,
    input  walk_t   data_walk_i,
    output walked_t fetch_walked_o,
    output walked_t data_walked_o,

    output cache_request_t request_o,
    input  logic           hit_i,
    input  word_t          data_i
);
  typedef enum logic [1:0] {Idle, Check, Read, Answer} state_e;
  typedef struct packed {
    logic [9:0] reserved;
    logic [43:0] page;
    logic [1:0] software;
    logic dirty, accessed, is_global, user;
    permissions_t permissions;
    logic valid;
  } pte_t;

  state_e state_q;
  walk_t walk_q;
  ppn_t page_q;  // The table to read next or, at the leaf, the translation.
  logic [1:0] level_q;
  logic at_leaf_q;
  permissions_t permissions_q;
  walked_t walked_q;

  assign fetch_walked_o = walk_q.lookup.access == AccessFetch ? walked_q : '0;
  assign data_walked_o = walk_q.lookup.access == AccessFetch ? '0 : walked_q;
  assign request_o = '{
          valid: state_q == Read,
          address: {page_q, 9'(walk_q.lookup.page >> 9 * level_q), 3'd0},
          default: '0
      };

  function automatic permissions_t pmp_permissions(ppn_t page, mode_e mode);
    permissions_t permissions = {3{mode >= ModeDiagnosis}};
    for (int k = PmpEntries - 1; k >= 0; k--) begin
      pmp_config_t entry = pmp_configs_i[k];
      ppn_t top = pmp_addresses_i[k][29:10];
      ppn_t bottom = k == 0 ? '0 : pmp_addresses_i[k == 0 ? 0 : k-1][29:10];
      logic [20:0] ones = pmp_addresses_i[k][29:9];
      ppn_t ignored = ppn_t'((ones ^ (ones + 1'b1)) >> 1) | {20{&ones}};
      logic covers = entry.match == PmpTopOfRange ? page >= bottom && page < top
          : entry.match != PmpOff && ((page ^ top) & ~ignored) == 0;
      if (covers && mode != ModeDiagnosis)
        permissions = entry.permissions | {3{mode == ModeMachine && !entry.locked}};
    end
    return permissions;
  endfunction

  function automatic permissions_t leaf_permissions(pte_t pte, rights_t rights);
    permissions_t permissions = pte.permissions & {1'b1, pte.dirty, 1'b1} & {3{pte.accessed}};
    permissions[AccessLoad] |= permissions[AccessFetch] && rights.executable_is_readable;
    if (rights.mode == ModeUser) return pte.user ? permissions : '0;
    return pte.user ? permissions & {1'b0, {2{rights.user_pages}}} : permissions;
  endfunction

  always_ff @(posedge clk_i) begin
    automatic logic page_fault = 0, access_fault = 0;
    unique case (state_q)
      Idle:
      if (data_walk_i.lookup.valid || fetch_walk_i.lookup.valid) begin
        automatic walk_t walk = data_walk_i.lookup.valid ? data_walk_i : fetch_walk_i;
        automatic logic paged = satp_i.sv39 && walk.rights.mode <= ModeSupervisor;
        walk_q <= walk;
        page_q <= paged ? satp_i.root : ppn_t'(walk.lookup.page);
        level_q <= 2;
        at_leaf_q <= !paged;
        permissions_q <= '1;
        state_q <= Check;
        page_fault = paged && walk.lookup.page[51:26] != {26{walk.lookup.page[26]}};
        access_fault = !paged && walk.lookup.page[51:20] != 0;
      end
      Check: begin
        automatic mode_e mode = walk_q.rights.mode;
        automatic permissions_t allowed;
        allowed = pmp_permissions(page_q, mode) & mapped_permissions(page_q, mode) & permissions_q;
        if (at_leaf_q) begin
          access_fault = !allowed[walk_q.lookup.access];
          walked_q <= '{allowed, '{page: page_q, device: !is_dram(page_q), hit: 1, default: 0}};
          state_q  <= Answer;
        end else begin
          access_fault = !allowed[AccessLoad] || !is_dram(page_q);
          state_q <= Read;
        end
      end
      Read:
      if (hit_i) begin
        automatic pte_t pte = data_i;
        automatic logic leaf = pte.permissions != 0;
        automatic ppn_t offset = leaf ? ~(~ppn_t'(0) << 9 * level_q) : '0;
        automatic permissions_t permissions = leaf ? leaf_permissions(pte, walk_q.rights) : '1;
        page_fault = !pte.valid || pte.reserved != 0 || pte.permissions[1:0] == 2'b10
            || !permissions[walk_q.lookup.access] || (ppn_t'(pte.page) & offset) != 0
            || !leaf && (level_q == 0 || pte.dirty || pte.accessed || pte.user);
        access_fault = pte.page[43:20] != 0;
        page_q <= ppn_t'(pte.page) | ppn_t'(walk_q.lookup.page) & offset;
        level_q <= level_q - 1'b1;
        at_leaf_q <= leaf;
        permissions_q <= permissions;
        state_q <= Check;
      end
      Answer: begin
        walked_q <= '0;
        state_q  <= Idle;
      end
    endcase
    if (page_fault || access_fault) begin
      walked_q <= '{'0, '{access_fault: !page_fault, failed: 1, default: 0}};
      state_q  <= Answer;
    end
    if (flush_i) begin
      walked_q <= '0;
      state_q  <= Idle;
    end
  end
endmodule
