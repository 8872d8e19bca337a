// Turns retirement records, one per cycle, into the words of a trace.
// Contract: the core retires nothing while `hold_o` is set. A word leaves in each cycle in which
// `push_o` is set, which needs `room_i`. `seal_i` comes only after the core has halted.
module trace_recorder import soc_pkg::*, core_port_pkg::*, trace_pkg::*; (
  input  logic     clk_i, clear_i,
  input  logic     valid_i,
  input  retired_t record_i,
  input  logic     seal_i,
  input  logic     room_i,
  output logic     hold_o,
  output logic     push_o,
  output word_t    word_o,
  output logic     sealed_o
);
  localparam int Pages = 0, Header = 1;  // Bits of `waiting_q`. The payload's is the third.
  logic [2:0] waiting_q;
  header_t pages_header_q, header_q;
  word_t payload_q;
  fetch_pages_t pages_q;
  gap_t gap_q;
  logic sealed_q;

  assign push_o = waiting_q != '0 && room_i;
  assign word_o = waiting_q[Pages] ? pages_header_q : waiting_q[Header] ? header_q : payload_q;
  assign sealed_o = sealed_q && waiting_q == '0;

  always_comb begin
    hold_o = waiting_q != '0;
    if (valid_i) begin
      hold_o = !is_plain(record_i.info) || &gap_q || pages_for(record_i, pages_q) != pages_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      waiting_q <= '0;
      pages_q <= FirstPages;
      gap_q <= '0;
      sealed_q <= 1'b0;
    end else if (valid_i) begin
      automatic fetch_pages_t pages = pages_for(record_i, pages_q);
      automatic logic moved = pages != pages_q;
      automatic header_t header = header_of(record_i);
      automatic logic logged;
      header.gap = moved ? '0 : gap_q;
      logged = !is_plain(record_i.info) || &header.gap;
      pages_q <= pages;
      pages_header_q <= '{entry: EntryPages, gap: gap_q, check: check_t'(pages),
                          kind: RetiredOther, default: '0};
      header_q <= header;
      payload_q <= payload_of(record_i);
      waiting_q <= {has_payload(header), logged, moved};
      gap_q <= logged ? '0 : header.gap + 1'b1;
    end else if (waiting_q != '0) begin
      if (room_i) waiting_q <= waiting_q & (waiting_q - 1'b1);
    end else if (seal_i && !sealed_q) begin
      header_q <= '{entry: EntryEnd, gap: gap_q, kind: RetiredOther, default: '0};
      waiting_q <= 3'(1 << Header);
      sealed_q <= 1'b1;
    end
  end
endmodule
