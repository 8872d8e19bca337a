// Guest DRAM, logs included. The host allocates a page when it is first written, and a snapshot, a
// restore and a comparison each cost what changed, not what exists.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "generated/soc.h"
#include "sim/memory_image.h"
#include "sim/spill_file.h"

namespace sim {

class Dram {
 public:
  static constexpr std::uint64_t Base = soc::DramBase;
  static constexpr std::uint64_t Bytes = std::uint64_t{soc::UndoLogBase} + soc::UndoLogBytes - Base;
  static constexpr std::uint64_t PageBytes = soc::PageBytes;

  // Immutable and cheap to copy. It shares unchanged pages with earlier snapshots, and any Dram on
  // any thread can restore it. An empty one is all zeros.
  struct Contents;
  using Snapshot = std::shared_ptr<const Contents>;

  Dram();
  // Throws std::invalid_argument if a segment lies outside what the cores can reach.
  explicit Dram(const MemoryImage& image);

  [[nodiscard]] static constexpr bool contains(std::uint64_t address, std::uint64_t size = 1) {
    return size <= Bytes && address - Base <= Bytes - size;
  }

  // Addresses are physical, and the caller checks them with contains().
  template <class T>
  [[nodiscard]] T read(std::uint64_t address) const {
    T value;
    std::memcpy(&value, data(address), sizeof value);
    return value;
  }
  template <class T>
  void write(std::uint64_t address, const T& value) {
    std::memcpy(writable(address, sizeof value), &value, sizeof value);
  }
  void write_bytes(std::uint64_t address, std::span<const std::uint8_t> bytes);

  // DRAM is contiguous in the host too, and never moves.
  [[nodiscard]] const std::uint8_t* data(std::uint64_t address) const {
    return bytes_.get() + (address - Base);
  }
  // For writes to `size` (not zero) bytes, until the next snapshot() or restore().
  [[nodiscard]] std::uint8_t* writable(std::uint64_t address, std::uint64_t size) {
    const std::uint64_t offset = address - Base;
    for (auto page = offset / PageBytes; page <= (offset + size - 1) / PageBytes; ++page) {
      if (is_dirty_[page] == 0) mark_dirty(page);
    }
    return bytes_.get() + offset;
  }

  // Later snapshots keep their pages there, not on the heap.
  void spill_to(std::shared_ptr<SpillFile> file) { spill_file_ = std::move(file); }
  [[nodiscard]] Snapshot snapshot();
  void restore(const Snapshot& snapshot);
  [[nodiscard]] bool equals(const Snapshot& snapshot) const;
  // Pages written since the last snapshot() or restore(): what the next snapshot will allocate.
  [[nodiscard]] std::size_t dirty_pages() const { return dirty_.size(); }

 private:
  struct Unmap {
    void operator()(std::uint8_t* bytes) const;
  };

  void mark_dirty(std::uint64_t page);
  void rebase(const Snapshot& snapshot);
  [[nodiscard]] std::vector<std::uint32_t> pages_that_may_differ(const Snapshot& other) const;
  [[nodiscard]] std::uint8_t* page_data(std::uint32_t page) const {
    return bytes_.get() + page * PageBytes;
  }

  std::unique_ptr<std::uint8_t, Unmap> bytes_;
  Snapshot base_;  // What every page that is not dirty holds.
  std::vector<std::uint8_t> is_dirty_;
  std::vector<std::uint32_t> dirty_;
  std::shared_ptr<SpillFile> spill_file_;
};

}  // namespace sim
