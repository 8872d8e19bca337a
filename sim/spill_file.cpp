#include "sim/spill_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <system_error>

namespace sim {
namespace {

constexpr std::uint64_t SegmentBytes = std::uint64_t{256} << 20;  // Mapped at a time.

std::string folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

[[noreturn]] void fail() {
  const int error = errno;
  throw std::system_error(
      error, std::generic_category(),
      "cannot keep snapshots in " + folder() + "; set TMPDIR to a writable folder with more room");
}

std::uint64_t round_up(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace

SpillFile::SpillFile() {
  std::string path = folder() + "/mswat-XXXXXX";
  descriptor_ = mkstemp(path.data());
  if (descriptor_ < 0) fail();
  unlink(path.c_str());
}

SpillFile::~SpillFile() {
  for (std::uint8_t* segment : segments_) munmap(segment, SegmentBytes);
  close(descriptor_);
}

std::span<const std::uint8_t> SpillFile::keep(std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || bytes.size() > SegmentBytes)
    throw std::length_error("cannot spill that size");
  std::uint64_t start = round_up(end_, sizeof(std::uint64_t));
  if (start + bytes.size() > segments_.size() * SegmentBytes) {
    start = segments_.size() * SegmentBytes;
    void* segment =
        mmap(nullptr, SegmentBytes, PROT_READ, MAP_SHARED, descriptor_, static_cast<off_t>(start));
    if (segment == MAP_FAILED) fail();
    segments_.push_back(static_cast<std::uint8_t*>(segment));
  }
  // Writing through the mapping would turn a full disk into a signal.
  for (end_ = start; end_ < start + bytes.size();) {
    const auto rest = bytes.subspan(end_ - start);
    const ssize_t written = pwrite(descriptor_, rest.data(), rest.size(), static_cast<off_t>(end_));
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) end_ += written;
  }
  return {segments_.back() + start % SegmentBytes, bytes.size()};
}

void SpillFile::release_memory() const {
  for (std::uint8_t* segment : segments_) madvise(segment, SegmentBytes, MADV_DONTNEED);
}

std::shared_ptr<const Page> keep_page(const Page& page, const std::shared_ptr<SpillFile>& file) {
  if (!file) return std::make_shared<Page>(page);
  return {file, reinterpret_cast<const Page*>(file->keep(page).data())};
}

}  // namespace sim
