// The platform-level interrupt controller: 31 level-triggered sources and two contexts per hart,
// machine mode's first.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace sim::iss {

class Plic {
 public:
  explicit Plic(unsigned harts) : contexts_(std::size_t{2} * harts) {}

  void set_level(unsigned source, bool high);
  [[nodiscard]] bool interrupts(unsigned context) const {
    return pending_ != 0 && best_source(context) != 0;
  }

  std::uint32_t read(std::uint64_t offset);
  void write(std::uint64_t offset, std::uint32_t value);

 private:
  static constexpr unsigned Sources = 32;
  struct Context {
    std::uint32_t enabled = 0;
    std::uint32_t threshold = 0;
  };
  struct Register {
    std::uint32_t* value = nullptr;
    std::uint32_t writable = 0;
  };

  [[nodiscard]] Register plain_register(std::uint64_t offset);
  [[nodiscard]] unsigned best_source(unsigned context) const;

  std::array<std::uint32_t, Sources> priorities_{};
  std::vector<Context> contexts_;
  std::uint32_t levels_ = 0;
  std::uint32_t pending_ = 0;
  std::uint32_t claimed_ = 0;
};

}  // namespace sim::iss
