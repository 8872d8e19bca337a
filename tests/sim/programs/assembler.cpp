#include "tests/sim/programs/assembler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "sim/isa/decode.h"

namespace sim::test {

using isa::Shape;

std::uint32_t encode(Op op, Register rd, Register rs1, Register rs2, Signed immediate) {
  const isa::Encoding& encoding = isa::encoding_of(op);
  const auto value = static_cast<Word>(immediate);
  const auto at = [value](unsigned high, unsigned low) { return isa::field(value, high, low); };
  const Word sources = rs2 << 20 | rs1 << 15;
  Word fields = rd << 7;
  switch (encoding.shape) {
    case Shape::Immediate:
    case Shape::FpLoad:
    case Shape::Shift:
      fields |= at(11, 0) << 20 | rs1 << 15;
      break;
    case Shape::Upper:
      fields |= at(31, 12) << 12;
      break;
    case Shape::Jump:
      fields |= at(20, 20) << 31 | at(10, 1) << 21 | at(11, 11) << 20 | at(19, 12) << 12;
      break;
    case Shape::Branch:
      fields = at(12, 12) << 31 | at(10, 5) << 25 | sources | at(4, 1) << 8 | at(11, 11) << 7;
      break;
    case Shape::Store:
    case Shape::FpStore:
      fields = at(11, 5) << 25 | sources | at(4, 0) << 7;
      break;
    default:
      fields |= sources | value;
  }
  const auto bits = static_cast<std::uint32_t>(isa::merge(fields, encoding.match, encoding.mask));
  if (isa::is_control(op) && isa::decode(bits).immediate != immediate)
    throw std::logic_error("a jump is out of range");
  return bits;
}

const std::vector<Compressed>& compressed_forms(Op op) {
  static const auto Forms = [] {
    std::array<std::vector<Compressed>, isa::OpCount> forms;
    for (Word bits = 0; bits <= UINT16_MAX; ++bits) {
      if (isa::length_of(bits) != 2) continue;
      const isa::Instruction meaning = isa::decode(bits);
      forms[static_cast<unsigned>(meaning.op)].push_back(
          {static_cast<std::uint16_t>(bits), meaning});
    }
    return forms;
  }();
  return Forms[static_cast<unsigned>(op)];
}

Assembler::Label Assembler::label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::place(Label label) { labels_[static_cast<std::size_t>(label)] = here(); }

Assembler::Label Assembler::label_here() {
  const Label made = label();
  place(made);
  return made;
}

void Assembler::align(Word bytes) {
  constexpr Word CompressedNop = 0x0001;
  while (here() % bytes != 0) raw(CompressedNop, 2);
}

void Assembler::raw(Word bits, unsigned length) {
  for (unsigned i = 0; i < length; ++i)
    segment_.bytes.push_back(static_cast<std::uint8_t>(bits >> 8 * i));
}

void Assembler::change_csr(Op op, unsigned number, Register scratch, Word value) {
  constant(scratch, value);
  csr(op, Zero, number, scratch);
}

void Assembler::constant(Register rd, Word value) {
  const Word low = isa::sign_extend(value, 12);
  const Word high = value - low;
  if (high != 0 && high == isa::sign_extend(high, 32)) {
    immediate(Op::Lui, rd, Zero, static_cast<Signed>(high));
  } else if (high != 0) {
    const int shift = std::countr_zero(high);
    constant(rd, static_cast<Word>(static_cast<Signed>(high) >> shift));
    immediate(Op::Slli, rd, rd, shift);
  }
  if (low != 0 || high == 0)
    immediate(Op::Addi, rd, high == 0 ? Zero : rd, static_cast<Signed>(low));
}

void Assembler::branch(Op op, Register rs1, Register rs2, Label target, unsigned length) {
  refer({here(), target, op, Zero, rs1, rs2, length});
}

void Assembler::jump(Label target, Register link, unsigned length) {
  refer({here(), target, Op::Jal, link, Zero, Zero, length});
}

void Assembler::address(Register rd, Label target) {
  refer({here(), target, Op::Auipc, rd, Zero, Zero, 8});
}

void Assembler::refer(const Use& use) {
  uses_.push_back(use);
  raw(0, use.length);
}

Word Assembler::resolve(const Use& use) const {
  const std::optional<Word>& target = labels_[static_cast<std::size_t>(use.target)];
  if (!target) throw std::logic_error("a label was never placed");
  const auto offset = static_cast<Signed>(*target - use.address);
  if (use.op == Op::Auipc) {
    return encode(Op::Auipc, use.rd, Zero, Zero, offset + 0x800) |
           Word{encode(Op::Addi, use.rd, use.rd, Zero, offset)} << 32;
  }
  if (use.length == 4) return encode(use.op, use.rd, use.rs1, use.rs2, offset);
  const auto& forms = compressed_forms(use.op);
  const auto form = std::ranges::find(
      forms, isa::make_instruction(use.op, use.rd, use.rs1, use.rs2, static_cast<Word>(offset)),
      &Compressed::meaning);
  if (form == forms.end()) throw std::logic_error("a jump has no compressed form");
  return form->bits;
}

MemoryImage::Segment Assembler::finish() {
  for (const Use& use : uses_) {
    const Word bits = resolve(use);
    std::memcpy(&segment_.bytes[use.address - segment_.address], &bits, use.length);
  }
  return segment_;
}

}  // namespace sim::test
