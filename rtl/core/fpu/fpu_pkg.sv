// Commands of the floating-point units. Operands and results are register images: single
// precision is NaN-boxed, and 32-bit integer results are sign-extended.
package fpu_pkg;
  // Cycles from an operation to one that depends on it. A unit shows its result one cycle sooner,
  // since the register file takes the last.
  localparam int FpAddLatency = 4;
  localparam int FpMultiplyLatency = 7;

  typedef enum logic [4:0] {
    // fp_add_unit
    FpAdd, FpSubtract, FpMin, FpMax, FpSignCopy, FpSignNegate, FpSignXor,
    FpConvert,  // From the other precision to that of the command.
    FpFromInt32, FpFromUint32, FpFromInt64, FpFromUint64,
    FpToInt32, FpToUint32, FpToInt64, FpToUint64,
    FpEqual, FpLess, FpLessEqual, FpClassify, FpMoveToInt, FpMoveFromInt,
    // fp_multiply_unit
    FpMultiply, FpMadd, FpMsub, FpNmsub, FpNmadd,
    // fp_divide_unit
    FpDivide, FpSquareRoot
  } fp_op_e;

  typedef struct packed {
    fp_op_e op;
    logic is_double;
    logic [2:0] rounding;  // As in frm; never the dynamic mode.
  } fp_command_t;

  typedef logic [4:0] fp_flags_t;  // As in fflags.
endpackage
