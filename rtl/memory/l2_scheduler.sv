// The L2's first stage: it keeps the transaction slots and picks one job per cycle. Data from DRAM
// goes first, then write-backs, which probes wait for, then transactions that can take their next
// step, and last new requests, in turn. A request whose set is locked waits on its link.
module l2_scheduler
  import soc_pkg::*;
  import config_pkg::*;
  import arbiter_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  line_request_t request_i        [Cores],
    input  line_request_t fetch_i          [Cores],
    input  writeback_t    writeback_i      [Cores],
    input  core_mask_t    ignored_i,
    output core_mask_t    request_taken_o,
    output core_mask_t    fetch_taken_o,
    output core_mask_t    writeback_taken_o,

    input  port_request_t log_i,
    input  port_request_t dma_i,
    input  port_request_t restore_i,
    output logic          log_taken_o,
    output logic          dma_taken_o,

    input dram_reply_t read_i,    // Held until its job is looked up.
    input dram_reply_t written_i,
    input slot_mask_t  probing_i,
    input logic        stall_i,   // There may be no room for what a job writes to DRAM.

    output job_t  job_o,
    input  step_e step_i,  // What the look-up makes of job_o.
    output logic  idle_o
);
  localparam int FetchSource = Cores, LogSource = 2 * Cores;
  localparam int DmaSource = LogSource + 1, RestoreSource = LogSource + 2;
  localparam int Sources = RestoreSource + 1;
  localparam int Delay = L2HitLatency > PipelineLatency ? L2HitLatency - PipelineLatency : 0;
  typedef logic [Sources-1:0] sources_t;
  typedef logic [$clog2(Sources)-1:0] source_t;

  job_t job_q, slots_q[L2Transactions];
  slot_mask_t busy_q, ready_q;
  sources_t taken_q;
  sources_t blocked_q;  // They found a lock or no slot, and try again when a transaction ends.
  sources_t in_order_q;  // Ports that have a transaction and must not start another.
  source_t first_q;  // Has priority until it is served.
  core_mask_t writeback_taken_q;

  function automatic job_t job_of(source_t source);
    job_t job = '0;
    if (int'(source) < FetchSource) begin
      job.tile = tile_t'(source);
      job.op   = request_i[job.tile].exclusive ? OpOwn : OpShare;
      job.line = confine(request_i[job.tile].line, DramBase, DramBytes);
      job.part = request_i[job.tile].id;
    end else if (int'(source) < LogSource) begin
      job.tile = tile_t'(int'(source) - FetchSource);
      job.op   = in_line_region(fetch_i[job.tile].line, RomBase, RomBytes) ? OpRom : OpFetch;
      job.line = confine(fetch_i[job.tile].line, DramBase, DramBytes);
    end else if (int'(source) == LogSource) begin
      job.op   = log_i.write ? OpLogWrite : OpLogRead;
      job.line = confine(log_i.line, TraceLogBase, TraceLogBytes);
      job.part = log_i.word;
    end else if (int'(source) == DmaSource) begin
      job.op   = dma_i.write ? OpDmaWrite : OpDmaRead;
      job.line = confine(dma_i.line, DramBase, DramBytes);
      job.part = dma_i.word;
    end else begin
      job.op   = OpRestore;
      job.line = restore_i.line;
    end
    return job;
  endfunction

  function automatic logic is_locked(set_t set, slot_mask_t busy);
    logic locked = 1'b0;
    if (busy != '0) begin
      for (int slot = 0; slot < L2Transactions; slot++) begin
        if (busy[slot]) locked |= set_t'(slots_q[slot].line) == set;
      end
    end
    return locked;
  endfunction

  // Which requests on the links have waited out the part of L2HitLatency that the stages do not.
  logic [2*Cores-1:0] ripe;
  if (Delay == 0) begin : g_no_delay
    assign ripe = '1;
  end else begin : g_delay
    for (genvar source = 0; source < 2 * Cores; source++) begin : g_source
      logic [$clog2(Delay+1)-1:0] age_q;
      assign ripe[source] = int'(age_q) == Delay;
      always_ff @(posedge clk_i) begin
        if (!(source < Cores ? request_i[source%Cores].valid : fetch_i[source%Cores].valid) ||
            taken_q[source] || !rst_ni) begin
          age_q <= '0;
        end else if (!ripe[source]) begin
          age_q <= age_q + 1'b1;
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    automatic core_mask_t requests = '0, fetches = '0, writebacks = '0;
    automatic logic ports = log_i.valid || dma_i.valid || restore_i.valid;
    for (int tile = 0; tile < Cores; tile++) begin
      requests |= core_mask_t'(request_i[tile].valid) << tile;
      fetches |= core_mask_t'(fetch_i[tile].valid) << tile;
      writebacks |= core_mask_t'(writeback_i[tile].valid) << tile;
    end

    if (!rst_ni) begin
      job_q <= '0;
      {busy_q, ready_q, first_q, writeback_taken_q} <= '0;
      {taken_q, blocked_q, in_order_q} <= '0;
    end else if ((requests | fetches | writebacks | writeback_taken_q) != '0 || ports ||
                 job_q.op != OpNone || ready_q != '0 || read_i.valid || written_i.valid) begin
      automatic slot_mask_t own = slot_mask_t'(1) << job_q.slot;
      automatic slot_mask_t busy = busy_q, ready = ready_q, runnable = ready_q & ~probing_i;
      automatic sources_t blocked = stall_i ? '0 : blocked_q, in_order = in_order_q, taken = '0;
      automatic core_mask_t written_back = core_mask_t'(job_q.op == OpWriteback) << job_q.tile;
      automatic sources_t pending;
      automatic job_t job = '0;

      if (step_i == StepDone) begin
        busy &= ~own;
        blocked = '0;
        if (job_q.op inside {OpLogRead, OpLogWrite}) in_order[LogSource] = 1'b0;
        if (job_q.op inside {OpDmaRead, OpDmaWrite}) in_order[DmaSource] = 1'b0;
        if (job_q.op == OpRestore) in_order[RestoreSource] = 1'b0;
      end
      if (step_i inside {StepAgain, StepProbe}) ready |= own;
      if (step_i == StepAgain) runnable |= own;
      if (written_i.valid && written_i.id < UndoId) ready[slot_t'(written_i.id)] = 1'b1;

      writebacks &= ~(ignored_i | written_back | writeback_taken_q);
      pending = ~in_order & {
        restore_i.valid && !in_order_q[RestoreSource],
        dma_i.valid,
        log_i.valid,
        {fetches & ~ignored_i, requests & ~ignored_i} & ripe & ~taken_q[2*Cores-1:0]
      };

      if (read_i.valid && read_i.id < UndoId && job_q.op != OpFill) begin
        job = slots_q[slot_t'(read_i.id)];
        job.op = OpFill;
      end else if (writebacks != '0 && !stall_i) begin
        job.op   = OpWriteback;
        job.tile = tile_t'(lowest(requests_t'(writebacks)));
        job.line = confine(writeback_i[job.tile].line, DramBase, DramBytes);
      end else if (runnable != '0 && !stall_i) begin
        job = slots_q[slot_t'(lowest(requests_t'(runnable)))];
        ready[job.slot] = 1'b0;
      end else if ((pending & ~blocked) != '0) begin
        automatic source_t first = source_t'(next_from(requests_t'(pending), 6'(first_q)));
        automatic source_t source = first;
        if (blocked[first]) begin
          source = source_t'(next_from(requests_t'(sources_t'(pending & ~blocked)), 6'(first)));
        end
        job = job_of(source);
        if (job.op == OpRom) begin
          taken[source] = 1'b1;
        end else if (stall_i) begin
          job   = '0;
          first = source + 1'b1;  // Keeps looking for refills from the ROM.
        end else if (&busy || is_locked(set_t'(job.line), busy)) begin
          job = '0;
          blocked[source] = 1'b1;
        end else begin
          job.slot = slot_t'(lowest(~requests_t'(busy)));
          slots_q[job.slot] <= job;
          busy[job.slot] = 1'b1;
          taken[source] = 1'b1;
          in_order[source] = int'(source) >= LogSource;
        end
        first_q <= taken[source] && source == first ? first + 1'b1 : first;
      end

      job_q <= job;
      busy_q <= busy;
      ready_q <= ready;
      taken_q <= taken;
      blocked_q <= blocked;
      in_order_q <= in_order;
      writeback_taken_q <= written_back;
    end
  end

  assign job_o = job_q;
  assign idle_o = busy_q == '0 && job_q.op == OpNone;
  assign {dma_taken_o, log_taken_o, fetch_taken_o, request_taken_o} = taken_q[DmaSource:0];
  assign writeback_taken_o = writeback_taken_q;

  logic unused;
  assign unused = ^{taken_q[RestoreSource], restore_i.word, restore_i.write};
endmodule
