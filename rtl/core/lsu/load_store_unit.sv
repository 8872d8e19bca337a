// Wires up the load and store pipes, their queues, and the L1D's ports. The first load pipe also
// carries the ordered accesses, and lends its cache port to the page walker.
module load_store_unit
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
  import mmu_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,
    input slots_t    head_i,
    input slots_t    tail_i,
    input mask_t     new_atomics_i,

    input  ticket_t    tickets_i   [Ports],
    input  operation_t operations_i[Ports],
    input  word_t      pcs_i       [Ports],
    input  word_t      first_i     [Ports],
    input  word_t      second_i    [Ports],
    output reply_t     replies_o   [MemoryUnits],
    output result_t    results_o   [MemoryUnits],
    output word_t      values_o    [LoadUnits],
    output logic       store_known_o,
    output exception_t exception_o,
    output word_t      trap_value_o,

    output lookup_t        lookups_o     [MemoryUnits],
    input  translation_t   translations_i[MemoryUnits],
    input  cache_request_t walker_request_i,

    output cache_request_t load_o     [LoadUnits],
    input  logic           load_hit_i [LoadUnits],
    input  word_t          load_data_i[LoadUnits],
    output cache_request_t prefetch_o,
    output cache_request_t store_o,
    input  logic           store_hit_i,
    output logic           store_write_o,
    output logic [7:0]     store_bytes_o,
    output word_t          store_data_o,
    input  lost_line_t     lost_i,
    output io_request_t    io_request_o,
    output word_t          io_write_data_o,
    input  logic           io_done_i,
    input  word_t          io_read_data_i,

    input  logic  replay_i,
    input  logic  input_valid_i,
    input  word_t input_i,
    output logic  wants_input_o,

    // Retirement.
    input  logic             observe_i,
    output logic [Width-1:0] stale_loads_o,
    output word_t            load_addresses_o[Width],
    output word_t            load_values_o   [Width],
    output ppn_t             load_pages_o    [Width],
    output logic             store_ready_o,
    input  logic             store_retires_i,
    output logic             stored_o,
    output word_t            store_address_o,
    output ppn_t             store_page_o,
    output pages_t           ordered_pages_o,
    input  logic             load_refetched_i,
    input  logic [7:0]       refetched_site_i,
    input  logic             drop_reservation_i
);
  logic spilling, cautious[LoadUnits];
  attempt_t load_attempts[LoadUnits], store_attempts[StoreUnits];
  ticket_t load_tickets[LoadUnits], store_tickets[StoreUnits];
  word_t earlier_loads[LoadUnits], earlier_stores[StoreUnits];
  word_t load_addresses[LoadUnits], forwarded[LoadUnits];
  dependence_t dependences[LoadUnits];
  store_t stores[StoreUnits+1], entered[StoreUnits], ordered_store;
  word_t store_addresses[StoreUnits+1], store_lanes[StoreUnits+1];
  mask_t found_ordered[StoreUnits], newly_ordered;
  reply_t ordered_reply;
  result_t ordered_result;
  word_t ordered_value, data[MemoryUnits];

  for (genvar unit = 0; unit < MemoryUnits; unit++) begin : pipes
    localparam int Store = unit - LoadUnits;
    localparam int Port = Store < 0 ? LoadPort + unit : StorePort + Store;
    memory_op_t op;
    word_t address, earlier_address;
    logic [63:3] doubleword;
    attempt_t attempt;

    agen agen (
        .clk_i,
        .rst_ni,
        .redirect_i,
        .ticket_i(tickets_i[Port]),
        .operation_i(operations_i[Port]),
        .site_i(pcs_i[Port][8:1]),
        .base_i(first_i[Port]),
        .earlier_address_i(earlier_address),
        .data_i(second_i[Port]),
        .op_o(op),
        .address_o(address),
        .data_o(data[unit])
    );

    assign doubleword = address[63:3] + 61'(unit == 0 && op.ticket.oldest && spilling);
    assign lookups_o[unit] = '{
            page: doubleword[63:12],
            oldest: op.ticket.slots == head_i,
            access: op.stores ? AccessStore : AccessLoad,
            valid: op.ticket.valid && !replay_i
        };

    always_comb begin
      attempt = '0;
      if (op.ticket.valid) begin
        automatic translation_t translation = translations_i[unit];
        automatic logic [15:0] bytes = bytes_of(op.funct3[1:0], address[2:0]);
        attempt = '{
            footprint: '{bytes[7:0], {translation.page, doubleword[11:3], address[2:0]}},
            slots: op.ticket.slots,
            site: op.site,
            cached: translation.hit && !translation.device && bytes[15:8] == 0,
            valid: 1
        };
      end
    end

    if (Store < 0) begin : loads
      logic port_lost;
      reply_t reply;
      result_t result;
      word_t value;

      assign port_lost = unit == 0 && walker_request_i.valid;
      assign load_o[unit] = port_lost ? walker_request_i : '{
              valid: op.loads && translations_i[unit].hit && !translations_i[unit].device,
              exclusive: op.op != MemoryPlain,
              reserve: op.op == AtomicReserve,
              address: attempt.footprint.address
          };
      assign load_attempts[unit] = op.loads ? attempt : '0;
      assign load_addresses[unit] = address;
      assign load_tickets[unit] = tickets_i[Port];
      assign earlier_address = unit == 0 && operations_i[Port].unit == UnitStore
          ? store_address_o : earlier_loads[unit];

      load_pipe pipe (
          .clk_i,
          .rst_ni,
          .redirect_i,
          .op_i(op),
          .translation_i(translations_i[unit]),
          .attempt_i(attempt),
          .port_lost_i(port_lost),
          .hit_i(load_hit_i[unit]),
          .lanes_i(load_data_i[unit]),
          .dependence_i(dependences[unit]),
          .forwarded_i(forwarded[unit]),
          .reply_o(reply),
          .result_o(result),
          .value_o(value)
      );

      assign replies_o[unit] = unit == 0 ? reply | ordered_reply : reply;
      assign results_o[unit] = unit == 0 ? result | ordered_result : result;
      assign values_o[unit]  = unit == 0 && ordered_result.valid ? ordered_value : value;
    end else begin : stores_in
      store_pipe pipe (
          .clk_i,
          .rst_ni,
          .redirect_i,
          .replay_i,
          .op_i(op),
          .translation_i(translations_i[unit]),
          .attempt_i(attempt),
          .data_i(data[unit]),
          .store_o(stores[Store]),
          .lanes_o(store_lanes[Store]),
          .ordered_o(found_ordered[Store]),
          .entered_o(entered[Store]),
          .reply_o(replies_o[unit]),
          .result_o(results_o[unit])
      );
      assign store_addresses[Store] = address;
      assign store_attempts[Store] = attempt;
      assign store_tickets[Store] = tickets_i[Port];
      assign earlier_address = earlier_stores[Store];
    end
  end

  ordered_access ordered (
      .clk_i,
      .rst_ni,
      .redirect_i,
      .op_i(pipes[0].op),
      .address_i(pipes[0].address),
      .data_i(data[0]),
      .spilling_o(spilling),
      .translation_i(translations_i[0]),
      .hit_i(load_hit_i[0] && !walker_request_i.valid),
      .lanes_i(load_data_i[0]),
      .lost_i,
      .drop_reservation_i,
      .io_request_o,
      .io_done_i,
      .io_lanes_i(io_read_data_i),
      .replay_i,
      .input_valid_i,
      .input_i,
      .wants_input_o,
      .reply_o(ordered_reply),
      .result_o(ordered_result),
      .value_o(ordered_value),
      .store_o(ordered_store),
      .lanes_o(io_write_data_o),
      .address_o(trap_value_o),
      .pages_o(ordered_pages_o),
      .exception_o
  );
  assign stores[StoreUnits] = ordered_store;
  assign store_lanes[StoreUnits] = io_write_data_o;
  assign store_addresses[StoreUnits] = trap_value_o;

  always_comb begin
    newly_ordered = new_atomics_i;
    for (int unit = 0; unit < StoreUnits; unit++) newly_ordered |= found_ordered[unit];
  end

  // A store asks for its line as soon as it knows it, so that it can retire without a miss.
  always_comb begin
    prefetch_o = '0;
    store_known_o = 0;
    for (int unit = StoreUnits - 1; unit >= 0; unit--) begin
      store_known_o |= entered[unit].valid;
      if (entered[unit].cached) prefetch_o = '{1, 1, 0, entered[unit].footprint.address};
    end
  end

  load_queue load_queue (
      .clk_i,
      .rst_ni,
      .head_i(head_i.load),
      .tail_i(tail_i.load),
      .tickets_i(load_tickets),
      .earlier_addresses_o(earlier_loads),
      .attempts_i(load_attempts),
      .addresses_i(load_addresses),
      .cautious_o(cautious),
      .values_i(values_o),
      .stores_i(entered),
      .ordered_store_i(ordered_store),
      .lost_i,
      .refetched_i(load_refetched_i),
      .refetched_site_i,
      .observe_i,
      .stale_o(stale_loads_o),
      .addresses_o(load_addresses_o),
      .values_o(load_values_o),
      .pages_o(load_pages_o)
  );

  store_queue store_queue (
      .clk_i,
      .rst_ni,
      .head_i(head_i.store),
      .tail_i(tail_i.store),
      .ordered_i(newly_ordered),
      .stores_i(stores),
      .store_attempts_i(store_attempts),
      .tickets_i(store_tickets),
      .earlier_addresses_o(earlier_stores),
      .addresses_i(store_addresses),
      .lanes_i(store_lanes),
      .spill_page_i(ordered_pages_o.last),
      .attempts_i(load_attempts),
      .cautious_i(cautious),
      .dependences_o(dependences),
      .forwarded_o(forwarded),
      .request_o(store_o),
      .hit_i(store_hit_i),
      .write_o(store_write_o),
      .bytes_o(store_bytes_o),
      .lanes_o(store_data_o),
      .ready_o(store_ready_o),
      .retire_i(store_retires_i),
      .stored_o,
      .address_o(store_address_o),
      .page_o(store_page_o)
  );
endmodule
