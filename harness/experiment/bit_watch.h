// Notes which values some bits of a machine take in each interval of a run. It reads whole words,
// so its cost stops growing with the plan once every word of the sites is watched.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <vector>

#include "sim/machine/machine.h"

namespace harness {

class BitWatch {
 public:
  BitWatch() = default;
  BitWatch(const sim::Machine& machine, std::span<const sim::StateBit> bits);

  void start_interval() { intervals_.emplace_back(words_.size()); }
  // In every cycle, for as long as the machine lives.
  void sample() {
    Seen* seen = intervals_.back().data();
    for (const std::uint8_t* address : words_) {
      std::uint64_t word = 0;
      std::memcpy(&word, address, sizeof word);
      seen->ones |= word;
      seen->zeros |= ~word;
      ++seen;
    }
  }

  // `bit` is one of those watched.
  [[nodiscard]] bool took_value(const sim::StateBit& bit, bool value, std::size_t interval) const;

 private:
  struct Place {
    std::size_t word;
    unsigned bit;
  };
  struct Seen {
    std::uint64_t ones = 0;
    std::uint64_t zeros = 0;
  };

  std::map<sim::StateBit, Place> places_;
  std::vector<const std::uint8_t*> words_;
  std::vector<std::vector<Seen>> intervals_;
};

}  // namespace harness
