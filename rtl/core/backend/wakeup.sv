// Knows which instructions in the scheduler's window still wait for an operand. The tags that they
// wait for are stored bit-sliced, so one word operation compares a tag bit of every entry.
module wakeup
  import config_pkg::*;
  import core_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input lane_count_t count_i,
    input rob_ptr_t    tail_i,
    input renamed_t    renamed_i[Width],

    input  tag_t                     woken_i[StorePort],  // Readable next cycle; 0 for none.
    output logic [WindowEntries-1:0] waiting_o
);
  typedef logic [WindowEntries-1:0] entries_t;
  localparam int Sources = 3;

  logic [2**TagBits-1:0] unready_q;
  entries_t waiting_q[Sources], waiting[Sources];
  entries_t tag_bits_q[Sources*TagBits];

  function automatic entries_t differing(int source, tag_t tag);
    entries_t differs = '0;
    for (int b = 0; b < TagBits; b++)
      differs |= tag_bits_q[source*TagBits+b] ^ {WindowEntries{tag[b]}};
    return differs;
  endfunction

  always_comb begin
    waiting = waiting_q;
    for (int port = 0; port < StorePort; port++) begin
      if (woken_i[port] != 0) begin
        waiting[0] &= differing(0, woken_i[port]);
        waiting[1] &= differing(1, woken_i[port]);
        if (port >= LoadPort && waiting[2] != 0) waiting[2] &= differing(2, woken_i[port]);
      end
    end
    waiting_o = waiting[0] | waiting[1] | waiting[2];
  end

  always_ff @(posedge clk_i) begin
    automatic logic [2**TagBits-1:0] unready = unready_q;
    automatic entries_t still_waiting[Sources] = waiting;
    for (int port = 0; port < StorePort; port++) unready[woken_i[port]] = 0;

    if (count_i != 0) begin
      automatic entries_t tag_bits[Sources*TagBits] = tag_bits_q;
      for (int lane = 0; lane < Width; lane++) begin
        if (count_i > lane_count_t'(lane)) begin
          automatic rob_ptr_t rob = tail_i + rob_ptr_t'(lane);
          automatic entries_t entry = entries_t'(1) << $clog2(WindowEntries)'(rob);
          for (int source = 0; source < Sources; source++) begin
            automatic tag_t tag = renamed_i[lane].sources[(Sources-1-source)*TagBits+:TagBits];
            still_waiting[source] &= ~entry;
            if (unready[tag]) begin
              still_waiting[source] |= entry;
              for (int b = 0; b < TagBits; b++) begin
                tag_bits[source*TagBits+b] &= ~entry;
                tag_bits[source*TagBits+b] |= entry & {WindowEntries{tag[b]}};
              end
            end
          end
          unready[renamed_i[lane].dst] = renamed_i[lane].dst != 0;
        end
      end
      tag_bits_q <= tag_bits;
    end

    unready_q <= rst_ni ? unready : '0;
    waiting_q <= rst_ni ? still_waiting : '{default: '0};
  end
endmodule
