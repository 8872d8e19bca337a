// Every operation of RV64GC and of the privileged architecture, with its 32-bit encoding.
#pragma once

#include <array>
#include <cstdint>

namespace sim::isa {

// The order is that of `Encodings`, and the semantics test ranges of it. Floating-point operations
// stand for both precisions, and atomic ones for both sizes.
// clang-format off
enum class Op : std::uint8_t {
  Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And, Addw, Subw, Sllw, Srlw, Sraw,
  Mul, Mulh, Mulhsu, Mulhu, Div, Divu, Rem, Remu, Mulw, Divw, Divuw, Remw, Remuw,
  Addi, Slti, Sltiu, Xori, Ori, Andi, Addiw, Slli, Srli, Srai, Slliw, Srliw, Sraiw, Lui, Auipc,
  Jal, Jalr, Beq, Bne, Blt, Bge, Bltu, Bgeu,
  Lb, Lh, Lw, Ld, Lbu, Lhu, Lwu, Flw, Fld, Sb, Sh, Sw, Sd, Fsw, Fsd,
  Fadd, Fsub, Fmul, Fdiv, Fsqrt, Fmadd, Fmsub, Fnmsub, Fnmadd,
  FcvtSD, FcvtDS, FcvtToInt, FcvtFromInt,
  Fsgnj, Fsgnjn, Fsgnjx, Fmin, Fmax, Feq, Flt, Fle, Fclass, FmvToInt, FmvFromInt,
  Fence,
  Lr, Sc, Amoswap, Amoadd, Amoxor, Amoand, Amoor, Amomin, Amomax, Amominu, Amomaxu,
  Csrrw, Csrrs, Csrrc, Csrrwi, Csrrsi, Csrrci,
  FenceI, SfenceVma, Ecall, Ebreak, Mret, Sret, Wfi, Illegal,
};
// clang-format on
inline constexpr unsigned OpCount = static_cast<unsigned>(Op::Illegal) + 1;

constexpr bool between(Op op, Op first, Op last) { return op >= first && op <= last; }
constexpr bool is_arithmetic(Op op) { return op <= Op::Auipc; }
constexpr bool is_branch(Op op) { return between(op, Op::Beq, Op::Bgeu); }
constexpr bool is_control(Op op) { return between(op, Op::Jal, Op::Bgeu); }
constexpr bool is_load(Op op) { return between(op, Op::Lb, Op::Fld); }
constexpr bool is_store(Op op) { return between(op, Op::Sb, Op::Fsd); }
constexpr bool is_fp_arithmetic(Op op) { return between(op, Op::Fadd, Op::FmvFromInt); }
constexpr bool has_rounding_mode(Op op) { return between(op, Op::Fadd, Op::FcvtFromInt); }
constexpr bool is_atomic(Op op) { return between(op, Op::Lr, Op::Amomaxu); }
constexpr bool is_csr_access(Op op) { return between(op, Op::Csrrw, Op::Csrrci); }
// These need nothing from the platform but loads and stores.
constexpr bool is_ordinary(Op op) { return op <= Op::Fence; }

// Where the immediate lies, and which registers are f registers.
// clang-format off
enum class Shape : std::uint8_t {
  Register, Immediate, Shift, Upper, Jump, Branch, Store, FpLoad, FpStore,
  Fp, FpToInt, FpFromInt, NoResult,
};
// clang-format on

struct Encoding {
  Op op;
  Shape shape;
  std::uint32_t mask;
  std::uint32_t match;
};

// clang-format off
inline constexpr std::array<Encoding, OpCount> Encodings{{
    {Op::Add,         Shape::Register,  0xfe00707f, 0x00000033},
    {Op::Sub,         Shape::Register,  0xfe00707f, 0x40000033},
    {Op::Sll,         Shape::Register,  0xfe00707f, 0x00001033},
    {Op::Slt,         Shape::Register,  0xfe00707f, 0x00002033},
    {Op::Sltu,        Shape::Register,  0xfe00707f, 0x00003033},
    {Op::Xor,         Shape::Register,  0xfe00707f, 0x00004033},
    {Op::Srl,         Shape::Register,  0xfe00707f, 0x00005033},
    {Op::Sra,         Shape::Register,  0xfe00707f, 0x40005033},
    {Op::Or,          Shape::Register,  0xfe00707f, 0x00006033},
    {Op::And,         Shape::Register,  0xfe00707f, 0x00007033},
    {Op::Addw,        Shape::Register,  0xfe00707f, 0x0000003b},
    {Op::Subw,        Shape::Register,  0xfe00707f, 0x4000003b},
    {Op::Sllw,        Shape::Register,  0xfe00707f, 0x0000103b},
    {Op::Srlw,        Shape::Register,  0xfe00707f, 0x0000503b},
    {Op::Sraw,        Shape::Register,  0xfe00707f, 0x4000503b},
    {Op::Mul,         Shape::Register,  0xfe00707f, 0x02000033},
    {Op::Mulh,        Shape::Register,  0xfe00707f, 0x02001033},
    {Op::Mulhsu,      Shape::Register,  0xfe00707f, 0x02002033},
    {Op::Mulhu,       Shape::Register,  0xfe00707f, 0x02003033},
    {Op::Div,         Shape::Register,  0xfe00707f, 0x02004033},
    {Op::Divu,        Shape::Register,  0xfe00707f, 0x02005033},
    {Op::Rem,         Shape::Register,  0xfe00707f, 0x02006033},
    {Op::Remu,        Shape::Register,  0xfe00707f, 0x02007033},
    {Op::Mulw,        Shape::Register,  0xfe00707f, 0x0200003b},
    {Op::Divw,        Shape::Register,  0xfe00707f, 0x0200403b},
    {Op::Divuw,       Shape::Register,  0xfe00707f, 0x0200503b},
    {Op::Remw,        Shape::Register,  0xfe00707f, 0x0200603b},
    {Op::Remuw,       Shape::Register,  0xfe00707f, 0x0200703b},
    {Op::Addi,        Shape::Immediate, 0x0000707f, 0x00000013},
    {Op::Slti,        Shape::Immediate, 0x0000707f, 0x00002013},
    {Op::Sltiu,       Shape::Immediate, 0x0000707f, 0x00003013},
    {Op::Xori,        Shape::Immediate, 0x0000707f, 0x00004013},
    {Op::Ori,         Shape::Immediate, 0x0000707f, 0x00006013},
    {Op::Andi,        Shape::Immediate, 0x0000707f, 0x00007013},
    {Op::Addiw,       Shape::Immediate, 0x0000707f, 0x0000001b},
    {Op::Slli,        Shape::Shift,     0xfc00707f, 0x00001013},
    {Op::Srli,        Shape::Shift,     0xfc00707f, 0x00005013},
    {Op::Srai,        Shape::Shift,     0xfc00707f, 0x40005013},
    {Op::Slliw,       Shape::Shift,     0xfe00707f, 0x0000101b},
    {Op::Srliw,       Shape::Shift,     0xfe00707f, 0x0000501b},
    {Op::Sraiw,       Shape::Shift,     0xfe00707f, 0x4000501b},
    {Op::Lui,         Shape::Upper,     0x0000007f, 0x00000037},
    {Op::Auipc,       Shape::Upper,     0x0000007f, 0x00000017},
    {Op::Jal,         Shape::Jump,      0x0000007f, 0x0000006f},
    {Op::Jalr,        Shape::Immediate, 0x0000707f, 0x00000067},
    {Op::Beq,         Shape::Branch,    0x0000707f, 0x00000063},
    {Op::Bne,         Shape::Branch,    0x0000707f, 0x00001063},
    {Op::Blt,         Shape::Branch,    0x0000707f, 0x00004063},
    {Op::Bge,         Shape::Branch,    0x0000707f, 0x00005063},
    {Op::Bltu,        Shape::Branch,    0x0000707f, 0x00006063},
    {Op::Bgeu,        Shape::Branch,    0x0000707f, 0x00007063},
    {Op::Lb,          Shape::Immediate, 0x0000707f, 0x00000003},
    {Op::Lh,          Shape::Immediate, 0x0000707f, 0x00001003},
    {Op::Lw,          Shape::Immediate, 0x0000707f, 0x00002003},
    {Op::Ld,          Shape::Immediate, 0x0000707f, 0x00003003},
    {Op::Lbu,         Shape::Immediate, 0x0000707f, 0x00004003},
    {Op::Lhu,         Shape::Immediate, 0x0000707f, 0x00005003},
    {Op::Lwu,         Shape::Immediate, 0x0000707f, 0x00006003},
    {Op::Flw,         Shape::FpLoad,    0x0000707f, 0x00002007},
    {Op::Fld,         Shape::FpLoad,    0x0000707f, 0x00003007},
    {Op::Sb,          Shape::Store,     0x0000707f, 0x00000023},
    {Op::Sh,          Shape::Store,     0x0000707f, 0x00001023},
    {Op::Sw,          Shape::Store,     0x0000707f, 0x00002023},
    {Op::Sd,          Shape::Store,     0x0000707f, 0x00003023},
    {Op::Fsw,         Shape::FpStore,   0x0000707f, 0x00002027},
    {Op::Fsd,         Shape::FpStore,   0x0000707f, 0x00003027},
    {Op::Fadd,        Shape::Fp,        0xfc00007f, 0x00000053},
    {Op::Fsub,        Shape::Fp,        0xfc00007f, 0x08000053},
    {Op::Fmul,        Shape::Fp,        0xfc00007f, 0x10000053},
    {Op::Fdiv,        Shape::Fp,        0xfc00007f, 0x18000053},
    {Op::Fsqrt,       Shape::Fp,        0xfdf0007f, 0x58000053},
    {Op::Fmadd,       Shape::Fp,        0x0400007f, 0x00000043},
    {Op::Fmsub,       Shape::Fp,        0x0400007f, 0x00000047},
    {Op::Fnmsub,      Shape::Fp,        0x0400007f, 0x0000004b},
    {Op::Fnmadd,      Shape::Fp,        0x0400007f, 0x0000004f},
    {Op::FcvtSD,      Shape::Fp,        0xfff0007f, 0x40100053},
    {Op::FcvtDS,      Shape::Fp,        0xfff0007f, 0x42000053},
    {Op::FcvtToInt,   Shape::FpToInt,   0xfdc0007f, 0xc0000053},
    {Op::FcvtFromInt, Shape::FpFromInt, 0xfdc0007f, 0xd0000053},
    {Op::Fsgnj,       Shape::Fp,        0xfc00707f, 0x20000053},
    {Op::Fsgnjn,      Shape::Fp,        0xfc00707f, 0x20001053},
    {Op::Fsgnjx,      Shape::Fp,        0xfc00707f, 0x20002053},
    {Op::Fmin,        Shape::Fp,        0xfc00707f, 0x28000053},
    {Op::Fmax,        Shape::Fp,        0xfc00707f, 0x28001053},
    {Op::Feq,         Shape::FpToInt,   0xfc00707f, 0xa0002053},
    {Op::Flt,         Shape::FpToInt,   0xfc00707f, 0xa0001053},
    {Op::Fle,         Shape::FpToInt,   0xfc00707f, 0xa0000053},
    {Op::Fclass,      Shape::FpToInt,   0xfdf0707f, 0xe0001053},
    {Op::FmvToInt,    Shape::FpToInt,   0xfdf0707f, 0xe0000053},
    {Op::FmvFromInt,  Shape::FpFromInt, 0xfdf0707f, 0xf0000053},
    {Op::Fence,       Shape::NoResult,  0x0000707f, 0x0000000f},
    {Op::Lr,          Shape::Register,  0xf9f0607f, 0x1000202f},
    {Op::Sc,          Shape::Register,  0xf800607f, 0x1800202f},
    {Op::Amoswap,     Shape::Register,  0xf800607f, 0x0800202f},
    {Op::Amoadd,      Shape::Register,  0xf800607f, 0x0000202f},
    {Op::Amoxor,      Shape::Register,  0xf800607f, 0x2000202f},
    {Op::Amoand,      Shape::Register,  0xf800607f, 0x6000202f},
    {Op::Amoor,       Shape::Register,  0xf800607f, 0x4000202f},
    {Op::Amomin,      Shape::Register,  0xf800607f, 0x8000202f},
    {Op::Amomax,      Shape::Register,  0xf800607f, 0xa000202f},
    {Op::Amominu,     Shape::Register,  0xf800607f, 0xc000202f},
    {Op::Amomaxu,     Shape::Register,  0xf800607f, 0xe000202f},
    {Op::Csrrw,       Shape::Immediate, 0x0000707f, 0x00001073},
    {Op::Csrrs,       Shape::Immediate, 0x0000707f, 0x00002073},
    {Op::Csrrc,       Shape::Immediate, 0x0000707f, 0x00003073},
    {Op::Csrrwi,      Shape::Immediate, 0x0000707f, 0x00005073},
    {Op::Csrrsi,      Shape::Immediate, 0x0000707f, 0x00006073},
    {Op::Csrrci,      Shape::Immediate, 0x0000707f, 0x00007073},
    {Op::FenceI,      Shape::NoResult,  0x0000707f, 0x0000100f},
    {Op::SfenceVma,   Shape::NoResult,  0xfe007fff, 0x12000073},
    {Op::Ecall,       Shape::NoResult,  0xffffffff, 0x00000073},
    {Op::Ebreak,      Shape::NoResult,  0xffffffff, 0x00100073},
    {Op::Mret,        Shape::NoResult,  0xffffffff, 0x30200073},
    {Op::Sret,        Shape::NoResult,  0xffffffff, 0x10200073},
    {Op::Wfi,         Shape::NoResult,  0xffffffff, 0x10500073},
    {Op::Illegal,     Shape::NoResult,  0x00000000, 0x00000000},
}};
// clang-format on

constexpr const Encoding& encoding_of(Op op) { return Encodings[static_cast<unsigned>(op)]; }

static_assert([] {
  for (unsigned i = 0; i < OpCount; ++i) {
    if (Encodings[i].op != static_cast<Op>(i)) return false;
  }
  return true;
}());

}  // namespace sim::isa
