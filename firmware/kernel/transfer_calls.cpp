#include "firmware/kernel/transfer_calls.h"

#include <sys/uio.h>

#include <cerrno>
#include <optional>

#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/paging.h"

namespace kernel {
namespace {

using Kind = OpenFile::Kind;

enum class Direction : std::uint8_t { Read, Write };

struct Buffer {  // As struct iovec.
  Address address;
  std::uint64_t size;
};

// SplitMix64 from a fixed seed: every run draws the same bytes.
std::uint64_t fill_randomly(std::span<std::byte> to) {
  static constinit std::uint64_t state;
  constexpr std::size_t MostAtOnce = 256;
  to = to.first(std::min(to.size(), MostAtOnce));
  for (std::size_t at = 0; at < to.size(); at += sizeof state) {
    std::uint64_t word = state += 0x9e37'79b9'7f4a'7c15;
    word = (word ^ word >> 30) * 0xbf58'476d'1ce4'e5b9;
    word = (word ^ word >> 27) * 0x94d0'49bb'1331'11eb;
    word ^= word >> 31;
    __builtin_memcpy(&to[at], &word, std::min(sizeof word, to.size() - at));
  }
  return to.size();
}

// One slice of a read or write. In its Progress, `result` counts the bytes moved, `stage` the
// buffers finished, and `cursor` the bytes of the current buffer.
class Transfer {
 public:
  Transfer(Progress& progress, Direction direction, OpenFile* open,
           std::optional<std::uint64_t> offset = std::nullopt)
      : progress_(progress), direction_(direction), open_(open), offset_(offset) {}

  Result run(Buffer buffer) {
    if (!is_permitted()) return -EBADF;
    if (offset_ && open_->kind == Kind::Stream) return -ESPIPE;
    if (offset_ > std::uint64_t{INT64_MAX}) return -EINVAL;
    return move_buffer(buffer).value_or(progress_.result);
  }

  Result run_vector(Address vector, unsigned count) {
    if (!is_permitted()) return -EBADF;
    if (count > UIO_MAXIOV) return -EINVAL;
    for (; progress_.stage < count; ++progress_.stage, progress_.cursor = 0) {
      if (!spend(1)) return Unfinished;
      Buffer buffer;
      if (!copy_from_user(&buffer, vector + progress_.stage * sizeof buffer, sizeof buffer)) {
        return stop_with(-EFAULT);
      }
      if (const std::optional<Result> early = move_buffer(buffer)) return *early;
    }
    return static_cast<Result>(progress_.result);
  }

 private:
  // A slice costs about as much as this many small pieces, or two whole pages.
  static constexpr int SliceCost = 32;
  static constexpr int BytesPerCost = 256;

  [[nodiscard]] bool is_permitted() const {
    return open_ != nullptr &&
           (direction_ == Direction::Read ? open_->is_readable() : open_->is_writable());
  }

  bool spend(std::uint64_t cost) {
    spent_ += cost;
    return spent_ <= SliceCost;
  }

  [[nodiscard]] Result stop_with(Result error) const {
    return progress_.result > 0 ? static_cast<Result>(progress_.result) : error;
  }

  // Nothing if the whole buffer has been moved.
  std::optional<Result> move_buffer(Buffer buffer) {
    const bool reads = direction_ == Direction::Read;
    while (progress_.cursor < buffer.size) {
      if (!spend(1)) return Unfinished;
      const std::span<std::byte> piece =
          user_bytes(buffer.address + progress_.cursor, buffer.size - progress_.cursor,
                     reads ? pte::Write : pte::Read);
      if (piece.empty()) return stop_with(-EFAULT);
      const std::uint64_t moved = reads ? read_piece(piece) : write_piece(piece);
      if (moved == 0) return stop_with(reads ? 0 : -ENOSPC);
      if (!offset_) open_->position += moved;
      progress_.cursor += moved;
      progress_.result += moved;
      spend(moved / BytesPerCost);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t position() const {
    return offset_ ? *offset_ + progress_.result : open_->position;
  }

  std::uint64_t read_piece(std::span<std::byte> piece) {
    switch (open_->kind) {
      case Kind::Regular:
        return read_file(*open_->file, position(), piece);
      case Kind::Zeros:
        __builtin_memset(piece.data(), 0, piece.size());
        return piece.size();
      case Kind::Random:
        return fill_randomly(piece);
      default:
        return 0;
    }
  }

  std::uint64_t write_piece(std::span<const std::byte> piece) {
    if (open_->file == nullptr) return piece.size();
    if (open_->kind == Kind::Stream || (open_->flags & O_APPEND) != 0) {
      if (!offset_) open_->position = open_->file->size;
      return write_file(*open_->file, open_->file->size, piece);
    }
    return write_file(*open_->file, position(), piece);
  }

  Progress& progress_;
  Direction direction_;
  OpenFile* open_;
  std::optional<std::uint64_t> offset_;
  std::uint64_t spent_ = 0;
};

}  // namespace

Result sys_read(Progress& progress, int descriptor, Address buffer, std::uint64_t size) {
  return Transfer(progress, Direction::Read, find_descriptor(descriptor)).run({buffer, size});
}

Result sys_write(Progress& progress, int descriptor, Address buffer, std::uint64_t size) {
  return Transfer(progress, Direction::Write, find_descriptor(descriptor)).run({buffer, size});
}

Result sys_readv(Progress& progress, int descriptor, Address vector, unsigned count) {
  return Transfer(progress, Direction::Read, find_descriptor(descriptor)).run_vector(vector, count);
}

Result sys_writev(Progress& progress, int descriptor, Address vector, unsigned count) {
  return Transfer(progress, Direction::Write, find_descriptor(descriptor))
      .run_vector(vector, count);
}

Result sys_pread64(Progress& progress, int descriptor, Address buffer, std::uint64_t size,
                   std::int64_t offset) {
  return Transfer(progress, Direction::Read, find_descriptor(descriptor), offset)
      .run({buffer, size});
}

Result sys_pwrite64(Progress& progress, int descriptor, Address buffer, std::uint64_t size,
                    std::int64_t offset) {
  return Transfer(progress, Direction::Write, find_descriptor(descriptor), offset)
      .run({buffer, size});
}

Result sys_getrandom(Progress& progress, Address buffer, std::uint64_t size) {
  OpenFile source = {Kind::Random, O_RDONLY};
  return Transfer(progress, Direction::Read, &source).run({buffer, size});
}

}  // namespace kernel
