// Keeps bytes that never change in a temporary file, and gives them back as memory, so that what
// a process holds does not grow with how much it has kept. Any thread or forked child can read.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sim {

class SpillFile {
 public:
  // The file is in TMPDIR and has no name, so nothing is left behind.
  SpillFile();
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile();

  // The copy is aligned to 8 bytes and lives as long as the file. Throws if the disk is full.
  [[nodiscard]] std::span<const std::uint8_t> keep(std::span<const std::uint8_t> bytes);
  // Gives back the memory that reading has taken. Later reads fetch it again.
  void release_memory() const;
  [[nodiscard]] std::uint64_t size() const { return end_; }

 private:
  int descriptor_;
  std::vector<std::uint8_t*> segments_;
  std::uint64_t end_ = 0;
};

// The unit in which snapshots share what did not change.
using Page = std::array<std::uint8_t, 4096>;

// A copy in `file`, which it keeps alive, or on the heap if there is none.
[[nodiscard]] std::shared_ptr<const Page> keep_page(const Page& page,
                                                    const std::shared_ptr<SpillFile>& file);

}  // namespace sim
