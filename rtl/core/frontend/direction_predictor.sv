// Predicts conditional branches in the manner of TAGE: a table of counters indexed by address, and
// tagged tables indexed with ever longer global histories, of which the longest match decides.
module direction_predictor
  import config_pkg::*;
  import core_pkg::*;
(
    input logic   clk_i,
    input clear_t clear_i,

    input  logic        predict_i,
    input  logic [15:0] address_i,
    input  logic [39:0] history_i,
    output logic        taken_o,
    output logic        certain_o,  // Training on a right prediction would change nothing.

    input logic        train_i,
    input logic [15:0] train_address_i,
    input logic [39:0] train_history_i,
    input logic        train_taken_i
);
  localparam int RowBits = $clog2(PredictorEntries);
  localparam int Tables = 3;
  localparam int HistoryLengths[Tables] = '{6, 16, 40};

  typedef logic [2:0] counter_t;  // The top bit says taken.
  typedef struct packed {
    logic [7:0] tag;
    logic [RowBits-1:0] row;
  } key_t;
  typedef struct packed {
    logic [7:0] tag;
    logic useful;
    counter_t counter;
  } entry_t;

  function automatic key_t key_of(logic [15:0] address, logic [39:0] history, int length);
    logic [39:0] recent = history & ~(~40'd0 << length);
    logic [RowBits-1:0] row = RowBits'(address) ^ RowBits'(address >> RowBits);
    logic [7:0] tag = address[7:0] ^ address[15:8] ^ 8'(address >> 3);
    for (int shift = 0; shift < length; shift += RowBits) row ^= RowBits'(recent >> shift);
    for (int shift = 0; shift < length; shift += 7) tag ^= 8'(recent >> shift);
    return '{tag: tag, row: row};
  endfunction

  function automatic counter_t trained(counter_t counter, logic taken);
    if (counter == {3{taken}}) return counter;
    return taken ? counter + 1 : counter - 1;
  endfunction

  counter_t base_q[PredictorEntries];

  // What each table holds for the branch being predicted, and for the one being trained on.
  logic [Tables-1:0] matched, train_matched, train_free;
  logic [Tables-1:0][2:0] counters;
  logic [Tables-1:0] train_taken;
  logic train_base_taken, train_wrong;

  always_comb begin
    automatic counter_t counter = '0;
    if (predict_i) begin
      counter = base_q[RowBits'(address_i)];
      for (int t = 0; t < Tables; t++) if (matched[t]) counter = counters[t];
    end
    taken_o   = counter[2];
    certain_o = counter == {3{counter[2]}};
  end

  always_comb begin
    automatic logic predicted = 0;
    train_base_taken = 0;
    if (train_i) begin
      train_base_taken = base_q[RowBits'(train_address_i)][2];
      predicted = train_base_taken;
      for (int t = 0; t < Tables; t++) if (train_matched[t]) predicted = train_taken[t];
    end
    train_wrong = predicted != train_taken_i;
  end

  always_ff @(posedge clk_i) begin
    if (clear_i.valid || train_i && train_matched == 0) begin
      automatic logic [RowBits-1:0] row;
      row = clear_i.valid ? RowBits'(clear_i.row) : RowBits'(train_address_i);
      base_q[row] <= clear_i.valid ? 3'd3 : trained(base_q[row], train_taken_i);
    end
  end

  for (genvar t = 0; t < Tables; t++) begin : tagged_table
    entry_t entries_q[PredictorEntries];
    key_t train_key;
    entry_t train_entry;

    always_comb begin
      matched[t]  = 0;
      counters[t] = '0;
      if (predict_i) begin
        automatic key_t key = key_of(address_i, history_i, HistoryLengths[t]);
        matched[t]  = entries_q[key.row].tag == key.tag;
        counters[t] = entries_q[key.row].counter;
      end
    end

    always_comb begin
      train_key   = '0;
      train_entry = '0;
      if (train_i) begin
        train_key   = key_of(train_address_i, train_history_i, HistoryLengths[t]);
        train_entry = entries_q[train_key.row];
      end
      train_matched[t] = train_entry.tag == train_key.tag;
      train_free[t] = !train_entry.useful;
      train_taken[t] = train_entry.counter[2];
    end

    always_ff @(posedge clk_i) begin
      if (clear_i.valid || train_i) begin
        automatic entry_t entry = train_entry;
        automatic logic shorter_is_free = 0;
        for (int s = 0; s < t; s++) shorter_is_free |= train_free[s] && train_matched >> s == 0;
        if (train_matched >> t == 1) begin
          entry.counter = trained(entry.counter, train_taken_i);
          if (train_taken[t] != train_base_taken) entry.useful = !train_wrong;
        end else if (train_matched >> t == 0 && train_wrong && !shorter_is_free) begin
          // A wrong prediction claims one entry with a longer history, or ages those in its way.
          if (entry.useful) entry.useful = 0;
          else entry = '{tag: train_key.tag, useful: 0, counter: train_taken_i ? 3'd4 : 3'd3};
        end
        entries_q[clear_i.valid ? RowBits'(clear_i.row) : train_key.row] <=
            clear_i.valid ? '{tag: 0, useful: 0, counter: 3'd3} : entry;
      end
    end
  end
endmodule
