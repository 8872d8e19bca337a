// A file that the build placed inside the program. For build/firmware/kernel.elf, declare
//   extern "C" const sim::EmbeddedFile embedded_kernel_elf;
#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

namespace sim {
struct EmbeddedFile {
  const std::uint8_t* data;
  std::size_t size;

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return {data, size}; }
};
}  // namespace sim
