// A two-way TLB of single pages. An entry belongs to one set of rights and holds the permissions
// that the page table, PMP and memory map together grant them, so a look-up is one comparison.
// Untranslated addresses go through it too.
module tlb
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
#(
    parameter int Lookups = 1
) (
    input logic clk_i,
    input logic flush_i,  // Also the reset.
    input logic forget_failure_i,

    input  rights_t      rights_i,
    input  lookup_t      lookups_i     [Lookups],
    output translation_t translations_o[Lookups],

    output walk_t   walk_o,
    input  walked_t walked_i,
    output logic    refilled_o
);
  localparam int SetBits = $clog2(TlbEntries) - 1;
  typedef logic [SetBits-1:0] set_t;
  typedef struct packed {
    rights_t rights;
    vpn_t page;
  } tag_key_t;
  typedef struct packed {
    ppn_t page;
    logic device;
    permissions_t permissions;
  } entry_t;

  tag_key_t tags_q[TlbEntries];
  entry_t entries_q[TlbEntries];
  logic [TlbEntries-1:0] valid_q;
  logic [TlbEntries/2-1:0] victim_q;
  walk_t walk_q, failure_q;
  logic access_fault_q, refilled_q;
  // The oldest access has missed. Younger ones start no walk, or they could keep the walker busy,
  // and overwrite its answer, for ever.
  logic oldest_waits_q;

  assign walk_o = walk_q;
  assign refilled_o = refilled_q;

  function automatic set_t set_of(vpn_t page);
    return set_t'(page) ^ set_t'(page >> SetBits) ^ set_t'(page >> 11);
  endfunction

  function automatic logic holds(logic [SetBits:0] at, tag_key_t key);
    return valid_q[at] & (tags_q[at] == key);
  endfunction

  always_comb begin
    for (int k = 0; k < Lookups; k++) begin
      translations_o[k] = '0;
      if (lookups_i[k].valid) begin
        automatic lookup_t lookup = lookups_i[k];
        automatic set_t set = set_of(lookup.page);
        automatic logic way = holds({set, 1'b1}, {rights_i, lookup.page});
        automatic entry_t entry = entries_q[{set, way}];
        if (holds({set, way}, {rights_i, lookup.page}) && entry.permissions[lookup.access]) begin
          translations_o[k] = '{page: entry.page, device: entry.device, hit: 1, default: 0};
        end else if (failure_q.lookup.valid && failure_q.rights == rights_i
            && failure_q.lookup.page == lookup.page && failure_q.lookup.access == lookup.access
            && failure_q.lookup.oldest >= lookup.oldest) begin
          translations_o[k] = '{access_fault: access_fault_q, failed: 1, default: 0};
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    refilled_q <= 0;
    for (int k = 0; k < Lookups; k++) begin
      if (lookups_i[k].valid && lookups_i[k].oldest) oldest_waits_q <= !translations_o[k].hit;
    end
    if (!walk_q.lookup.valid) begin
      for (int k = Lookups - 1; k >= 0; k--) begin
        if (lookups_i[k].valid && !translations_o[k].hit && !translations_o[k].failed
            && (lookups_i[k].oldest || !oldest_waits_q))
          walk_q <= '{rights_i, lookups_i[k]};
      end
    end else if (walked_i.translation.hit) begin
      automatic tag_key_t key = '{walk_q.rights, walk_q.lookup.page};
      automatic set_t set = set_of(key.page);
      automatic logic way = holds({set, 1'b1}, key) || !holds({set, 1'b0}, key) && victim_q[set];
      tags_q[{set, way}] <= key;
      entries_q[{set, way}] <= '{
          walked_i.translation.page, walked_i.translation.device, walked_i.permissions
      };
      valid_q[{set, way}] <= 1;
      victim_q[set] <= !way;
      walk_q <= '0;
      refilled_q <= 1;
    end else if (walked_i.translation.failed) begin
      failure_q <= walk_q;
      access_fault_q <= walked_i.translation.access_fault;
      walk_q <= '0;
      refilled_q <= 1;
    end
    if (forget_failure_i) failure_q <= '0;
    if (forget_failure_i || flush_i) oldest_waits_q <= 0;
    if (flush_i) begin
      valid_q <= '0;
      victim_q <= '0;
      walk_q <= '0;
      failure_q <= '0;
    end
  end
endmodule
