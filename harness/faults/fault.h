// A fault is a plain value, and its text is all that is needed to plant it again.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "harness/faults/site.h"

namespace harness {

enum class FaultKind : std::uint8_t { Stuck0, Stuck1, Flip };
constexpr std::array<std::string_view, 3> names_of(FaultKind /*unused*/) {
  return {"stuck0", "stuck1", "flip"};
}
constexpr bool is_permanent(FaultKind kind) { return kind != FaultKind::Flip; }

struct Fault {
  Site site;
  unsigned entry = 0;
  unsigned bit = 0;
  FaultKind kind = FaultKind::Flip;
  std::uint64_t cycle = 0;  // It first acts after this many clock edges.

  // core2.alu0.result[17]:stuck1@50000, or core0.regfile.int[200][5]:flip@9000 in an array.
  [[nodiscard]] std::string text() const;
  bool operator==(const Fault&) const = default;
};

// The inverse of Fault::text(). Throws std::invalid_argument with the cause and the cure.
[[nodiscard]] Fault parse_fault(std::span<const Site> sites, const std::string& text);

}  // namespace harness
