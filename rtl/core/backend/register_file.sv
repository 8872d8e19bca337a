// The physical registers, their write buses, and the bypass from the ALUs' output latches. Every
// other unit wakes its consumers late enough for them to read the registers.
module register_file
  import config_pkg::*;
  import soc_pkg::*;
  import core_pkg::*;
(
    input logic   clk_i,
    input clear_t clear_i,

    input  ticket_t  tickets_i[Ports],
    input  sources_t sources_i[Ports],
    output word_t    first_o  [Ports],
    output word_t    second_o [Ports],
    output word_t    third_o,

    input result_t results_i[Ports],
    input word_t   values_i [StorePort],

    input  logic      observe_i,
    input  finished_t finished_i       [Width],
    output word_t     finished_values_o[Width],

    input  tag_t  state_tag_i,
    input  logic  state_write_i,
    input  word_t state_value_i,
    output word_t state_value_o
);
  word_t int_q[IntRegisters];
  word_t fp_q[FpRegisters];

  function automatic logic is_fp(tag_t tag);
    return tag[TagBits-1];
  endfunction

  function automatic word_t stored(tag_t tag);
    return is_fp(tag) ? fp_q[FpBits'(tag)] : int_q[IntBits'(tag)];
  endfunction

  function automatic word_t int_operand(tag_t tag);
    word_t value = int_q[IntBits'(tag)];
    for (int alu = AluPort; alu < LoadPort; alu++)
      value = results_i[alu].dst == tag && tag != 0 ? values_i[alu] : value;
    return value;
  endfunction

  function automatic word_t any_operand(tag_t tag);
    return is_fp(tag) ? fp_q[FpBits'(tag)] : int_operand(tag);
  endfunction

  always_comb begin
    third_o = '0;
    for (int port = 0; port < Ports; port++) begin
      first_o[port]  = '0;
      second_o[port] = '0;
      if (tickets_i[port].valid) begin
        automatic sources_t sources = sources_i[port];
        if (port >= FpAddPort && port < StorePort) begin
          first_o[port] = port < FpMultiplyPort
              ? any_operand(sources.src1) : fp_q[FpBits'(sources.src1)];
          second_o[port] = fp_q[FpBits'(sources.src2)];
          if (port == FpMultiplyPort) third_o = fp_q[FpBits'(sources.src3)];
        end else begin
          first_o[port] = int_operand(sources.src1);
          if (port >= StorePort || port == LoadPort) second_o[port] = any_operand(sources.src2);
          else if (port < LoadPort || port >= BranchPort) second_o[port] = int_operand(sources.src2);
        end
      end
    end
  end

  always_comb begin
    for (int lane = 0; lane < Width; lane++) begin
      finished_values_o[lane] = '0;
      if (observe_i) finished_values_o[lane] = stored(finished_i[lane].dst);
    end
  end

  assign state_value_o = stored(state_tag_i);

  word_t buses[IntBuses];
  for (genvar port = 0; port < IntBuses; port++) begin : bus
    fault_tap tap (
        .clk_i,
        .value_i(values_i[port]),
        .value_o(buses[port])
    );
  end

  // Clearing and restoring happen only while nothing executes, so they borrow the dividers' ports.
  always_ff @(posedge clk_i) begin
    for (int port = 0; port < IntBuses; port++) begin
      automatic tag_t tag = results_i[port].dst;
      automatic word_t value = buses[port];
      automatic logic writes = tag != 0 && !is_fp(tag);
      if (port == DividePort && (clear_i.valid || state_write_i)) begin
        tag = clear_i.valid ? tag_t'(clear_i.row) : state_tag_i;
        value = clear_i.valid ? '0 : state_value_i;
        writes = clear_i.valid || !is_fp(tag);
      end
      if (writes) int_q[IntBits'(tag)] <= value;
    end
    for (int port = LoadPort; port < StorePort; port++) begin
      automatic tag_t tag = results_i[port].dst;
      automatic word_t value = values_i[port];
      automatic logic writes = is_fp(tag) && port != BranchPort && port != DividePort;
      if (port == FpDividePort && (clear_i.valid || state_write_i)) begin
        tag = clear_i.valid ? tag_t'(clear_i.row) : state_tag_i;
        value = clear_i.valid ? '0 : state_value_i;
        writes = clear_i.valid || is_fp(tag);
      end
      if (writes) fp_q[FpBits'(tag)] <= value;
    end
  end
endmodule
