// Watches the loads that have run but not retired. One goes stale if an older store turns out to
// overlap it, or if the cache loses its line, which is what keeps speculation sequentially
// consistent. A stale load is fetched again, and from then on waits for older stores' addresses.
module load_queue
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input load_ptr_t head_i,
    input load_ptr_t tail_i,

    input  ticket_t  tickets_i          [LoadUnits],
    output word_t    earlier_addresses_o[LoadUnits],

    input  attempt_t attempts_i [LoadUnits],
    input  word_t    addresses_i[LoadUnits],
    output logic     cautious_o [LoadUnits],
    input  word_t    values_i   [LoadUnits],  // One cycle after the attempt.

    input store_t     stores_i[StoreUnits],
    input store_t     ordered_store_i,
    input lost_line_t lost_i,

    input logic       refetched_i,  // A stale load, at this site.
    input logic [7:0] refetched_site_i,

    // The oldest entries, for retirement.
    input  logic             observe_i,
    output logic [Width-1:0] stale_o,
    output word_t            addresses_o[Width],
    output word_t            values_o   [Width],
    output ppn_t             pages_o    [Width]
);
  typedef logic [LoadQueueEntries-1:0] entries_t;
  typedef logic [LoadBits-1:0] index_t;

  entries_t watched_q, stale_q;
  word_t address_q[LoadQueueEntries], value_q[LoadQueueEntries];
  ppn_t page_q[LoadQueueEntries];
  index_t attempted_q[LoadUnits];
  logic [LoadUnits-1:0] attempting_q;
  logic [255:0] cautious_q;
  logic [13:0] stores_seen_q;  // Caution is forgotten whenever this wraps.

  function automatic mask_t watched_from(load_ptr_t first);
    return 64'(watched_q) & span(7'(first), 7'(tail_i), 7'(LoadQueueEntries));
  endfunction

  logic writes[LoadUnits];
  position_t entries[LoadUnits];
  footprint_t footprints[LoadUnits], sought[StoreUnits+1];
  mask_t among[StoreUnits+1], overlaps[StoreUnits+1];

  always_comb begin
    for (int unit = 0; unit < LoadUnits; unit++) begin
      writes[unit] = attempts_i[unit].cached;
      entries[unit] = position_t'(attempts_i[unit].slots.load);
      footprints[unit] = attempts_i[unit].footprint;
      earlier_addresses_o[unit] = address_q[index_t'(tickets_i[unit].slots.load)];
      cautious_o[unit] = cautious_q[attempts_i[unit].site];
    end
  end

  always_comb begin
    for (int unit = 0; unit < StoreUnits; unit++) begin
      sought[unit] = stores_i[unit].footprint;
      among[unit]  = '0;
      if (stores_i[unit].cached) among[unit] = watched_from(stores_i[unit].slots.load);
    end
    sought[StoreUnits] = '{bytes: '1, address: lost_i.address};
    among[StoreUnits]  = '0;
    if (lost_i.valid) among[StoreUnits] = watched_from(head_i);
  end

  footprint_cam #(
      .Entries(LoadQueueEntries),
      .Writers(LoadUnits),
      .Searchers(StoreUnits + 1),
      .LineSearchers(1)
  ) cam (
      .clk_i,
      .writes_i(writes),
      .entries_i(entries),
      .footprints_i(footprints),
      .among_i(among),
      .sought_i(sought),
      .overlaps_o(overlaps)
  );

  assign stale_o = Width'(stale_q >> index_t'(head_i) | stale_q << index_t'(-head_i));

  always_comb begin
    for (int k = 0; k < Width; k++) begin
      automatic index_t at = index_t'(head_i) + index_t'(k);
      addresses_o[k] = '0;
      values_o[k] = '0;
      pages_o[k] = '0;
      if (observe_i) begin
        addresses_o[k] = address_q[at];
        values_o[k] = value_q[at];
        pages_o[k] = page_q[at];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    automatic entries_t stale = stale_q;
    automatic entries_t watched = entries_t'(watched_from(head_i));
    for (int s = 0; s <= StoreUnits; s++) stale |= entries_t'(overlaps[s]);
    // An ordered store is the oldest instruction, and may be too wide to search for.
    if (ordered_store_i.cached) stale |= entries_t'(watched_from(ordered_store_i.slots.load));

    for (int unit = 0; unit < LoadUnits; unit++) begin
      if (attempts_i[unit].valid) begin
        automatic index_t at = index_t'(attempts_i[unit].slots.load);
        stale[at]   = 0;
        watched[at] = attempts_i[unit].cached;
        address_q[at] <= addresses_i[unit];
        page_q[at] <= attempts_i[unit].footprint.address[31:12];
        attempted_q[unit] <= at;
      end
      attempting_q[unit] <= attempts_i[unit].valid;
      if (attempting_q[unit]) value_q[attempted_q[unit]] <= values_i[unit];
    end
    stale_q   <= stale;
    watched_q <= watched;

    if (refetched_i) cautious_q[refetched_site_i] <= 1;
    if (stores_i[0].valid) stores_seen_q <= stores_seen_q + 1'b1;
    if (!rst_ni || &stores_seen_q) begin
      cautious_q <= '0;
      stores_seen_q <= '0;
    end
  end
endmodule
