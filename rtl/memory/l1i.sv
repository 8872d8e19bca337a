// The instruction cache. It answers in the same cycle and keeps one refill in flight. It gets no
// probes, but a refill reads the newest data, so fence.i needs only `flush_i`.
module l1i
  import soc_pkg::*;
  import config_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  cache_request_t request_i,
    input  logic           flush_i,    // Empties the cache and discards the refill in flight.
    output logic           hit_o,
    output word_t          low_o,      // The aligned doubleword at the address.
    output word_t          high_o,     // The next one, if the line has one.

    output line_request_t fetch_o,
    input  logic          fetch_taken_i,
    input  grant_t        grant_i
);
  localparam int Lines = L1iBytes / LineBytes;
  localparam int Sets = Lines / L1Ways;
  typedef logic [$clog2(Sets)-1:0] set_t;
  typedef logic [$clog2(L1Ways)-1:0] way_t;
  typedef logic [$bits(line_address_t)-$bits(set_t)-1:0] tag_t;

  tag_t tags_q[Lines];
  line_t data_q[Lines];
  logic [Sets-1:0] valid_q[L1Ways];
  way_t next_victim_q;
  line_address_t refill_line_q;
  logic sending_q, refilling_q, discard_q;

  always_comb begin
    tag_t tag;
    set_t set;
    way_t hit_way;
    word_index_t word;
    {tag, set} = line_of(request_i.address);
    word = word_of(request_i.address);
    {hit_o, hit_way} = '0;
    low_o = '0;
    high_o = '0;
    if (request_i.valid) begin
      for (int way = 0; way < L1Ways; way++) begin
        if (tags_q[{set, way_t'(way)}] == tag) begin
          if (valid_q[way][set]) {hit_o, hit_way} = {1'b1, way_t'(way)};
        end
      end
      low_o  = data_q[{set, hit_way}][64*word+:64];
      high_o = data_q[{set, hit_way}][64*word_index_t'(word+1'b1)+:64];
    end
  end

  always_ff @(posedge clk_i) begin
    if (refilling_q) begin
      if (fetch_taken_i) sending_q <= 1'b0;
      if (grant_i.for_l1i) refilling_q <= 1'b0;
      if (grant_i.for_l1i && !discard_q) begin
        automatic set_t set = set_t'(refill_line_q);
        automatic way_t victim = next_victim_q;
        for (int way = 0; way < L1Ways; way++) if (!valid_q[way][set]) victim = way_t'(way);
        tags_q[{set, victim}] <= tag_t'(refill_line_q >> $bits(set_t));
        valid_q[victim][set] <= 1'b1;
        data_q[{set, victim}] <= grant_i.data;
        next_victim_q <= next_victim_q + 1'b1;
      end
    end else if (request_i.valid && !hit_o && !flush_i) begin
      refill_line_q <= line_of(request_i.address);
      sending_q <= 1'b1;
      refilling_q <= 1'b1;
      discard_q <= 1'b0;
    end

    if (flush_i || !rst_ni) begin
      for (int way = 0; way < L1Ways; way++) valid_q[way] <= '0;
      next_victim_q <= '0;
      discard_q <= 1'b1;
      if (!rst_ni) begin
        sending_q   <= 1'b0;
        refilling_q <= 1'b0;
      end
    end
  end

  assign fetch_o = '{line: refill_line_q, valid: sending_q, default: '0};

  logic unused;
  assign unused = ^{request_i.exclusive, request_i.reserve, grant_i.padding, grant_i.id,
                    grant_i.exclusive, grant_i.for_l1d};
endmodule
