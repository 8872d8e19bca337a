// The queue of the log port or the DMA port. A request stays in it from the cycle it is taken,
// through scheduling, until the L2's data stage has done it.
module word_port
  import soc_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  word_request_t  request_i,
    output word_response_t response_o,

    input  logic          pause_i,
    output port_request_t next_o,
    input  logic          taken_i,   // The scheduler took next_o in the previous cycle.
    input  logic          read_i,    // The data stage does the oldest request.
    input  logic          write_i,
    output word_t         data_o,    // Of the oldest request.
    output logic [7:0]    bytes_o,
    input  word_t         read_data_i  // In the cycle after read_i.
);
  localparam int Depth = 8;
  typedef logic [$clog2(Depth)-1:0] pointer_t;

  port_request_t requests_q[Depth];
  word_t words_q[Depth];
  logic [7:0] bytes_q[Depth];
  pointer_t oldest_q, next_q, tail_q, next;
  logic ready_q, answering_q;

  assign next = next_q + pointer_t'(taken_i);
  assign next_o = next != tail_q && !pause_i ? requests_q[next] : '0;
  assign data_o = words_q[oldest_q];
  assign bytes_o = bytes_q[oldest_q];
  assign response_o = '{read_data_i, '0, oldest_q == tail_q, answering_q, ready_q};

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {oldest_q, next_q, tail_q, ready_q, answering_q} <= '0;
    end else if (request_i.valid || oldest_q != tail_q || answering_q || !ready_q) begin
      automatic pointer_t tail = tail_q, oldest = oldest_q + pointer_t'(read_i || write_i);
      if (request_i.valid && ready_q) begin
        requests_q[tail] <=
            '{line_of(request_i.address), word_of(request_i.address), request_i.write, 1'b1};
        words_q[tail] <= request_i.data;
        bytes_q[tail] <= request_i.bytes;
        tail++;
      end
      oldest_q <= oldest;
      next_q <= next;
      tail_q <= tail;
      ready_q <= tail + 1'b1 != oldest;
      answering_q <= read_i;
    end
  end

  logic unused;
  assign unused = ^request_i.padding;
endmodule
