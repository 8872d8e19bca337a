// The footprints of a queue's entries, searched by overlap.
module footprint_cam
  import mask_pkg::*;
  import lsu_pkg::*;
#(
    parameter int Entries = 32,
    parameter int Writers = 2,
    parameter int Searchers = 2,
    parameter int LineSearchers = 0  // This many of the last searchers match whole lines.
) (
    input logic clk_i,

    input logic       writes_i    [Writers],
    input position_t  entries_i   [Writers],
    input footprint_t footprints_i[Writers],

    input  mask_t      among_i   [Searchers],
    input  footprint_t sought_i  [Searchers],
    output mask_t      overlaps_o[Searchers]
);
  localparam int Group = 4;  // Queues are mostly empty, so a simulation skips whole groups.

  footprint_t footprints_q[Entries];

  always_comb begin
    for (int s = 0; s < Searchers; s++) begin
      automatic int ignored = s >= Searchers - LineSearchers ? 6 : 3;
      automatic mask_t found = '0;
      if (among_i[s][Entries-1:0] != 0) begin
        for (int first = 0; first < Entries; first += Group) begin
          if (among_i[s][first+:Group] != 0) begin
            for (int k = first; k < first + Group; k++) begin
              found |= 64'((footprints_q[k].address >> ignored == sought_i[s].address >> ignored)
                  & ((footprints_q[k].bytes & sought_i[s].bytes) != 0)) << k;
            end
          end
        end
      end
      overlaps_o[s] = found & among_i[s];
    end
  end

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < Writers; w++) begin
      if (writes_i[w]) footprints_q[$clog2(Entries)'(entries_i[w])] <= footprints_i[w];
    end
  end
endmodule
