// A block of a LinkTape is the digests of a tile's outputs, and then each change of its inputs: 16
// bits of cycle, a bit for each 32-bit word that changed, and those words. It needs no other block.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "models/tile/Vtile.h"
#include "sim/machine/link_tape.h"
#include "sim/retirement.h"

namespace sim::tape {

struct Digests {
  std::uint64_t link = 0;    // All that the uncore sees, and when which instruction retired.
  std::uint64_t values = 0;  // All else that the lockstep checker sees.
};

class OutputDigester {
 public:
  // After every edge of the block, whether or not the tile was skipped as idle.
  void add(const Vtile& tile, unsigned cycle) {
    if (std::memcmp(up_.data(), &tile.up_o, sizeof tile.up_o) != 0) {
      std::memcpy(up_.data(), &tile.up_o, sizeof tile.up_o);
      mix(digests_.link, cycle);
      for (const std::uint64_t word : up_) mix(digests_.link, word);
    }
    mix(digests_.link, tile.retired_count_o << 8 | tile.status_o);
    for (unsigned slot = 0; slot < tile.retired_count_o; ++slot) {
      const auto record = std::bit_cast<std::array<std::uint64_t, 8>>(
          Retirement::from_words(tile.retired_o[slot].data()));
      for (std::size_t word = 0; word < record.size(); ++word) {
        mix(word < RecordIdentityWords ? digests_.link : digests_.values, record[word]);
      }
    }
    mix(digests_.values, tile.state_seen_o << 1 | tile.core_reset_o);
    if (StateAccess{tile.state_seen_o}.valid()) mix(digests_.values, tile.state_value_o);
  }
  [[nodiscard]] const Digests& digests() const { return digests_; }

 private:
  static constexpr std::size_t RecordIdentityWords = 2;  // Its kind and its PC.

  // A bijection of each argument, so one word that differs alone always shows.
  static void mix(std::uint64_t& digest, std::uint64_t word) {
    digest = (digest ^ word ^ 0x2545'f491'4f6c'dd1d) * 0x9e37'79b9'7f4a'7c15;
    digest ^= digest >> 29;
  }

  Digests digests_;
  std::array<std::uint64_t, (sizeof(Vtile::up_o) + 7) / 8> up_{};
};

inline constexpr unsigned CycleBits = 16;
inline constexpr std::size_t DownWords = sizeof(Vtile::down_i) / sizeof(std::uint32_t);
using Inputs = std::array<std::uint32_t, DownWords + 2>;  // The link, and then the time.
static_assert(Inputs{}.size() + CycleBits <= 64 && LinkTape::BlockCycles <= 1 << CycleBits);

class BlockWriter {
 public:
  // After every edge of the block.
  void add(const Vtile& tile, unsigned cycle) {
    outputs_.add(tile, cycle);
    Inputs now;
    std::memcpy(now.data(), &tile.down_i, sizeof tile.down_i);
    std::memcpy(&now[DownWords], &tile.time_i, sizeof tile.time_i);
    if (now == inputs_) return;
    std::uint64_t changed = 0;
    for (std::size_t word = 0; word < now.size(); ++word) {
      changed |= std::uint64_t{now[word] != inputs_[word]} << word;
    }
    put(changed << CycleBits | cycle);
    for (; changed != 0; changed &= changed - 1) put(now[std::countr_zero(changed)]);
    inputs_ = now;
  }

  [[nodiscard]] std::span<const std::uint8_t> finish() {
    std::memcpy(bytes_.data(), &outputs_.digests(), sizeof(Digests));
    return bytes_;
  }

 private:
  template <class Value>
  void put(Value value) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof value>>(value);
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }

  OutputDigester outputs_;
  Inputs inputs_{};
  std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(sizeof(Digests));
};

class BlockReader {
 public:
  BlockReader() = default;
  explicit BlockReader(std::span<const std::uint8_t> block)
      : rest_(block), recorded_(take<Digests>()), change_(next_change()) {}

  // Before every edge of the block: sets the tile's inputs, and returns whether its link changed.
  bool drive(Vtile& tile, unsigned cycle) {
    const bool changes = change_ != 0 && change_ % (1 << CycleBits) == cycle;
    if (!changes && cycle != 0) return false;
    if (changes) {
      for (auto changed = change_ >> CycleBits; changed != 0; changed &= changed - 1) {
        inputs_[std::countr_zero(changed)] = take<std::uint32_t>();
      }
      change_ = next_change();
    }
    std::memcpy(&tile.time_i, &inputs_[DownWords], sizeof tile.time_i);
    if (std::memcmp(&tile.down_i, inputs_.data(), sizeof tile.down_i) == 0) return false;
    std::memcpy(tile.down_i.data(), inputs_.data(), sizeof tile.down_i);
    return true;
  }
  [[nodiscard]] const Digests& recorded() const { return recorded_; }

 private:
  template <class Value>
  Value take() {
    Value value;
    std::memcpy(&value, rest_.data(), sizeof value);
    rest_ = rest_.subspan(sizeof value);
    return value;
  }
  std::uint64_t next_change() { return rest_.empty() ? 0 : take<std::uint64_t>(); }

  std::span<const std::uint8_t> rest_;
  Digests recorded_;
  std::uint64_t change_ = 0;
  Inputs inputs_{};
};

}  // namespace sim::tape
