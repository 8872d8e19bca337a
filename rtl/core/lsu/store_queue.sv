// Holds stores until they retire, which is when they write the L1D, and forwards their data to
// younger loads. Loads cannot see through an ordered store, and wait until it has retired.
module store_queue
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
  import lsu_pkg::*;
#(
    localparam int Writers = StoreUnits + 1
) (
    input logic       clk_i,
    input logic       rst_ni,
    input store_ptr_t head_i,
    input store_ptr_t tail_i,

    input mask_t  ordered_i,  // Entries newly known to run only as the oldest instruction.
    input store_t stores_i   [Writers],
    input attempt_t store_attempts_i[StoreUnits],
    input word_t  addresses_i[Writers],
    input word_t  lanes_i    [Writers],
    input ppn_t   spill_page_i,

    input  ticket_t tickets_i          [StoreUnits],
    output word_t   earlier_addresses_o[StoreUnits],

    input  attempt_t    attempts_i   [LoadUnits],
    input  logic        cautious_i   [LoadUnits],
    output dependence_t dependences_o[LoadUnits],
    output word_t       forwarded_o  [LoadUnits],

    output cache_request_t request_o,
    input  logic           hit_i,
    output logic           write_o,
    output logic [7:0]     bytes_o,
    output word_t          lanes_o,

    // The oldest entry, for retirement.
    output logic  ready_o,
    input  logic  retire_i,
    output logic  stored_o,
    output word_t address_o,
    output ppn_t  page_o
);
  typedef logic [StoreQueueEntries-1:0] entries_t;
  typedef logic [StoreBits-1:0] index_t;

  entries_t known_q, ordered_q;
  store_t store_q[StoreQueueEntries];
  word_t address_q[StoreQueueEntries], lanes_q[StoreQueueEntries];
  logic spilling_q;  // The oldest store has written its first doubleword.

  function automatic mask_t older_than(store_ptr_t last);
    return span(7'(head_i), 7'(last), 7'(StoreQueueEntries)) & 64'({StoreQueueEntries{1'b1}});
  endfunction

  logic writes[StoreUnits];
  position_t entries[StoreUnits];
  footprint_t footprints[StoreUnits], sought[LoadUnits];
  mask_t older[LoadUnits], among[LoadUnits], overlaps[LoadUnits];

  always_comb begin
    for (int unit = 0; unit < StoreUnits; unit++) begin
      writes[unit] = stores_i[unit].cached;
      entries[unit] = position_t'(stores_i[unit].slots.store);
      footprints[unit] = stores_i[unit].footprint;
    end
  end

  for (genvar unit = 0; unit < StoreUnits; unit++) begin : retries
    assign earlier_addresses_o[unit] = address_q[index_t'(tickets_i[unit].slots.store)];
  end

  always_comb begin
    for (int unit = 0; unit < LoadUnits; unit++) begin
      sought[unit] = attempts_i[unit].footprint;
      older[unit]  = '0;
      if (attempts_i[unit].cached) older[unit] = older_than(attempts_i[unit].slots.store);
      among[unit] = older[unit] & 64'(known_q);
    end
  end

  footprint_cam #(
      .Entries  (StoreQueueEntries),
      .Writers  (StoreUnits),
      .Searchers(LoadUnits)
  ) cam (
      .clk_i,
      .writes_i(writes),
      .entries_i(entries),
      .footprints_i(footprints),
      .among_i(among),
      .sought_i(sought),
      .overlaps_o(overlaps)
  );

  always_comb begin
    for (int unit = 0; unit < LoadUnits; unit++) begin
      automatic entries_t unclear = ordered_q | (cautious_i[unit] ? ~known_q : '0);
      automatic logic must_wait = (older[unit] & 64'(unclear)) != 0, forwards = 0;
      forwarded_o[unit] = '0;
      if (overlaps[unit] != 0) begin
        automatic position_t mine = position_t'(index_t'(attempts_i[unit].slots.store));
        automatic index_t newest = index_t'(position_of(last_before(overlaps[unit], mine)));
        forwards = 1;
        must_wait |= (sought[unit].bytes & ~store_q[newest].footprint.bytes) != 0;
        forwarded_o[unit] = lanes_q[newest];
      end
      dependences_o[unit] = '{must_wait, forwards};
    end
  end

  store_t oldest;
  logic spills;
  assign oldest = store_q[index_t'(head_i)];
  assign spills = oldest.spill != 0 && !spilling_q;
  assign request_o = '{
          valid: known_q[index_t'(head_i)] && oldest.cached,
          exclusive: 1,
          reserve: 0,
          address: spilling_q ? {spill_page_i, oldest.footprint.address[11:3] + 1'b1, 3'd0}
              : oldest.footprint.address
      };
  assign bytes_o = spilling_q ? oldest.spill : oldest.footprint.bytes;
  assign lanes_o = lanes_q[index_t'(head_i)];
  assign ready_o = !oldest.cached || hit_i && !spills;
  assign write_o = request_o.valid && hit_i && (retire_i || spills);
  assign stored_o = oldest.stored;
  assign address_o = address_q[index_t'(head_i)];
  assign page_o = oldest.footprint.address[31:12];

  always_ff @(posedge clk_i) begin
    automatic entries_t live = entries_t'(older_than(tail_i));
    automatic entries_t known = known_q & live;
    for (int w = 0; w < Writers; w++) begin
      if (stores_i[w].valid) begin
        automatic index_t at = index_t'(stores_i[w].slots.store);
        store_q[at] <= stores_i[w];
        if (w == StoreUnits) address_q[at] <= addresses_i[w];
        lanes_q[at] <= lanes_i[w];
        known[at] = 1;
      end
    end
    for (int unit = 0; unit < StoreUnits; unit++) begin
      if (store_attempts_i[unit].valid)
        address_q[index_t'(store_attempts_i[unit].slots.store)] <= addresses_i[unit];
    end
    known_q   <= rst_ni ? known : '0;
    ordered_q <= ordered_q & live | entries_t'(ordered_i);
    if (write_o || !rst_ni) spilling_q <= rst_ni && spills;
  end
endmodule
