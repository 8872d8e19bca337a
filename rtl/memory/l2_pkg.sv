// The shape of the shared L2, and the jobs that pass down its three stages: schedule, look up,
// access. A request that cannot finish in one pass keeps a transaction slot, which locks its set,
// and takes one step per pass: probe, evict, read DRAM, fill, serve.
package l2_pkg;
  import config_pkg::*;
  import coherence_pkg::*;

  localparam int Sets = L2Bytes / soc_pkg::LineBytes / L2Ways;
  // From an L1D look-up that misses to the one that hits. A larger L2HitLatency delays requests.
  localparam int PipelineLatency = 6;

  typedef logic [$clog2(Sets)-1:0] set_t;
  typedef logic [$clog2(L2Ways)-1:0] way_t;
  typedef logic [$bits(set_t)+$bits(way_t)-1:0] index_t;
  typedef logic [L2Ways-1:0] way_mask_t;
  typedef logic [$bits(line_address_t)-$bits(set_t)-1:0] tag_t;
  typedef logic [$clog2(L2Transactions)-1:0] slot_t;
  typedef logic [L2Transactions-1:0] slot_mask_t;

  typedef enum logic [3:0] {
    OpNone,
    OpRom,  // This and the next take no slot, so nothing can block them.
    OpWriteback,
    OpFill,  // This and the next are steps of a transaction.
    OpEvict,
    OpRestore,  // A line from the undo log.
    OpLogRead,
    OpLogWrite,
    OpDmaRead,  // A rollback drops this and all that follow.
    OpDmaWrite,
    OpFetch,
    OpShare,
    OpOwn
  } op_e;

  typedef struct packed {
    line_address_t line;
    slot_t slot;
    tile_t tile;
    logic [2:0] part;  // A miss_id_t for a tile, and a word_index_t for the log and DMA.
    way_t way;  // This and the next are set by the look-up.
    logic installs;  // The line takes the place of another.
    op_e op;
  } job_t;

  typedef enum logic [2:0] {
    StepNone,
    StepDone,
    StepAgain,
    StepProbe,
    StepEvict,
    StepRead
  } step_e;

  typedef struct packed {
    line_address_t line;
    logic invalidate;
    recovery_pkg::core_mask_t tiles;
  } probe_order_t;

  // A request from the log port, the DMA port or the undo log.
  typedef struct packed {
    line_address_t line;
    word_index_t word;
    logic write;
    logic valid;
  } port_request_t;

  // AXI IDs below L2Transactions name a slot. The undo log has one ID, so it stays in order.
  typedef logic [7:0] axi_id_t;
  localparam axi_id_t UndoId = axi_id_t'(L2Transactions);

  typedef struct packed {
    line_address_t line;
    axi_id_t id;
    logic valid;
  } dram_request_t;

  typedef struct packed {
    axi_id_t id;
    logic valid;
  } dram_reply_t;

  // An entry of the undo log is a line's old data and, elsewhere, a label with its address.
  typedef struct packed {
    soc_pkg::paddr_t address;
    line_address_t line;
    logic valid;
  } label_t;

  function automatic logic in_line_region(line_address_t line, soc_pkg::paddr_t base, bytes);
    return soc_pkg::within_region(address_of(line), base, bytes);
  endfunction

  // Whatever address a port sends, it reaches only its own region, a power of two in size.
  function automatic line_address_t confine(line_address_t line, soc_pkg::paddr_t base, bytes);
    return line_of(base) | line & line_of(bytes - 1);
  endfunction
endpackage
