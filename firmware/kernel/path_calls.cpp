#include "firmware/kernel/path_calls.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <optional>

#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/paging.h"

namespace kernel {
namespace {

using namespace std::string_view_literals;
using Kind = OpenFile::Kind;

// A path from the program, and what it leads to.
class Path {
 public:
  Path(int folder, Address address) : error_(fetch(address)) {
    if (error_ == 0 && folder != AT_FDCWD && !text_.starts_with('/')) {
      error_ = find_descriptor(folder) == nullptr ? -EBADF : -ENOTDIR;
    }
  }

  // Why the path is unusable even for a new file, or zero.
  [[nodiscard]] Result error() const { return error_; }
  // What to answer when it leads to nothing.
  [[nodiscard]] Result absence() const { return error_ != 0 ? error_ : -ENOENT; }
  [[nodiscard]] bool is_blank() const { return is_blank_; }
  [[nodiscard]] bool can_name_a_file() const { return !abi::path_key(text_).empty(); }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] File* file() const { return error_ == 0 ? find_file(text_) : nullptr; }

  [[nodiscard]] std::optional<OpenFile> target(unsigned flags = O_RDONLY) const {
    if (File* const found = file()) return OpenFile{Kind::Regular, flags, found};
    if (error_ != 0 || !text_.starts_with("/dev/"sv)) return std::nullopt;
    const std::string_view device(text_.begin() + "/dev/"sv.size(), text_.end());
    if (device == "null"sv) return OpenFile{Kind::Null, flags};
    if (device == "zero"sv) return OpenFile{Kind::Zeros, flags};
    if (device == "random"sv || device == "urandom"sv) return OpenFile{Kind::Random, flags};
    constexpr std::array Streams = {"stdin"sv, "stdout"sv, "stderr"sv};
    for (int descriptor = 0; descriptor < abi::StandardFiles; ++descriptor) {
      const OpenFile* const open = find_descriptor(descriptor);
      if (device == Streams[descriptor] && open != nullptr) {
        return OpenFile{open->kind, flags, open->file};
      }
    }
    return std::nullopt;
  }

 private:
  Result fetch(Address address) {
    for (std::size_t length = 0;;) {
      const std::span<std::byte> piece = user_bytes(address + length, PageBytes, pte::Read);
      if (piece.empty()) return -EFAULT;
      for (const std::byte letter : piece) {
        if (letter == std::byte{0}) {
          is_blank_ = length == 0;
          text_ = abi::normalize_path({buffer_.data(), length});
          return is_blank_ ? -ENOENT : 0;
        }
        if (length == buffer_.size()) return -ENAMETOOLONG;
        buffer_[length++] = static_cast<char>(letter);
      }
    }
  }

  std::array<char, abi::MaxPathBytes> buffer_;
  std::string_view text_;
  bool is_blank_ = false;
  Result error_;
};

Result describe(const OpenFile& open, Address to) {
  struct stat status = {};
  status.st_nlink = 1;
  status.st_blksize = PageBytes;
  if (open.file == nullptr) {
    status.st_mode = S_IFCHR | DEFFILEMODE;
    status.st_ino = abi::MaxFiles + static_cast<unsigned>(open.kind);
  } else {
    status.st_mode = (open.kind == Kind::Stream ? S_IFIFO : S_IFREG) | S_IRUSR | S_IWUSR;
    status.st_ino = file_number(*open.file) + 1;
  }
  if (open.kind == Kind::Regular) {
    status.st_size = static_cast<off_t>(open.file->size);
    status.st_blocks = static_cast<blkcnt_t>(page_ceiling(open.file->size) / S_BLKSIZE);
  }
  return copy_to_user(to, &status, sizeof status) ? 0 : -EFAULT;
}

// A file that is still in use keeps its contents.
Result remove_name(File& file) {
  if (file.opens == 0 && file.mapped == 0 && resize_file(file, 0) == Unfinished) return Unfinished;
  file.name_length = 0;
  return 0;
}

}  // namespace

Result sys_openat(int folder, Address path_address, unsigned flags) {
  const Path path(folder, path_address);
  if (path.error() != 0) return path.error();
  const Result descriptor = free_descriptor();
  if (descriptor < 0) return descriptor;

  const bool is_temporary = (flags & O_TMPFILE) == O_TMPFILE;
  std::optional<OpenFile> open = path.target(flags);
  if (open) {
    if ((flags & O_DIRECTORY) != 0) return -ENOTDIR;
    if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) return -EEXIST;
    const bool truncates = open->kind == Kind::Regular && (flags & O_TRUNC) != 0;
    if (truncates && resize_file(*open->file, 0) == Unfinished) return Unfinished;
  } else {
    if (!is_temporary && (flags & O_CREAT) == 0) return -ENOENT;
    if (!is_temporary && !path.can_name_a_file()) return -EISDIR;
    open = OpenFile{Kind::Regular, flags, create_file()};
    if (open->file == nullptr) return -ENOSPC;
    if (!is_temporary) name_file(*open->file, path.text());
  }
  open_as(static_cast<int>(descriptor), *open);
  return descriptor;
}

Result sys_newfstatat(int folder, Address path_address, Address status, unsigned flags) {
  const Path path(folder, path_address);
  if (path.is_blank() && (flags & AT_EMPTY_PATH) != 0) return sys_fstat(folder, status);
  const std::optional<OpenFile> open = path.target();
  return open ? describe(*open, status) : path.absence();
}

Result sys_fstat(int descriptor, Address status) {
  const OpenFile* const open = find_descriptor(descriptor);
  return open != nullptr ? describe(*open, status) : -EBADF;
}

Result sys_faccessat(int folder, Address path_address, unsigned mode) {
  const Path path(folder, path_address);
  if (!path.target()) return path.absence();
  return (mode & X_OK) != 0 ? -EACCES : 0;
}

// Nothing is a link.
Result sys_readlinkat(int folder, Address path_address) {
  const Path path(folder, path_address);
  return path.target() ? -EINVAL : path.absence();
}

Result sys_unlinkat(int folder, Address path_address, unsigned flags) {
  const Path path(folder, path_address);
  File* const file = path.file();
  if (file == nullptr) return path.absence();
  return (flags & AT_REMOVEDIR) != 0 ? -ENOTDIR : remove_name(*file);
}

Result sys_renameat2(int old_folder, Address old_path, int new_folder, Address new_path,
                     unsigned flags) {
  if ((flags & ~RENAME_NOREPLACE) != 0) return -EINVAL;
  const Path from(old_folder, old_path);
  const Path to(new_folder, new_path);
  File* const file = from.file();
  if (file == nullptr) return from.absence();
  if (to.error() != 0) return to.error();
  if (!to.can_name_a_file()) return -EISDIR;
  if (File* const replaced = to.file()) {
    if (flags == RENAME_NOREPLACE) return -EEXIST;
    if (replaced != file && remove_name(*replaced) == Unfinished) return Unfinished;
  }
  name_file(*file, to.text());
  return 0;
}

Result sys_getcwd(Address buffer, std::uint64_t size) {
  constexpr std::array Root = {'/', '\0'};
  if (size < Root.size()) return -ERANGE;
  return copy_to_user(buffer, Root.data(), Root.size()) ? Result{Root.size()} : -EFAULT;
}

}  // namespace kernel
