// Files, kept in DRAM in the form that the host fills and reads. All under the memory lock.
#pragma once

#include <span>
#include <string_view>

#include "firmware/kernel/base.h"

namespace kernel {

using abi::File;

inline File& standard_file(unsigned index) { return records().file_table.files[index]; }
inline std::uint64_t file_number(const File& file) { return &file - &standard_file(0); }

// Paths are normalized.
File* find_file(std::string_view path);
// Null if the table is full. The file has no name yet.
File* create_file();
void name_file(File& file, std::string_view path);

// The page that holds byte `offset`, allocated if need be.
PageNumber file_page(File& file, std::uint64_t offset);

// Both stop at the end of a page of the file, and return the bytes moved. Zero means the end of the
// file to the first, and that storage is full to the second.
std::uint64_t read_file(const File& file, std::uint64_t offset, std::span<std::byte> to);
std::uint64_t write_file(File& file, std::uint64_t offset, std::span<const std::byte> from);

// Zero, -ENOSPC, or Unfinished if there are more pages to free.
Result resize_file(File& file, std::uint64_t size);

}  // namespace kernel
