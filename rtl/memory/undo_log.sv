// Keeps the old data of each line that is written in the L2 for the first time since the newest
// checkpoint, in a ring in DRAM, and plays it back, newest first, for a rollback. A line that
// left the L2 and came back is logged again, which playing backwards makes harmless.
module undo_log
  import soc_pkg::*;
  import config_pkg::*;
  import coherence_pkg::*;
  import recovery_pkg::*;
  import l2_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  checkpoint_t checkpoint_i,
    input  logic        drained_i,     // No job, transaction or write to DRAM is under way.
    output logic        restored_o,
    output logic        pressure_o,
    output logic        full_o,

    input  job_t          access_i,
    output dram_request_t write_o,   // In the next cycle, beside the line's old data.
    output label_t        label_o,

    output dram_request_t read_o,
    input  logic          read_room_i,
    input  dram_reply_t   reply_i,
    input  line_t         reply_data_i,
    output logic          takes_labels_o,
    output port_request_t restore_o,      // Its data is reply_data_i.
    input  logic          restore_done_i
);
  localparam int LabelsPerLine = LineBytes / 4;
  localparam int Margin = 8;  // For the jobs under way when the log fills.
  localparam paddr_t LabelBase = UndoLogBase + UndoLogLines * LineBytes;
  typedef logic [$clog2(UndoLogLines)-1:0] position_t;
  typedef logic [$clog2(LabelsPerLine)-1:0] label_index_t;

  position_t tail_q, starts_q[CheckpointSlots];
  position_t unread_q;  // Playing back has asked DRAM for every entry from here on.
  line_t labels_q;
  // Each line of labels is read just before the entries that it names.
  logic playing_q, wants_labels_q, expects_labels_q;
  dram_request_t write_q;
  label_t label_q;

  function automatic line_address_t data_line(position_t position);
    return line_of(UndoLogBase) + line_address_t'(position);
  endfunction

  function automatic paddr_t label_address(position_t position);
    return LabelBase + paddr_t'({position, 2'b00});
  endfunction

  way_mask_t logged, way_bit;
  logic appends, updates;
  assign way_bit = way_mask_t'(1) << access_i.way;
  assign updates = access_i.installs || access_i.op inside {OpWriteback, OpDmaWrite};
  assign appends = updates && !access_i.installs && !logged[access_i.way] && checkpoint_i.keeping;

  flash_table #(
      .Entries(Sets),
      .Bits(L2Ways)
  ) logged_table (
      .clk_i,
      .clear_i(!rst_ni || checkpoint_i.save || checkpoint_i.restore),
      .valid_i(updates),
      .index_i(set_t'(access_i.line)),
      .value_o(logged),
      .write_i(updates),
      .value_i(appends ? logged | way_bit : access_i.installs ? logged & ~way_bit : logged)
  );

  always_comb begin
    position_t wanted;
    label_index_t newest;
    newest = label_index_t'(tail_q - 1'b1);
    wanted = unread_q - 1'b1;
    read_o = '0;
    restore_o = '0;
    restored_o = 1'b0;
    takes_labels_o = 1'b0;
    if (playing_q) begin
      if (unread_q != starts_q[checkpoint_i.slot] && read_room_i) begin
        read_o.line = wants_labels_q ? line_of(label_address(wanted)) : data_line(wanted);
        read_o.id = UndoId;
        read_o.valid = 1'b1;
      end
      takes_labels_o = reply_i.valid && expects_labels_q;
      restore_o.valid = reply_i.valid && !expects_labels_q;
      restore_o.line = line_of(labels_q[32*newest+:32]);
      restored_o = tail_q == starts_q[checkpoint_i.slot] && drained_i;
    end
  end

  always_ff @(posedge clk_i) begin
    write_q <= '0;
    label_q <= '0;
    if (appends && rst_ni) begin
      write_q <= '{data_line(tail_q), UndoId, 1'b1};
      label_q <= '{label_address(tail_q), access_i.line, 1'b1};
      tail_q  <= tail_q + 1'b1;
    end
    if (checkpoint_i.save) starts_q[checkpoint_i.slot] <= tail_q + position_t'(appends);

    if (!checkpoint_i.restore) begin
      playing_q <= 1'b0;
    end else if (!playing_q) begin
      playing_q <= drained_i;
      unread_q <= tail_q;
      wants_labels_q <= 1'b1;
      expects_labels_q <= 1'b1;
    end else begin
      if (read_o.valid) begin
        if (!wants_labels_q) unread_q <= unread_q - 1'b1;
        wants_labels_q <= !wants_labels_q && label_index_t'(unread_q) == 1;
      end
      if (takes_labels_o) begin
        labels_q <= reply_data_i;
        expects_labels_q <= 1'b0;
      end else if (restore_done_i) begin
        tail_q <= tail_q - 1'b1;
        expects_labels_q <= label_index_t'(tail_q) == 1;
      end
    end
    if (!rst_ni) {tail_q, playing_q} <= '0;
  end

  position_t used;
  assign used = checkpoint_i.keeping ? tail_q - starts_q[checkpoint_i.oldest] : '0;
  assign pressure_o = int'(used) >= UndoLogLines / 4 * 3;
  assign full_o = int'(used) >= UndoLogLines - Margin && !checkpoint_i.restore;
  assign write_o = write_q;
  assign label_o = label_q;

  logic unused;
  assign unused = ^{reply_i.id, access_i.slot, access_i.tile, access_i.part};
endmodule
