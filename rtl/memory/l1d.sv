// The non-blocking, write-back MESI data cache. Look-ups are answered in the same cycle. Beside
// them one controller changes one line per cycle: for a probe, a miss or a clean, in that order.
// Clean lines are dropped silently. After reset it misses while it sweeps its tags.
module l1d
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
  import l1d_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  cache_request_t load_i       [LoadUnits],
    output logic           load_hit_o   [LoadUnits],
    output word_t          load_data_o  [LoadUnits],
    input  cache_request_t prefetch_i,
    input  cache_request_t store_i,
    output logic           store_hit_o,
    input  logic           store_write_i,  // Only with a hit.
    input  logic [7:0]     store_bytes_i,
    input  word_t          store_data_i,
    output lost_line_t     lost_o,
    output logic           filled_o,
    input  logic           clean_i,
    output logic           clean_o,
    output logic           idle_o,

    output line_request_t request_o,
    input  logic          request_taken_i,
    input  grant_t        grant_i,
    input  probe_t        probe_i,
    output probe_reply_t  probe_reply_o,
    output writeback_t    writeback_o,
    input  logic          writeback_taken_i
);
  entry_t entries_q[Lines];
  line_t data_q[Lines];
  way_mask_t used_q[Sets];  // Not-recently-used replacement.
  logic [$clog2(Lines):0] dirty_lines_q;
  index_t cursor_q;  // Of the sweep and of cleaning, and the first way that replacement tries.
  miss_t miss_q;
  probe_t probe_q;
  lost_line_t lost_q;
  line_t writeback_data_q;
  line_address_t writeback_line_q;
  logic sweeping_q, writing_back_q, probe_yields_q, owes_reply_q, reply_q, filled_q;

  function automatic found_t find(line_address_t line);
    found_t found = '0;
    for (int way = 0; way < L1Ways; way++) begin
      index_t index = '{set_t'(line), way_t'(way)};
      entry_t entry = entries_q[index];
      if (entry.tag == tag_of(line)) found = '{index, 1'b1, entry.pending, entry.state};
    end
    return found;
  endfunction

  // A probe that has to wait takes turns with a miss.
  logic probe_turn;
  line_address_t subject;
  assign probe_turn = probe_q.valid && !(probe_yields_q && miss_q.valid);
  assign subject = probe_turn ? probe_q.line : miss_q.line;

  logic changes, probe_done, miss_done, miss_room, misses_waiting, misses_idle, reserved, reserve;
  index_t changed_index, grant_index, reserved_index, reserve_index;
  entry_t changed_entry;
  miss_t allocate;
  way_mask_t fresh_ways;

  // Prefers an empty way, then one that was not used lately. Pending and held ways stay.
  function automatic found_t choose_victim(set_t set, way_mask_t held);
    found_t victim = '0;
    logic [1:0] best = '0;
    for (int step = 0; step < L1Ways; step++) begin
      index_t index = '{set, cursor_q.way + way_t'(step)};
      mesi_e state = entries_q[index].state;
      logic [1:0] score = state == Invalid ? 2'd3 : used_q[set][index.way] ? 2'd1 : 2'd2;
      if (!entries_q[index].pending && !held[index.way] && score > best) begin
        best   = score;
        victim = '{index, 1'b1, 1'b0, state};
      end
    end
    return victim;
  endfunction

  always_comb begin : controller
    way_mask_t held;
    found_t found;
    {changes, probe_done, miss_done, changed_index, changed_entry, allocate} = '0;
    {held, found} = '0;
    if (sweeping_q) begin
      changes = 1'b1;
      changed_index = cursor_q;
    end else if (probe_q.valid || miss_q.valid) begin
      found = find(subject);
      held  = fresh_ways;
      if (reserved && reserved_index.set_index == set_t'(subject)) held[reserved_index.way] = 1'b1;
      changed_entry = '{tag_of(subject), found.pending, found.state};
      if (probe_turn) begin
        changed_entry.state = probe_q.invalidate ? Invalid : Shared;
        changes = found.state > changed_entry.state && !held[found.index.way] &&
            !(found.state == Modified && writing_back_q);
        probe_done = changes || found.state <= changed_entry.state;
      end else if (!needs_request(found, miss_q.exclusive)) begin
        miss_done = 1'b1;
      end else if (miss_room) begin
        if (!found.matched) found = choose_victim(set_t'(subject), held);
        changed_entry.pending = 1'b1;
        changes = found.matched && !(found.state == Modified && (writing_back_q || probe_q.valid));
        miss_done = changes || !found.matched;
        if (changes) allocate = miss_q;
      end
      changed_index = found.index;
    end else if (clean_i && !writing_back_q && entries_q[cursor_q].state == Modified) begin
      changes = 1'b1;
      changed_index = cursor_q;
      changed_entry = '{entries_q[cursor_q].tag, 1'b0, Exclusive};
    end
  end

  found_t load_found[LoadUnits], store_found;
  for (genvar port = 0; port < LoadUnits; port++) begin : g_load
    always_comb begin
      load_found[port]  = '0;
      load_hit_o[port]  = 1'b0;
      load_data_o[port] = '0;
      if (load_i[port].valid && !sweeping_q) begin
        load_found[port]  = find(line_of(load_i[port].address));
        load_hit_o[port]  = permits(load_found[port].state, load_i[port].exclusive);
        load_data_o[port] = data_q[load_found[port].index][64*word_of(load_i[port].address)+:64];
      end
    end
  end

  always_comb begin
    store_found = '0;
    store_hit_o = 1'b0;
    if (store_i.valid && !sweeping_q) begin
      store_found = find(line_of(store_i.address));
      store_hit_o = permits(store_found.state, 1'b1) &&
          !(changes && changed_index == store_found.index);
    end
  end

  always_comb begin
    reserve = store_i.reserve && store_hit_o;
    reserve_index = store_found.index;
    for (int port = 0; port < LoadUnits; port++) begin
      if (load_i[port].reserve && load_hit_o[port]) begin
        reserve = 1'b1;
        reserve_index = load_found[port].index;
      end
    end
  end

  always_ff @(posedge clk_i) begin : take_miss
    automatic miss_t miss = '0;
    if (prefetch_i.valid) begin
      if (needs_request(find(line_of(prefetch_i.address)), 1'b1)) begin
        miss = {line_of(prefetch_i.address), 2'b11};
      end
    end
    for (int port = LoadUnits - 1; port >= 0; port--) begin
      automatic index_t index = load_found[port].index;
      if (load_hit_o[port]) begin
        if (!used_q[index.set_index][index.way]) used_q[index.set_index][index.way] <= 1'b1;
      end else if (load_i[port].valid && !load_found[port].pending) begin
        miss = '{line_of(load_i[port].address), load_i[port].exclusive, 1'b1};
      end
    end
    if (store_i.valid && needs_request(store_found, 1'b1)) begin
      miss = {line_of(store_i.address), 2'b11};
    end
    if (miss.valid && (!miss_q.valid || miss_done)) miss_q <= miss;
    else if (miss_done) miss_q.valid <= 1'b0;
    if (!rst_ni) miss_q <= '0;

    if (allocate.valid || sweeping_q) begin
      automatic way_mask_t used = used_q[changed_index.set_index];
      used_q[changed_index.set_index] <= (sweeping_q || &used ? '0 : used) | 1 << changed_index.way;
    end
  end

  always_ff @(posedge clk_i) begin : update_lines
    automatic logic dirtied = 1'b0, cleaned = 1'b0;
    lost_q.valid <= 1'b0;
    filled_q <= grant_i.for_l1d;
    if (writeback_taken_i) writing_back_q <= 1'b0;

    if (store_write_i) begin
      automatic word_index_t word = word_of(store_i.address);
      automatic line_t line = data_q[store_found.index];
      line[64*word+:64] = merge_bytes(line[64*word+:64], store_data_i, store_bytes_i);
      data_q[store_found.index] <= line;
      dirtied = store_found.state != Modified;
      if (dirtied) entries_q[store_found.index].state <= Modified;
    end

    if (grant_i.for_l1d) begin
      data_q[grant_index] <= grant_i.data;
      entries_q[grant_index] <=
          '{entries_q[grant_index].tag, 1'b0, grant_i.exclusive ? Exclusive : Shared};
    end

    if (changes) begin
      automatic mesi_e old_state = sweeping_q ? Invalid : entries_q[changed_index].state;
      automatic line_address_t old_line = {entries_q[changed_index].tag, changed_index.set_index};
      entries_q[changed_index] <= changed_entry;
      if (old_state != Invalid && changed_entry.state == Invalid) begin
        lost_q <= '{1'b1, address_of(old_line)};
      end
      cleaned = old_state == Modified;
      if (cleaned) begin
        writing_back_q   <= 1'b1;
        writeback_line_q <= old_line;
        writeback_data_q <= data_q[changed_index];
      end
      cursor_q <= cursor_q + 1'b1;
      if (&cursor_q) sweeping_q <= 1'b0;
    end else if (clean_i && dirty_lines_q != '0 && entries_q[cursor_q].state != Modified) begin
      cursor_q <= cursor_q + 1'b1;
    end
    if (dirtied != cleaned) dirty_lines_q <= dirtied ? dirty_lines_q + 1'b1 : dirty_lines_q - 1'b1;

    reply_q <= 1'b0;
    if (probe_q.valid || owes_reply_q) begin
      automatic logic owes = probe_done || owes_reply_q;
      automatic logic drained = !cleaned && (!writing_back_q || writeback_taken_i);
      probe_yields_q <= probe_turn && !probe_done;
      if (probe_done) probe_q.valid <= 1'b0;
      owes_reply_q <= owes && !drained;
      reply_q <= owes && drained;
    end else if (probe_i.valid && !reply_q) begin
      probe_q <= probe_i;
    end

    if (!rst_ni) begin
      {writing_back_q, probe_yields_q, owes_reply_q, reply_q, filled_q} <= '0;
      lost_q <= '0;
      probe_q <= '0;
      dirty_lines_q <= '0;
      cursor_q <= '0;
      sweeping_q <= 1'b1;
    end
  end

  l1d_misses misses (
      .clk_i,
      .rst_ni,
      .room_o(miss_room),
      .allocate_i(allocate),
      .allocate_way_i(changed_index.way),
      .ask_i(probe_q.valid || miss_q.valid),
      .ask_set_i(set_t'(subject)),
      .fresh_ways_o(fresh_ways),
      .writing_back_i(writing_back_q),
      .writeback_line_i(writeback_line_q),
      .request_o,
      .request_taken_i,
      .grant_i(grant_i.for_l1d),
      .grant_id_i(grant_i.id),
      .grant_index_o(grant_index),
      .waiting_o(misses_waiting),
      .idle_o(misses_idle)
  );

  l1d_reservation reservation (
      .clk_i,
      .rst_ni,
      .reserve_i(reserve),
      .reserve_index_i(reserve_index),
      .store_i(store_write_i),
      .probe_waiting_i(probe_q.valid),
      .reserved_o(reserved),
      .index_o(reserved_index)
  );

  assign lost_o = lost_q;
  assign filled_o = filled_q;
  assign probe_reply_o = '{instruction_count: '0, valid: reply_q};
  assign writeback_o = '{writeback_data_q, writeback_line_q, '0, writing_back_q};
  assign clean_o = dirty_lines_q == '0 && !(writing_back_q || misses_waiting || miss_q.valid);
  assign idle_o = misses_idle && !(sweeping_q || miss_q.valid || probe_q.valid || reply_q ||
      owes_reply_q || lost_q.valid || reserved || clean_i && dirty_lines_q != '0);

  logic unused;
  assign unused = ^{grant_i.padding, grant_i.for_l1i, probe_q.padding, prefetch_i.exclusive,
                    prefetch_i.reserve, store_i.exclusive, store_found.matched};
endmodule
