// The two TLBs and their page walker. A replay takes its fetch translations from the trace.
module mmu
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
  import csr_pkg::*;
(
    input logic clk_i,
    input logic flush_i,  // Also the reset.
    input logic redirect_i,

    input mode_e        mode_i,
    input status_t      status_i,
    input satp_t        satp_i,
    input pmp_configs_t pmp_configs_i,
    input pmp_address_t pmp_addresses_i[PmpEntries],

    input logic       replay_i,
    input ppn_t [1:0] replay_pages_i,

    input  lookup_t      fetch_lookup_i,
    output translation_t fetch_translation_o,
    input  lookup_t      data_lookups_i     [MemoryUnits],
    output translation_t data_translations_o[MemoryUnits],
    output logic         data_refilled_o,
    output logic         busy_o,

    output cache_request_t request_o,
    input  logic           hit_i,
    input  word_t          data_i
);
  walk_t fetch_walk, data_walk;
  walked_t fetch_walked, data_walked;
  lookup_t fetch_lookups[1];
  translation_t fetch_translations[1];
  logic fetch_refilled;

  assign busy_o = fetch_walk.lookup.valid || data_walk.lookup.valid || fetch_refilled;
  assign fetch_lookups[0] = replay_i ? '0 : fetch_lookup_i;

  always_comb begin
    fetch_translation_o = fetch_translations[0];
    if (replay_i) begin
      automatic ppn_t page = replay_pages_i[fetch_lookup_i.page[0]];
      fetch_translation_o.page = page;
      fetch_translation_o.hit  = fetch_lookup_i.valid && (is_dram(page) || is_rom(page));
    end
  end

  tlb #(
      .Lookups(1)
  ) itlb (
      .clk_i,
      .flush_i,
      .forget_failure_i(redirect_i),
      .rights_i('{mode: mode_i, default: 0}),
      .lookups_i(fetch_lookups),
      .translations_o(fetch_translations),
      .walk_o(fetch_walk),
      .walked_i(fetch_walked),
      .refilled_o(fetch_refilled)
  );

  tlb #(
      .Lookups(MemoryUnits)
  ) dtlb (
      .clk_i,
      .flush_i,
      .forget_failure_i(redirect_i),
      .rights_i('{
          mode: mode_i == ModeMachine && status_i.mprv ? status_i.mpp : mode_i,
          user_pages: status_i.sum,
          executable_is_readable: status_i.mxr
      }),
      .lookups_i(data_lookups_i),
      .translations_o(data_translations_o),
      .walk_o(data_walk),
      .walked_i(data_walked),
      .refilled_o(data_refilled_o)
  );

  page_walker walker (
      .clk_i,
      .flush_i,
      .satp_i,
      .pmp_configs_i,
      .pmp_addresses_i,
      .fetch_walk_i(fetch_walk),
      .data_walk_i(data_walk),
      .fetch_walked_o(fetch_walked),
      .data_walked_o(data_walked),
      .request_o,
      .hit_i,
      .data_i
  );
endmodule
