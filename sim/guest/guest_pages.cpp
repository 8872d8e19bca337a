#include "sim/guest/guest_pages.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace sim {

using guest_abi::PageBytes;
namespace pte = guest_abi::pte;

GuestPages::GuestPages(PageNumber first) : first_(first), root_table_(allocate()) {
  constexpr std::uint64_t Gigapage = 1 << 30;
  static_assert(soc::DramBase % Gigapage == 0 && soc::DramBytes <= Gigapage);
  write(root_table_, pte::index(guest_abi::KernelOffset + soc::DramBase, 2),
        pte::make(soc::DramBase / PageBytes,
                  pte::Valid | pte::Read | pte::Write | pte::Execute | pte::AccessedAndDirty));
}

GuestPages::PageNumber GuestPages::first_free() const { return first_ + bytes_.size() / PageBytes; }

GuestPages::PageNumber GuestPages::allocate() {
  bytes_.resize(bytes_.size() + PageBytes);
  return first_free() - 1;
}

std::uint8_t* GuestPages::contents(PageNumber page) { return &bytes_[(page - first_) * PageBytes]; }

template <class T>
T GuestPages::read(PageNumber page, std::uint64_t index) {
  T value;
  std::memcpy(&value, contents(page) + index * sizeof value, sizeof value);
  return value;
}

template <class T>
void GuestPages::write(PageNumber page, std::uint64_t index, T value) {
  std::memcpy(contents(page) + index * sizeof value, &value, sizeof value);
}

GuestPages::PageNumber GuestPages::leaf_table(Address address) {
  PageNumber table = root_table_;
  for (unsigned level = 2; level > 0; --level) {
    const std::uint64_t index = pte::index(address, level);
    if (read<std::uint64_t>(table, index) == 0)
      write(table, index, pte::make(allocate(), pte::Valid));
    table = pte::page(read<std::uint64_t>(table, index));
  }
  return table;
}

void GuestPages::map_page(Address address, PageNumber page, std::uint64_t access) {
  write(leaf_table(address), pte::index(address, 0), pte::make(page, pte::user_flags(access)));
}

void GuestPages::map_bytes(Address address, std::string_view bytes, std::uint64_t access) {
  const Address end = address + bytes.size();
  for (Address base = guest_abi::page_floor(address); base < end; base += PageBytes) {
    PageNumber page = pte::page(read<std::uint64_t>(leaf_table(base), pte::index(base, 0)));
    if (page == 0) page = allocate();
    map_page(base, page, access);
    const Address from = std::max(base, address);
    std::ranges::copy(bytes.substr(from - address, base + PageBytes - from),
                      contents(page) + (from - base));
  }
}

GuestPages::PageNumber GuestPages::store_file(std::string_view bytes) {
  if (bytes.empty()) return 0;
  const PageNumber root = allocate();
  PageNumber index = 0;
  for (std::uint64_t number = 0; number * PageBytes < bytes.size(); ++number) {
    if (number % guest_abi::PagesPerIndex == 0) {
      index = allocate();
      write(root, number / guest_abi::PagesPerIndex, index);
    }
    const PageNumber page = allocate();
    write(index, number % guest_abi::PagesPerIndex, page);
    std::ranges::copy(bytes.substr(number * PageBytes, PageBytes), contents(page));
  }
  return root;
}

MemoryImage::Segment GuestPages::release() && { return {first_ * PageBytes, std::move(bytes_)}; }

}  // namespace sim
