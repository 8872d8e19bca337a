// RISC-V instruction formats, and the 32-bit instruction that each compressed one stands for.
package encoding_pkg;
  typedef logic [31:0] instruction_t;
  typedef logic [31:0] immediate_t;

  localparam logic [6:0] OpLoad = 7'h03, OpLoadFp = 7'h07, OpFence = 7'h0f, OpImmediate = 7'h13;
  localparam logic [6:0] OpAuipc = 7'h17, OpImmediate32 = 7'h1b, OpStore = 7'h23, OpStoreFp = 7'h27;
  localparam logic [6:0] OpAtomic = 7'h2f, OpRegister = 7'h33, OpLui = 7'h37, OpRegister32 = 7'h3b;
  localparam logic [6:0] OpMadd = 7'h43, OpMsub = 7'h47, OpNmsub = 7'h4b, OpNmadd = 7'h4f;
  localparam logic [6:0] OpFp = 7'h53, OpBranch = 7'h63, OpJalr = 7'h67, OpJal = 7'h6f;
  localparam logic [6:0] OpSystem = 7'h73;

  localparam instruction_t Ecall = 32'h0000_0073, Ebreak = 32'h0010_0073, Sret = 32'h1020_0073;
  localparam instruction_t Mret = 32'h3020_0073, Wfi = 32'h1050_0073, Illegal = 32'h0;

  function automatic logic is_compressed(instruction_t i);
    return i[1:0] != 2'b11;
  endfunction

  function automatic immediate_t i_immediate(instruction_t i);
    return 32'(signed'(i[31:20]));
  endfunction

  function automatic immediate_t s_immediate(instruction_t i);
    return 32'(signed'({i[31:25], i[11:7]}));
  endfunction

  function automatic immediate_t b_immediate(instruction_t i);
    return 32'(signed'({i[31], i[7], i[30:25], i[11:8], 1'b0}));
  endfunction

  function automatic immediate_t j_immediate(instruction_t i);
    return 32'(signed'({i[31], i[19:12], i[20], i[30:21], 1'b0}));
  endfunction

  function automatic immediate_t compressed_b_immediate(instruction_t c);
    return 32'(signed'({c[12], c[6:5], c[2], c[11:10], c[4:3], 1'b0}));
  endfunction

  function automatic immediate_t compressed_j_immediate(instruction_t c);
    return 32'(signed'({c[12], c[8], c[10:9], c[6], c[7], c[2], c[11], c[5:3], 1'b0}));
  endfunction

  function automatic instruction_t i_type(logic [6:0] opcode, logic [2:0] funct3, logic [4:0] rd,
                                          logic [4:0] rs1, logic [11:0] immediate);
    return {immediate, rs1, funct3, rd, opcode};
  endfunction

  function automatic instruction_t s_type(logic [6:0] opcode, logic [2:0] funct3, logic [4:0] rs1,
                                          logic [4:0] rs2, logic [11:0] offset);
    return {offset[11:5], rs2, rs1, funct3, offset[4:0], opcode};
  endfunction

  function automatic instruction_t branch_on_zero(logic negated, logic [4:0] rs1, immediate_t to);
    return {to[12], to[10:5], 5'd0, rs1, 2'b00, negated, to[4:1], to[11], OpBranch};
  endfunction

  function automatic instruction_t jump(immediate_t to);
    return {to[20], to[10:1], to[11], to[19:12], 5'd0, OpJal};
  endfunction

  function automatic instruction_t expand_arithmetic(instruction_t c);
    logic [4:0] rd = {2'b01, c[9:7]}, rs2 = {2'b01, c[4:2]};
    unique case (c[11:10])
      2'b00, 2'b01: return i_type(OpImmediate, 5, rd, rd, {1'b0, c[10], 4'd0, c[12], c[6:2]});
      2'b10: return i_type(OpImmediate, 7, rd, rd, 12'(signed'({c[12], c[6:2]})));
      default:
      unique case ({c[12], c[6:5]})
        3'b000:  return {7'h20, rs2, rd, 3'd0, rd, OpRegister};
        3'b001:  return {7'h00, rs2, rd, 3'd4, rd, OpRegister};
        3'b010:  return {7'h00, rs2, rd, 3'd6, rd, OpRegister};
        3'b011:  return {7'h00, rs2, rd, 3'd7, rd, OpRegister};
        3'b100:  return {7'h20, rs2, rd, 3'd0, rd, OpRegister32};
        3'b101:  return {7'h00, rs2, rd, 3'd0, rd, OpRegister32};
        default: return Illegal;
      endcase
    endcase
  endfunction

  function automatic instruction_t expand(instruction_t c);
    localparam logic [4:0] Sp = 2;
    logic [4:0] rd = c[11:7], rs2 = c[6:2], base = {2'b01, c[9:7]}, data = {2'b01, c[4:2]};
    logic [11:0] small_value = 12'(signed'({c[12], c[6:2]}));
    unique case ({c[1:0], c[15:13]})
      5'b00_000:
      return c[12:5] == 0 ? Illegal
          : i_type(OpImmediate, 0, data, Sp, 12'({c[10:7], c[12:11], c[5], c[6], 2'b0}));
      5'b00_001, 5'b00_011:
      return i_type(c[14] ? OpLoad : OpLoadFp, 3, data, base, 12'({c[6:5], c[12:10], 3'b0}));
      5'b00_010: return i_type(OpLoad, 2, data, base, 12'({c[5], c[12:10], c[6], 2'b0}));
      5'b00_101, 5'b00_111:
      return s_type(c[14] ? OpStore : OpStoreFp, 3, base, data, 12'({c[6:5], c[12:10], 3'b0}));
      5'b00_110: return s_type(OpStore, 2, base, data, 12'({c[5], c[12:10], c[6], 2'b0}));
      5'b01_000: return i_type(OpImmediate, 0, rd, rd, small_value);
      5'b01_001: return rd == 0 ? Illegal : i_type(OpImmediate32, 0, rd, rd, small_value);
      5'b01_010: return i_type(OpImmediate, 0, rd, 0, small_value);
      5'b01_011:
      if (small_value == 0) return Illegal;
      else if (rd != Sp) return {20'(signed'(small_value)), rd, OpLui};
      else return i_type(OpImmediate, 0, Sp, Sp, {{3{c[12]}}, c[4:3], c[5], c[2], c[6], 4'b0});
      5'b01_100: return expand_arithmetic(c);
      5'b01_101: return jump(compressed_j_immediate(c));
      5'b01_110, 5'b01_111: return branch_on_zero(c[13], base, compressed_b_immediate(c));
      5'b10_000: return i_type(OpImmediate, 1, rd, rd, 12'({c[12], c[6:2]}));
      5'b10_001, 5'b10_011:
      return c[14] && rd == 0 ? Illegal
          : i_type(c[14] ? OpLoad : OpLoadFp, 3, rd, Sp, 12'({c[4:2], c[12], c[6:5], 3'b0}));
      5'b10_010:
      return rd == 0 ? Illegal : i_type(OpLoad, 2, rd, Sp, 12'({c[3:2], c[12], c[6:4], 2'b0}));
      5'b10_100:
      if (rs2 != 0) return {7'h00, rs2, c[12] ? rd : 5'd0, 3'd0, rd, OpRegister};
      else if (rd != 0) return i_type(OpJalr, 0, 5'(c[12]), rd, 0);
      else return c[12] ? Ebreak : Illegal;
      5'b10_101, 5'b10_111:
      return s_type(c[14] ? OpStore : OpStoreFp, 3, Sp, rs2, 12'({c[9:7], c[12:10], 3'b0}));
      5'b10_110: return s_type(OpStore, 2, Sp, rs2, 12'({c[8:7], c[12:9], 2'b0}));
      default: return Illegal;
    endcase
  endfunction

  typedef struct packed {
    immediate_t offset;
    logic conditional, indirect, calls, returns;
  } flow_t;

  // Enough of a decode for the fetch unit to follow branches.
  function automatic logic changes_flow(instruction_t i);
    if (!is_compressed(i)) return i[6:0] == OpBranch || i[6:0] == OpJal || i[6:0] == OpJalr;
    if (i[1:0] == 2'b01) return i[15:13] >= 3'b101;
    return i[1:0] == 2'b10 && i[15:13] == 3'b100 && i[6:2] == 0 && i[11:7] != 0;
  endfunction

  function automatic logic is_link(logic [4:0] register);
    return register == 1 || register == 5;
  endfunction

  function automatic flow_t flow_of(instruction_t i);
    flow_t flow = '0;
    if (!is_compressed(i)) begin
      flow.conditional = i[6:0] == OpBranch;
      flow.indirect = i[6:0] == OpJalr;
      flow.calls = !flow.conditional && is_link(i[11:7]);
      flow.returns = flow.indirect && !flow.calls && is_link(i[19:15]);
      flow.offset = flow.conditional ? b_immediate(i) : j_immediate(i);
    end else if (i[0]) begin
      flow.conditional = i[14];
      flow.offset = flow.conditional ? compressed_b_immediate(i) : compressed_j_immediate(i);
    end else begin
      flow.indirect = 1;
      flow.calls = i[12];
      flow.returns = !flow.calls && is_link(i[11:7]);
    end
    return flow;
  endfunction
endpackage
