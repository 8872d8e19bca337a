// Open files and their descriptors. All under the memory lock.
#pragma once

#include <fcntl.h>

#include "firmware/kernel/files.h"

namespace kernel {

inline constexpr int MaxDescriptors = 1024;

struct OpenFile {
  // Standard output and error are streams, which a program sees as pipes.
  enum class Kind : std::uint8_t { Regular, Stream, Null, Zeros, Random };

  Kind kind;
  unsigned flags;
  File* file = nullptr;  // Of the first two kinds.
  std::uint64_t position = 0;
  unsigned descriptors = 0;

  [[nodiscard]] bool is_readable() const { return (flags & O_ACCMODE) != O_WRONLY; }
  [[nodiscard]] bool is_writable() const { return (flags & O_ACCMODE) != O_RDONLY; }
};

void set_up_descriptors();
OpenFile* find_descriptor(int descriptor);
// The lowest free descriptor, or -EMFILE.
Result free_descriptor(int lowest = 0);
void open_as(int descriptor, const OpenFile& opened);

Result sys_close(int descriptor);
Result sys_dup(int descriptor);
Result sys_dup3(int descriptor, int copy, unsigned flags);
Result sys_fcntl(int descriptor, int command, unsigned argument);
Result sys_ioctl(int descriptor);
Result sys_fsync(int descriptor);
Result sys_lseek(int descriptor, std::int64_t offset, int whence);
Result sys_ftruncate(int descriptor, std::int64_t size);

}  // namespace kernel
