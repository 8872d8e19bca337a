#include "firmware/kernel/descriptors.h"

#include <array>
#include <cerrno>

namespace kernel {
namespace {

struct Descriptor {
  OpenFile* open;
  bool close_on_exec;
};

constinit std::array<Descriptor, MaxDescriptors> descriptors{};
constinit std::array<OpenFile, MaxDescriptors> open_files{};

bool is_valid(int descriptor) { return descriptor >= 0 && descriptor < MaxDescriptors; }

void attach(int descriptor, OpenFile& open, bool close_on_exec) {
  KERNEL_ASSERT(descriptors[descriptor].open == nullptr);
  descriptors[descriptor] = {&open, close_on_exec};
  ++open.descriptors;
}

Result duplicate(int descriptor, int lowest, bool close_on_exec) {
  OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  if (!is_valid(lowest)) return -EINVAL;
  const Result copy = free_descriptor(lowest);
  if (copy >= 0) attach(static_cast<int>(copy), *open, close_on_exec);
  return copy;
}

}  // namespace

void set_up_descriptors() {
  using Kind = OpenFile::Kind;
  open_as(abi::StandardInput, {Kind::Regular, O_RDONLY, &standard_file(abi::StandardInput)});
  open_as(abi::StandardOutput, {Kind::Stream, O_WRONLY, &standard_file(abi::StandardOutput)});
  open_as(abi::StandardError, {Kind::Stream, O_WRONLY, &standard_file(abi::StandardError)});
}

OpenFile* find_descriptor(int descriptor) {
  return is_valid(descriptor) ? descriptors[descriptor].open : nullptr;
}

Result free_descriptor(int lowest) {
  for (int descriptor = lowest; descriptor < MaxDescriptors; ++descriptor) {
    if (descriptors[descriptor].open == nullptr) return descriptor;
  }
  return -EMFILE;
}

// There are as many OpenFiles as descriptors, so one is free.
void open_as(int descriptor, const OpenFile& opened) {
  unsigned slot = descriptor;
  while (open_files[slot].descriptors != 0) slot = (slot + 1) % MaxDescriptors;
  open_files[slot] = opened;
  if (opened.file != nullptr) ++opened.file->opens;
  attach(descriptor, open_files[slot], (opened.flags & O_CLOEXEC) != 0);
}

Result sys_close(int descriptor) {
  OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  if (File* const file = open->file; file != nullptr && open->descriptors == 1) {
    const bool is_last_trace = file->opens == 1 && file->name_length == 0 && file->mapped == 0 &&
                               file_number(*file) >= abi::StandardFiles;
    if (is_last_trace && resize_file(*file, 0) == Unfinished) return Unfinished;
    --file->opens;
  }
  --open->descriptors;
  descriptors[descriptor] = {};
  return 0;
}

Result sys_dup(int descriptor) { return duplicate(descriptor, 0, false); }

Result sys_dup3(int descriptor, int copy, unsigned flags) {
  if (descriptor == copy) return -EINVAL;
  if (find_descriptor(descriptor) == nullptr || !is_valid(copy)) return -EBADF;
  if (sys_close(copy) == Unfinished) return Unfinished;
  return duplicate(descriptor, copy, (flags & O_CLOEXEC) != 0);
}

Result sys_fcntl(int descriptor, int command, unsigned argument) {
  constexpr unsigned Changeable = O_APPEND | O_NONBLOCK;
  OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  switch (command) {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC:
      return duplicate(descriptor, static_cast<int>(argument), command == F_DUPFD_CLOEXEC);
    case F_GETFD:
      return descriptors[descriptor].close_on_exec ? FD_CLOEXEC : 0;
    case F_SETFD:
      descriptors[descriptor].close_on_exec = (argument & FD_CLOEXEC) != 0;
      return 0;
    case F_GETFL:
      return open->flags & (O_ACCMODE | Changeable);
    case F_SETFL:
      open->flags = (open->flags & ~Changeable) | (argument & Changeable);
      return 0;
    default:
      return -ENOSYS;
  }
}

// Nothing is a terminal.
Result sys_ioctl(int descriptor) {
  return find_descriptor(descriptor) == nullptr ? -EBADF : -ENOTTY;
}

Result sys_fsync(int descriptor) {
  const OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  return open->kind == OpenFile::Kind::Regular ? 0 : -EINVAL;
}

Result sys_lseek(int descriptor, std::int64_t offset, int whence) {
  OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  if (open->kind == OpenFile::Kind::Stream) return -ESPIPE;
  if (open->file == nullptr) return 0;
  std::uint64_t position = offset;
  if (whence == SEEK_CUR) {
    position += open->position;
  } else if (whence == SEEK_END) {
    position += open->file->size;
  } else if (whence != SEEK_SET) {
    return -EINVAL;
  }
  if (position > INT64_MAX) return -EINVAL;
  open->position = position;
  return static_cast<Result>(position);
}

Result sys_ftruncate(int descriptor, std::int64_t size) {
  const OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  if (size < 0 || open->kind != OpenFile::Kind::Regular || !open->is_writable()) return -EINVAL;
  return resize_file(*open->file, size);
}

}  // namespace kernel
