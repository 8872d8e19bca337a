// The pages that the host fills for the kernel: the program's, its page table, and the files'.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/isa/guest_abi.h"
#include "sim/memory_image.h"

namespace sim {

class GuestPages {
 public:
  using Address = guest_abi::Address;
  using PageNumber = guest_abi::PageNumber;

  // The page table starts with the kernel's own mapping.
  explicit GuestPages(PageNumber first);

  [[nodiscard]] PageNumber root_table() const { return root_table_; }
  [[nodiscard]] PageNumber first_free() const;

  void map_page(Address address, PageNumber page, std::uint64_t access);
  // Maps pages for the bytes. One that is mapped already keeps its other contents.
  void map_bytes(Address address, std::string_view bytes, std::uint64_t access);
  // Returns the file's root page.
  [[nodiscard]] PageNumber store_file(std::string_view bytes);

  [[nodiscard]] MemoryImage::Segment release() &&;

 private:
  PageNumber allocate();
  [[nodiscard]] std::uint8_t* contents(PageNumber page);
  template <class T>
  [[nodiscard]] T read(PageNumber page, std::uint64_t index);
  template <class T>
  void write(PageNumber page, std::uint64_t index, T value);
  PageNumber leaf_table(Address address);

  PageNumber first_;
  std::vector<std::uint8_t> bytes_;
  PageNumber root_table_;
};

}  // namespace sim
