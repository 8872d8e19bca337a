// Notes which values some bits of a machine take in each interval of a run.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "sim/machine/machine.h"

namespace harness {

class BitWatch {
 public:
  BitWatch() = default;
  BitWatch(const sim::Machine& machine, std::span<const sim::StateBit> bits);

  void start_interval();
  // In every cycle, for as long as the machine lives.
  void sample() {
    Seen* seen = intervals_.back().data();
    for (const std::uint8_t* byte : bytes_) {
      seen->ones |= *byte;
      seen->zeros |= ~*byte;
      ++seen;
    }
  }

  // `bit` is one of those watched.
  [[nodiscard]] bool took_value(const sim::StateBit& bit, bool value, std::size_t interval) const;

 private:
  using ByteKey = std::tuple<unsigned, unsigned, unsigned, unsigned>;
  struct Seen {
    std::uint8_t ones = 0;
    std::uint8_t zeros = 0;
  };

  static ByteKey key_of(const sim::StateBit& bit) {
    return {bit.core, bit.variable, bit.entry, bit.bit / 8};
  }

  std::map<ByteKey, std::size_t> index_;
  std::vector<const std::uint8_t*> bytes_;
  std::vector<std::vector<Seen>> intervals_;
};

}  // namespace harness
