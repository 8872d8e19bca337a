// A Yosys techmap rule for memories with several write ports, which FPGAs lack. Each write port
// gets a bank of its own, and a table of flip-flops remembers which bank holds each live word.
// It takes memories whose reads are still asynchronous, so it runs before memory_dff.
(* techmap_celltype = "$mem_v2" *)
module bank_memory (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA,
                    WR_CLK, WR_EN, WR_ADDR, WR_DATA);
  parameter MEMID = "", SIZE = 1, OFFSET = 0, ABITS = 1, WIDTH = 1, INIT = 1'bx;
  parameter RD_PORTS = 1, RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_WIDE_CONTINUATION = 0;
  parameter RD_TRANSPARENCY_MASK = 0, RD_COLLISION_X_MASK = 0, RD_CE_OVER_SRST = 0;
  parameter RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 0;
  parameter WR_PORTS = 1, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_WIDE_CONTINUATION = 0;
  parameter WR_PRIORITY_MASK = 0;
  parameter _TECHMAP_BITS_CONNMAP_ = 1, _TECHMAP_CONNMAP_WR_EN_ = 0;

  input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
  input [RD_PORTS*ABITS-1:0] RD_ADDR;
  output [RD_PORTS*WIDTH-1:0] RD_DATA;
  input [WR_PORTS-1:0] WR_CLK;
  input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;
  input [WR_PORTS*ABITS-1:0] WR_ADDR;

  localparam BankBits = $clog2(WR_PORTS);
  localparam NetBits = _TECHMAP_BITS_CONNMAP_;

  // A field is a run of bits that every port writes together.
  function starts_field(input integer position);
    integer port;
    begin
      starts_field = position == 0;
      for (port = 0; position != 0 && port < WR_PORTS; port = port + 1)
        if (_TECHMAP_CONNMAP_WR_EN_[(port*WIDTH+position)*NetBits+:NetBits] !=
            _TECHMAP_CONNMAP_WR_EN_[(port*WIDTH+position-1)*NetBits+:NetBits])
          starts_field = 1;
    end
  endfunction

  function integer field_width(input integer low);
    begin
      field_width = 1;
      while (low + field_width < WIDTH && !starts_field(low + field_width))
        field_width = field_width + 1;
    end
  endfunction

  // An array with about as many ports as words is smaller as flip-flops.
  localparam Applies = WR_PORTS > 1 && WIDTH > BankBits && SIZE >= 2 * WR_PORTS &&
      SIZE > RD_PORTS && RD_CLK_ENABLE == 0 && RD_WIDE_CONTINUATION == 0 &&
      WR_WIDE_CONTINUATION == 0 && OFFSET == 0;
  wire _TECHMAP_FAIL_ = !Applies;

  genvar low, w, r;
  for (low = 0; Applies && low < WIDTH; low = low + 1) begin : position
    if (starts_field(low)) begin : field
      localparam Bits = field_width(low);
      wire [RD_PORTS*WR_PORTS*Bits-1:0] candidates;
      (* nomem2reg *) reg [BankBits-1:0] live[0:SIZE-1];

      // Of two writes to one word the later port wins, as in the RTL.
      integer port;
      always @(posedge WR_CLK[0])
        for (port = 0; port < WR_PORTS; port = port + 1)
          if (WR_EN[port*WIDTH+low]) live[WR_ADDR[port*ABITS+:ABITS]] <= port;

      for (w = 0; w < WR_PORTS; w = w + 1) begin : bank
        (* nomem2reg *) reg [Bits-1:0] words[0:SIZE-1];
        always @(posedge WR_CLK[0])
          if (WR_EN[w*WIDTH+low]) words[WR_ADDR[w*ABITS+:ABITS]] <= WR_DATA[w*WIDTH+low+:Bits];
        for (r = 0; r < RD_PORTS; r = r + 1)
          assign candidates[(r*WR_PORTS+w)*Bits+:Bits] = words[RD_ADDR[r*ABITS+:ABITS]];
      end

      for (r = 0; r < RD_PORTS; r = r + 1)
        \$bmux #(.WIDTH(Bits), .S_WIDTH(BankBits)) choose (
            .A({{((1 << BankBits) - WR_PORTS) * Bits{1'bx}},
                candidates[r*WR_PORTS*Bits+:WR_PORTS*Bits]}),
            .S(live[RD_ADDR[r*ABITS+:ABITS]]),
            .Y(RD_DATA[r*WIDTH+low+:Bits]));
    end
  end
endmodule
