// The memory accesses that run only as the oldest instruction: atomics, device accesses, those
// that cross a doubleword, those that fault, and a replay's loads. The scheduler issues such an
// instruction again and again, and each pass takes it one step further.
module ordered_access
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import mmu_pkg::*;
  import lsu_pkg::*;
(
    input logic      clk_i,
    input logic      rst_ni,
    input redirect_t redirect_i,

    input  memory_op_t   op_i,
    input  word_t        address_i,
    input  word_t        data_i,
    output logic         spilling_o,  // This pass is for the second doubleword.
    input  translation_t translation_i,
    input  logic         hit_i,
    input  word_t        lanes_i,

    input lost_line_t lost_i,
    input logic       drop_reservation_i,

    output io_request_t io_request_o,
    input  logic        io_done_i,
    input  word_t       io_lanes_i,

    input  logic  replay_i,
    input  logic  input_valid_i,
    input  word_t input_i,
    output logic  wants_input_o,

    output reply_t     reply_o,
    output result_t    result_o,
    output word_t      value_o,
    output store_t     store_o,
    output word_t      lanes_o,  // For the store queue or the device.
    output word_t      address_o,  // Also the trap value.
    output pages_t     pages_o,
    output exception_t exception_o
);
  typedef enum logic [1:0] {IoIdle, IoWaiting, IoAnswered} io_state_e;

  reply_t reply_q;
  result_t owner_q;
  store_t store_q;
  exception_t exception_q;
  io_request_t io_request_q;
  io_state_e io_state_q;
  word_t value_q, lanes_q, address_q;
  word_t held_q;  // The first doubleword of a crossing load, or a device's answer.
  pages_t pages_q;
  logic spilling_q, wants_input_q, reserved_q;
  paddr_t reservation_q;

  assign spilling_o = spilling_q;
  assign io_request_o = io_request_q;
  assign wants_input_o = wants_input_q;
  assign reply_o = reply_q;
  assign result_o = owner_q;
  assign value_o = value_q;
  assign store_o = store_q;
  assign lanes_o = lanes_q;
  assign address_o = address_q;
  assign pages_o = pages_q;
  assign exception_o = exception_q;

  function automatic word_t combined(op_t op, word_t old, word_t operand);
    word_t sign = {!op[3], 63'd0};
    unique case (op)
      AtomicAdd: return old + operand;
      AtomicXor: return old ^ operand;
      AtomicOr: return old | operand;
      AtomicAnd: return old & operand;
      AtomicMin, AtomicMax, AtomicMinUnsigned, AtomicMaxUnsigned:
      return ((old ^ sign) < (operand ^ sign)) != op[2] ? old : operand;
      default: return operand;  // AMOSWAP, SC and plain stores.
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    reply_q <= '0;
    owner_q <= '0;
    store_q <= '0;
    exception_q <= '0;
    io_request_q <= '0;
    if (lost_i.valid && lost_i.address[31:6] == reservation_q[31:6]) reserved_q <= 0;
    if (io_done_i) begin
      held_q <= io_lanes_i;
      io_state_q <= IoAnswered;
    end

    if (op_i.ticket.oldest && rst_ni && survives(op_i.ticket.rob, redirect_i)) begin
      automatic logic [2:0] offset = address_i[2:0];
      automatic logic [15:0] bytes = bytes_of(op_i.funct3[1:0], offset);
      automatic logic atomic = op_i.op != MemoryPlain, crosses = bytes[15:8] != 0;
      automatic logic conditional = op_i.op == AtomicConditional;
      automatic paddr_t address = {spilling_q ? pages_q.first : translation_i.page, address_i[11:0]};
      automatic word_t lanes = lanes_i, value, operand = data_i;
      automatic logic done = 0, fails = 0, faults = 0;
      automatic cause_e cause = op_i.stores ? CauseStoreAccess : CauseLoadAccess;

      if (atomic && (offset & {op_i.funct3[0], 2'b11}) != 0) begin
        faults = 1;
        cause  = op_i.stores ? CauseStoreMisaligned : CauseLoadMisaligned;
      end else if (replay_i) begin
        done  = input_valid_i;
        fails = conditional && input_i != 0;
      end else if (translation_i.failed) begin
        faults = 1;
        if (!translation_i.access_fault) cause = op_i.stores ? CauseStorePage : CauseLoadPage;
      end else if (translation_i.device) begin
        faults = atomic || crosses;
        done   = io_state_q == IoAnswered;
        lanes  = held_q;
        if (!faults && io_state_q == IoIdle) begin
          io_request_q <= '{valid: 1, write: op_i.stores, bytes: bytes[7:0], address: address};
          io_state_q   <= IoWaiting;
        end
      end else if (translation_i.hit) begin
        fails = conditional && !(reserved_q && reservation_q == address);
        done  = hit_i || !op_i.loads || fails;
        if (spilling_q) begin
          automatic word_t first = {64{1'b1}} << {offset, 3'd0};
          lanes = held_q & first | lanes_i & ~first;
        end else if (crosses && done) begin
          done = 0;
          held_q <= lanes_i;
          spilling_q <= 1;
        end
      end

      value = replay_i ? input_i
          : conditional ? 64'(fails) : out_of_lanes(lanes, offset, op_i.funct3, op_i.narrow);
      if (atomic && !op_i.funct3[0]) operand = sign_extend(data_i[31:0]);
      value_q <= value;
      lanes_q <= into_lanes(combined(op_i.op, value, operand), offset);
      address_q <= faults && spilling_q ? (address_i | 7) + 1 : address_i;
      pages_q <= '{first: address[31:12], last: translation_i.page};
      reply_q <= '{op_i.ticket.rob, done || faults ? ReplyThrough : ReplyAgain};
      exception_q <= '{cause, faults};
      wants_input_q <= replay_i && !done && !faults;

      if (done || faults) begin
        spilling_q <= 0;
        io_state_q <= IoIdle;
      end
      if (done) begin
        owner_q <= '{op_i.ticket.dst, op_i.ticket.rob, 1};
        if (op_i.stores) begin
          store_q <= '{
              footprint: '{bytes[7:0], address},
              spill: bytes[15:8],
              slots: '{op_i.ticket.slots.load + load_ptr_t'(op_i.loads), op_i.ticket.slots.store},
              stored: !fails,
              cached: !fails && !replay_i && !translation_i.device,
              valid: 1
          };
        end
        if (op_i.op == AtomicReserve) reservation_q <= address;
        if (op_i.op == AtomicReserve || conditional) reserved_q <= !conditional;
      end
    end

    if (drop_reservation_i || !rst_ni) begin
      reserved_q <= 0;
      spilling_q <= 0;
      wants_input_q <= 0;
      io_state_q <= IoIdle;
    end
  end
endmodule
