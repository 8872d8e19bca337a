// A 16550 that sends each byte at once, and receives none.
#pragma once

#include <cstdint>
#include <string>

namespace sim::iss {

class Uart {
 public:
  std::uint8_t read(std::uint64_t offset);
  void write(std::uint64_t offset, std::uint8_t value);

  [[nodiscard]] bool interrupts() const;
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  [[nodiscard]] std::uint8_t* plain_register(std::uint64_t offset);

  std::string output_;
  std::uint8_t divisor_low_ = 0;
  std::uint8_t divisor_high_ = 0;
  std::uint8_t interrupt_enable_ = 0;
  std::uint8_t line_control_ = 0;
  std::uint8_t modem_control_ = 0;
  std::uint8_t scratch_ = 0;
  bool has_fifo_ = false;
  bool just_emptied_ = false;
};

}  // namespace sim::iss
