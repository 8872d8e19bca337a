#include "sim/iss/devices.h"

#include "sim/isa/protection.h"
#include "sim/isa/trap.h"

namespace sim::iss {
namespace {

using isa::within;

constexpr Word CompareOffset = 0x4000;
constexpr Word TimeOffset = 0xbff8;
constexpr unsigned UartSource = 10;
constexpr Word FinisherPass = 0x5555;
constexpr Word FinisherFail = 0x3333;

}  // namespace

Word Devices::timer_cycle(unsigned hart) const {
  constexpr Word FarAway = isa::bit(56);
  const Word ticks = compare_[hart] - time();
  if (compare_[hart] <= time() || ticks >= FarAway) return Never;
  return (cycle_ / soc::CyclesPerTimeTick + ticks) * soc::CyclesPerTimeTick;
}

Word Devices::interrupt_lines(unsigned hart) const {
  const auto line = [](bool high, unsigned cause) { return high ? isa::cause_bit(cause) : 0; };
  return line(software_[hart] != 0, soc::CauseMachineSoftware) |
         line(time() >= compare_[hart], soc::CauseMachineTimer) |
         line(plic_.interrupts(2 * hart), soc::CauseMachineExternal) |
         line(plic_.interrupts(2 * hart + 1), soc::CauseSupervisorExternal);
}

Word Devices::read(Word address, unsigned size) {
  Word data = 0;
  if (within(address, soc::ClintBase, soc::ClintBytes)) {
    data = read_clint((address - soc::ClintBase) / 8 * 8) >> 8 * (address % 8);
  } else if (within(address, soc::PlicBase, soc::PlicBytes)) {
    data = plic_.read(address - soc::PlicBase);
  } else if (within(address, soc::UartBase, soc::UartBytes)) {
    data = uart_.read(address % 8);
    plic_.set_level(UartSource, uart_.interrupts());
  }
  return data & isa::low_bits(8 * size);
}

void Devices::write(Word address, unsigned size, Word data) {
  if (within(address, soc::ClintBase, soc::ClintBytes)) {
    const Word offset = (address - soc::ClintBase) / 8 * 8;
    const Word shift = 8 * (address % 8);
    write_clint(offset,
                isa::merge(read_clint(offset), data << shift, isa::low_bits(8 * size) << shift));
  } else if (within(address, soc::PlicBase, soc::PlicBytes)) {
    plic_.write(address - soc::PlicBase, static_cast<std::uint32_t>(data));
  } else if (within(address, soc::UartBase, soc::UartBytes)) {
    uart_.write(address % 8, static_cast<std::uint8_t>(data));
    plic_.set_level(UartSource, uart_.interrupts());
  } else if (address == soc::FinisherBase) {
    if (isa::field(data, 15, 0) == FinisherPass) finish(0);
    if (isa::field(data, 15, 0) == FinisherFail) finish(isa::field(data, 31, 16));
  }
}

Word Devices::read_clint(Word offset) const {
  if (offset == TimeOffset) return time();
  if (within(offset, CompareOffset, 8 * compare_.size()))
    return compare_[(offset - CompareOffset) / 8];
  const auto software = [this](Word hart) { return hart < software_.size() ? software_[hart] : 0; };
  return software(offset / 4) | software(offset / 4 + 1) << 32;
}

void Devices::write_clint(Word offset, Word doubleword) {
  if (offset == TimeOffset) time_offset_ += doubleword - time();
  if (within(offset, CompareOffset, 8 * compare_.size()))
    compare_[(offset - CompareOffset) / 8] = doubleword;
  for (Word hart = offset / 4; hart < std::min(offset / 4 + 2, software_.size()); ++hart) {
    software_[hart] = doubleword >> 32 * (hart % 2) & 1;
  }
}

}  // namespace sim::iss
