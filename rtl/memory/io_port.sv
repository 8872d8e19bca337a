// Carries a core's accesses to devices, the ROM and the hub, one at a time and past the caches.
// An aborted access still completes on the link; a new one that follows it waits its turn here.
module io_port
  import soc_pkg::*;
  import core_port_pkg::*;
  import coherence_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  io_request_t request_i,
    input  word_t       write_data_i,
    input  logic        abort_i,       // Drops the answer, and a request in the same cycle.
    output logic        done_o,
    output word_t       read_data_o,
    output logic        busy_o,        // An access has been made and has not reached its device.
    output logic        idle_o,

    output io_message_t message_o,
    input  logic        done_i,
    input  word_t       data_i
);
  io_request_t sent_q, queued_q;
  word_t sent_data_q, queued_data_q, read_data_q;
  logic aborted_q, done_q;

  always_ff @(posedge clk_i) begin
    done_q <= 1'b0;
    if (sent_q.valid) begin
      if (done_i) begin
        sent_q.valid <= 1'b0;
        done_q <= !aborted_q;
        read_data_q <= data_i;
      end
      if (request_i.valid) begin
        queued_q <= request_i;
        queued_data_q <= write_data_i;
      end
    end else if ((request_i.valid || queued_q.valid) && !abort_i) begin
      sent_q <= queued_q.valid ? queued_q : request_i;
      sent_data_q <= queued_q.valid ? queued_data_q : write_data_i;
      queued_q.valid <= 1'b0;
      aborted_q <= 1'b0;
    end
    if (abort_i || !rst_ni) begin
      aborted_q <= 1'b1;
      queued_q.valid <= 1'b0;
      done_q <= 1'b0;
      if (!rst_ni) sent_q <= '0;
    end
  end

  assign done_o = done_q;
  assign read_data_o = read_data_q;
  assign busy_o = sent_q.valid || queued_q.valid;
  assign idle_o = !(done_q || queued_q.valid);
  assign message_o = '{sent_data_q, sent_q.address, '0, sent_q.bytes, sent_q.write, sent_q.valid};
endmodule
