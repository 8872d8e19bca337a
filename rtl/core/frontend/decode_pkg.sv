// Turns a 32-bit RV64G instruction into an operation. Privilege is checked later, at execution.
package decode_pkg;
  import core_pkg::*;
  import encoding_pkg::*;
  import fpu_pkg::*;

  typedef struct packed {
    operands_t operands;
    logic rounds;
    logic legal;
    op_t op;
    unit_e unit;
  } fp_decoded_t;

  function automatic logical_t f(logic [4:0] register);
    return {1'b1, register};
  endfunction

  function automatic logical_t x(logic [4:0] register);
    return {1'b0, register};
  endfunction

  // OP-FP and the fused multiply-adds.
  function automatic fp_decoded_t decode_fp(instruction_t i);
    logic [2:0] funct3 = i[14:12];
    logic [4:0] selector = i[24:20];
    operands_t operands = '{rd: f(i[11:7]), rs1: f(i[19:15]), rs2: f(i[24:20]), rs3: 0};
    unit_e unit = UnitFpAdd;
    op_t op = FpAdd;
    logic legal = 1, rounds = 1, unary = 0;
    if (i[6:0] != OpFp) begin
      unit = UnitFpMultiply;
      op = FpMadd + op_t'(i[3:2]);
      operands.rs3 = f(i[31:27]);
    end else begin
      unique case (i[31:27])
        5'h00: op = FpAdd;
        5'h01: op = FpSubtract;
        5'h02: {unit, op} = {UnitFpMultiply, FpMultiply};
        5'h03: {unit, op} = {UnitFpDivide, FpDivide};
        5'h0b: {unit, op, unary, legal} = {UnitFpDivide, FpSquareRoot, 1'b1, selector == 0};
        5'h04: {op, rounds, legal} = {FpSignCopy + op_t'(funct3), 1'b0, funct3 <= 2};
        5'h05: {op, rounds, legal} = {FpMin + op_t'(funct3), 1'b0, funct3 <= 1};
        5'h08: {op, unary, legal} = {FpConvert, 1'b1, selector == {4'd0, !i[25]}};
        5'h14: begin
          {unit, rounds, legal} = {UnitFpToInt, 1'b0, funct3 <= 2};
          op = funct3[1] ? FpEqual : funct3[0] ? FpLess : FpLessEqual;
        end
        5'h18: {unit, op, unary, legal} = {UnitFpToInt, FpToInt32 + selector, 1'b1, selector <= 3};
        5'h1a: begin
          {op, unary, legal} = {FpFromInt32 + selector, 1'b1, selector <= 3};
          operands.rs1 = x(i[19:15]);
        end
        5'h1c: begin
          {unit, rounds, unary, legal} = {UnitFpToInt, 2'b01, selector == 0 && funct3 <= 1};
          op = funct3[0] ? FpClassify : FpMoveToInt;
        end
        5'h1e: begin
          {op, rounds, unary, legal} = {FpMoveFromInt, 2'b01, selector == 0 && funct3 == 0};
          operands.rs1 = x(i[19:15]);
        end
        default: legal = 0;
      endcase
    end
    if (unary) operands.rs2 = 0;
    if (unit == UnitFpToInt) operands.rd = x(i[11:7]);
    return '{operands: operands, rounds: rounds, legal: legal && !i[26], op: op, unit: unit};
  endfunction

  function automatic op_t decode_privileged(instruction_t i);
    if (i[31:25] == 7'h09 && i[11:7] == 0) return SystemFenceVma;
    unique case (i)
      Ecall: return SystemCall;
      Ebreak: return SystemBreak;
      Sret: return SystemSret;
      Mret: return SystemMret;
      Wfi: return SystemWait;
      default: return SystemIllegal;
    endcase
  endfunction

  // Leaves the operation's branch and length fields zero.
  function automatic void decode(instruction_t i, logic fp_enabled, logic [2:0] dynamic_rounding,
                                 output operation_t operation, output operands_t operands);
    logic [2:0] funct3 = i[14:12];
    logical_t rd = x(i[11:7]), rs1 = x(i[19:15]), rs2 = x(i[24:20]), rs3 = 0;
    immediate_t immediate = i_immediate(i);
    unit_e unit = UnitAlu;
    op_t op = 0;
    logic legal = 1, narrow = 0, uses_immediate = 0;
    unique case (i[6:0])
      OpImmediate, OpImmediate32: begin
        narrow = i[3];
        uses_immediate = 1;
        rs2 = 0;
        if (funct3[1:0] == 2'b01) begin
          op = op_t'(i[30]);
          legal = {i[31], i[30] && !funct3[2], i[29:26], i[25] && narrow} == 0;
        end else legal = !narrow || funct3 == 0;
      end
      OpRegister, OpRegister32: begin
        narrow = i[3];
        if (i[31:25] == 7'h01) begin
          unit  = funct3[2] ? UnitDivide : UnitMultiply;
          legal = !narrow || funct3[2] || funct3 == 0;
        end else begin
          op = op_t'(i[30]);
          legal = {i[31], i[29:25]} == 0
              && (funct3 == 0 || funct3 == 5 || !i[30] && (!narrow || funct3 == 1));
        end
      end
      OpLui, OpAuipc: begin
        op = i[5] ? AluPlain : AluAddToPc;
        uses_immediate = 1;
        immediate = {i[31:12], 12'd0};
        funct3 = 0;
        rs1 = 0;
        rs2 = 0;
      end
      OpLoad, OpLoadFp: begin
        unit = UnitLoad;
        op = MemoryPlain;
        rs2 = 0;
        legal = i[2] ? fp_enabled && funct3[2:1] == 2'b01 : funct3 != 7;
        narrow = i[2] && !funct3[0];
        rd[5] = i[2];
      end
      OpStore, OpStoreFp: begin
        unit = UnitStore;
        op = MemoryPlain;
        immediate = s_immediate(i);
        rd = 0;
        legal = i[2] ? fp_enabled && funct3[2:1] == 2'b01 : !funct3[2];
        rs2[5] = i[2];
      end
      OpBranch: begin
        unit = UnitBranch;
        op = BranchIf;
        immediate = b_immediate(i);
        rd = 0;
        legal = funct3[2:1] != 2'b01;
      end
      OpJal: begin
        unit = UnitBranch;
        op = BranchJump;
        immediate = j_immediate(i);
        rs1 = 0;
        rs2 = 0;
      end
      OpJalr: begin
        unit = UnitBranch;
        op = BranchIndirect;
        rs2 = 0;
        legal = funct3 == 0;
      end
      OpAtomic: begin
        op = i[31:27];
        unit = op == AtomicReserve ? UnitLoad : UnitAtomic;
        immediate = 0;
        legal = funct3[2:1] == 2'b01 && (op[1:0] == 0 || op[4:2] == 0)
            && (op != AtomicReserve || rs2 == 0);
      end
      OpFence: begin  // Under sequential consistency a data fence has nothing to do.
        legal = funct3 <= 1;
        if (funct3[0]) {unit, op} = {UnitSystem, SystemFenceI};
        {rd, rs1, rs2} = '0;
      end
      OpSystem: begin
        unit = UnitSystem;
        op = funct3 == 0 ? decode_privileged(i) : SystemCsr;
        immediate = 32'({i[19:15], i[31:20]});
        legal = funct3 != 4 && op != SystemIllegal;
        if (funct3[2] || funct3 == 0) rs1 = 0;
        rs2 = 0;
      end
      OpFp, OpMadd, OpMsub, OpNmsub, OpNmadd: begin
        fp_decoded_t fp = decode_fp(i);
        {rd, rs1, rs2, rs3} = fp.operands;
        unit = fp.unit;
        op = fp.op;
        narrow = !i[25];
        if (funct3 == 7) funct3 = dynamic_rounding;
        legal = fp_enabled && fp.legal && (!fp.rounds || funct3 <= 4);
      end
      default: legal = 0;
    endcase
    operation = '{
        immediate: immediate,
        uses_immediate: uses_immediate,
        narrow: narrow,
        funct3: funct3,
        op: legal ? op : SystemIllegal,
        unit: legal ? unit : UnitSystem,
        default: '0
    };
    operands = legal ? {rd, rs1, rs2, rs3} : '0;
  endfunction
endpackage
