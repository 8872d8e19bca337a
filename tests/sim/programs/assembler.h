// Just enough of an assembler to make test programs with no compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/isa/instruction.h"
#include "sim/memory_image.h"

namespace sim::test {

using isa::Op;
using isa::Signed;
using isa::Word;
using Register = unsigned;  // The number in the instruction's field, for either register file.

inline constexpr Register Zero = 0;
inline constexpr Register Ra = 1;

// For a shape that has no immediate, `immediate` is bits to set beside the registers.
[[nodiscard]] std::uint32_t encode(Op op, Register rd, Register rs1, Register rs2,
                                   Signed immediate);

struct Compressed {
  std::uint16_t bits;
  isa::Instruction meaning;
};
[[nodiscard]] const std::vector<Compressed>& compressed_forms(Op op);

class Assembler {
 public:
  enum class Label : std::uint32_t {};
  static constexpr Signed Doubleword = 1 << 12;  // For atomics.

  explicit Assembler(Word origin) : segment_{origin, {}} {}

  [[nodiscard]] Word here() const { return segment_.address + segment_.bytes.size(); }
  [[nodiscard]] Label label();
  void place(Label label);
  [[nodiscard]] Label label_here();
  void align(Word bytes);

  void raw(Word bits, unsigned length);
  void op(Op op, Register rd = Zero, Register rs1 = Zero, Register rs2 = Zero,
          Signed extra_bits = 0) {
    raw(encode(op, rd, rs1, rs2, extra_bits), 4);
  }
  // Loads and JALR too.
  void immediate(Op op, Register rd, Register rs1, Signed value) {
    raw(encode(op, rd, rs1, Zero, value), 4);
  }
  void store(Op op, Register data, Register base, Signed offset = 0) {
    raw(encode(op, Zero, base, data, offset), 4);
  }
  void csr(Op op, Register rd, unsigned csr, Register rs1) { immediate(op, rd, rs1, csr); }
  void read_csr(Register rd, unsigned number) { csr(Op::Csrrs, rd, number, Zero); }
  // Through `scratch`.
  void change_csr(Op op, unsigned number, Register scratch, Word value);
  void constant(Register rd, Word value);

  // A length of 2 asks for the compressed form, which must exist.
  void branch(Op op, Register rs1, Register rs2, Label target, unsigned length = 4);
  void jump(Label target, Register link = Zero, unsigned length = 4);
  void address(Register rd, Label target);  // Relative to the pc.

  [[nodiscard]] MemoryImage::Segment finish();

 private:
  struct Use {
    Word address;
    Label target;
    Op op;
    Register rd, rs1, rs2;
    unsigned length;
  };

  void refer(const Use& use);
  [[nodiscard]] Word resolve(const Use& use) const;

  MemoryImage::Segment segment_;
  std::vector<std::optional<Word>> labels_;
  std::vector<Use> uses_;
};

}  // namespace sim::test
