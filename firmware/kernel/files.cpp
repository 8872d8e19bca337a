#include "firmware/kernel/files.h"

#include <algorithm>
#include <cerrno>

#include "firmware/kernel/pages.h"

namespace kernel {
namespace {

constexpr std::uint64_t BytesPerIndex = abi::PagesPerIndex * PageBytes;
static_assert(abi::MaxStoredBytes <= abi::PagesPerIndex * BytesPerIndex);

std::span<File> ordinary_files() {
  abi::FileTable& table = records().file_table;
  KERNEL_ASSERT(table.count <= abi::MaxFiles);
  return {&table.files[abi::StandardFiles], table.count - abi::StandardFiles};
}

// Null if no index page covers `offset`.
PageNumber* find_slot(const File& file, std::uint64_t offset) {
  if (file.root == 0) return nullptr;
  const PageNumber index = page_contents<PageNumber>(file.root)[offset / BytesPerIndex];
  if (index == 0) return nullptr;
  return &page_contents<PageNumber>(index)[offset % BytesPerIndex / PageBytes];
}

bool grow(File& file, std::uint64_t size) {
  std::uint64_t& stored = records().file_table.stored_bytes;
  if (size - file.size > abi::MaxStoredBytes - stored) return false;
  stored += size - file.size;
  file.size = size;
  return true;
}

// Cuts off part or all of the last page, so that it reads as zeros if the file grows again.
void cut_last_page(File& file, std::uint64_t size) {
  PageNumber* const slot = find_slot(file, size);
  const std::uint64_t kept = size % PageBytes;
  if (slot != nullptr && *slot != 0) {
    if (kept != 0) {
      __builtin_memset(page_contents(*slot) + kept, 0, PageBytes - kept);
    } else {
      if (file.mapped == 0) free_page(*slot);  // Otherwise a page table may still point to it.
      *slot = 0;
    }
  }
  const std::uint64_t removed = file.size - size;
  file.size = size;
  records().file_table.stored_bytes -= removed;
}

}  // namespace

File* find_file(std::string_view path) {
  // From the end, where the names of one folder differ.
  const std::string_view key = abi::path_key(path);
  for (File& file : ordinary_files()) {
    const std::string_view name = abi::path_key({file.name.data(), file.name_length});
    if (!name.empty() && name.size() == key.size() &&
        std::equal(name.rbegin(), name.rend(), key.rbegin())) {
      return &file;
    }
  }
  return nullptr;
}

// A slot that is used again keeps its empty index pages.
File* create_file() {
  for (File& file : ordinary_files()) {
    if (file.name_length == 0 && file.opens == 0 && file.mapped == 0 && file.size == 0)
      return &file;
  }
  abi::FileTable& table = records().file_table;
  return table.count < abi::MaxFiles ? &table.files[table.count++] : nullptr;
}

void name_file(File& file, std::string_view path) {
  std::copy(path.begin(), path.end(), file.name.begin());
  file.name_length = path.size();
  file.written = 1;
}

PageNumber file_page(File& file, std::uint64_t offset) {
  KERNEL_ASSERT(offset < abi::MaxStoredBytes);
  auto* const index = page_in<PageNumber>(page_in<PageNumber>(file.root)[offset / BytesPerIndex]);
  PageNumber& slot = index[offset % BytesPerIndex / PageBytes];
  if (slot == 0) slot = allocate_page();
  return slot;
}

std::uint64_t read_file(const File& file, std::uint64_t offset, std::span<std::byte> to) {
  if (offset >= file.size) return 0;
  const std::uint64_t size =
      std::min({to.size(), file.size - offset, PageBytes - offset % PageBytes});
  const PageNumber* const slot = find_slot(file, offset);
  if (slot == nullptr || *slot == 0) {
    __builtin_memset(to.data(), 0, size);
  } else {
    __builtin_memcpy(to.data(), page_contents(*slot) + offset % PageBytes, size);
  }
  return size;
}

std::uint64_t write_file(File& file, std::uint64_t offset, std::span<const std::byte> from) {
  const std::uint64_t size = std::min(from.size(), PageBytes - offset % PageBytes);
  if (offset + size > file.size && !grow(file, offset + size)) return 0;
  __builtin_memcpy(page_contents(file_page(file, offset)) + offset % PageBytes, from.data(), size);
  file.written = 1;
  return size;
}

Result resize_file(File& file, std::uint64_t size) {
  constexpr int PagesPerSlice = 128;
  file.written = 1;
  if (size > file.size) return grow(file, size) ? 0 : -ENOSPC;
  for (int pages = 0; file.size > size; ++pages) {
    if (pages == PagesPerSlice) return Unfinished;
    cut_last_page(file, std::max(size, page_floor(file.size - 1)));
  }
  return 0;
}

}  // namespace kernel
