// Native replay: walks another core's trace, gives this core the inputs that it holds, and compares
// each retirement record with it. The core may retire only while the next entry is at hand, since
// that may be a trap or a change of page. A replay stops at its first divergence.
module replay_unit import soc_pkg::*, core_port_pkg::*, trace_pkg::*; (
  input  logic         clk_i, clear_i,
  input  logic         word_valid_i,
  input  word_t        word_i,
  output logic         pop_o,
  input  logic         valid_i,
  input  retired_t     record_i,
  input  logic         wants_input_i,
  output logic         hold_o,
  output replay_feed_t feed_o,
  output logic         finished_o,
  output logic         diverged_o
);
  typedef enum logic [2:0] {ReadHeader, ReadPayload, Follow, Agreed, Diverged} state_e;
  state_e state_q;
  header_t header_q;  // Its `gap` counts down.
  word_t payload_q;
  fetch_pages_t pages_q;
  logic refetch_q;
  logic [2:0] unfed_cycles_q;  // A request for input lingers briefly after a refetch.

  logic at_entry, feeding;
  assign at_entry = header_q.gap == '0;
  assign feeding = state_q == Follow && at_entry && header_q.has_input && !valid_i;

  assign pop_o = word_valid_i && state_q inside {ReadHeader, ReadPayload};
  assign hold_o = state_q != Follow || (valid_i && header_q.gap <= 1) ||
                  (at_entry && header_q.entry != EntryEvent);
  assign finished_o = state_q inside {Agreed, Diverged};
  assign diverged_o = state_q == Diverged;
  assign feed_o = '{
    value: payload_q,
    value_valid: feeding && header_q.kind != RetiredTrap,
    trap: feeding && header_q.kind == RetiredTrap,
    cause: header_q.cause,
    refetch: refetch_q,
    fetch_pages: pages_q,
    default: '0
  };

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q <= ReadHeader;
      pages_q <= FirstPages;
      refetch_q <= 1'b0;
      unfed_cycles_q <= '0;
    end else if (state_q == Follow) begin
      unfed_cycles_q <= wants_input_i && !feeding && !valid_i ? unfed_cycles_q + 1'b1 : '0;
      if (valid_i && !at_entry) begin
        header_q.gap <= header_q.gap - 1'b1;
        if (!is_plain(record_i.info)) state_q <= Diverged;
      end else if (valid_i) begin
        automatic logic is_result = has_payload(header_q) && !header_q.has_input;
        automatic logic same = header_of(record_i) == header_q &&
                               (!is_result || payload_of(record_i) == payload_q);
        state_q <= same ? ReadHeader : Diverged;
      end else if (at_entry && header_q.entry == EntryPages) begin
        pages_q <= fetch_pages_t'(header_q.check);
        refetch_q <= 1'b1;
        unfed_cycles_q <= '0;
        state_q <= ReadHeader;
      end else if (at_entry && header_q.entry != EntryEvent) begin
        state_q <= Agreed;
      end else if (&unfed_cycles_q) begin
        state_q <= Diverged;
      end
    end else begin
      refetch_q <= 1'b0;
      if (pop_o && state_q == ReadHeader) begin
        header_q <= word_i;
        state_q <= has_payload(word_i) ? ReadPayload : Follow;
      end else if (pop_o) begin
        payload_q <= word_i;
        state_q <= Follow;
      end
    end
  end
endmodule
