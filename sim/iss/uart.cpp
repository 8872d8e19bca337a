#include "sim/iss/uart.h"

namespace sim::iss {
namespace {

enum Offset : std::uint8_t {
  Data,
  InterruptEnable,
  InterruptCause,
  LineControl,
  ModemControl,
  LineStatus,
  ModemStatus,
  Scratch
};

constexpr std::uint8_t DivisorLatch = 0x80;
constexpr std::uint8_t EmptyInterrupt = 0x02;
constexpr std::uint8_t NoInterrupt = 0x01;
constexpr std::uint8_t TransmitterIdle = 0x60;
constexpr std::uint8_t ModemReady = 0xb0;
constexpr std::uint8_t FifoEnabled = 0xc0;

}  // namespace

std::uint8_t Uart::read(std::uint64_t offset) {
  if (const std::uint8_t* value = plain_register(offset)) return *value;
  if (offset == LineStatus) return TransmitterIdle;
  if (offset == ModemStatus) return ModemReady;
  if (offset != InterruptCause) return 0;
  const std::uint8_t fifo = has_fifo_ ? FifoEnabled : 0;
  if (!interrupts()) return fifo | NoInterrupt;
  just_emptied_ = false;
  return fifo | EmptyInterrupt;
}

void Uart::write(std::uint64_t offset, std::uint8_t value) {
  if (std::uint8_t* target = plain_register(offset)) {
    if (target == &interrupt_enable_ && (value & ~*target & EmptyInterrupt) != 0)
      just_emptied_ = true;
    *target = value;
    interrupt_enable_ &= 0x0f;
    modem_control_ &= 0x1f;
  } else if (offset == InterruptCause) {
    has_fifo_ = (value & 1) != 0;
  } else if (offset == Data) {
    output_.push_back(static_cast<char>(value));
    just_emptied_ = true;
  }
}

bool Uart::interrupts() const { return just_emptied_ && (interrupt_enable_ & EmptyInterrupt) != 0; }

std::uint8_t* Uart::plain_register(std::uint64_t offset) {
  const bool latched = (line_control_ & DivisorLatch) != 0;
  switch (offset) {
    case Data:
      return latched ? &divisor_low_ : nullptr;
    case InterruptEnable:
      return latched ? &divisor_high_ : &interrupt_enable_;
    case LineControl:
      return &line_control_;
    case ModemControl:
      return &modem_control_;
    case Scratch:
      return &scratch_;
    default:
      return nullptr;
  }
}

}  // namespace sim::iss
