#include "firmware/kernel/paging.h"

#include "firmware/kernel/files.h"
#include "firmware/kernel/page_table.h"

namespace kernel {
namespace {

bool permits(const PageEntry* entry, std::uint64_t access) {
  return entry != nullptr && (*entry & access) != 0;
}

// A fault maps the aligned block around it. A stack's block is what glibc keeps when a thread
// ends, so that a shallow thread's end unmaps nothing and needs no shootdown.
Range map_zeros(const Region& region, Address address) {
  Address block = region.kind == Region::Kind::Stack ? 4 * PageBytes : 16 * PageBytes;
  if (!pages_are_cheap()) block = PageBytes;
  const Address begin = address & ~(block - 1);
  const Range range = region.range.clipped_to({begin, begin + block});

  const PageEntry flags = pte::user_flags(region.access) | OwnedPage;
  PageEntry* const first = page_entry<MissingTable::Create>(range.begin);
  for (PageEntry& entry : std::span(first, range.size() / PageBytes)) {
    if (entry != 0) continue;
    const PageNumber page = allocate_page();
    std::atomic_thread_fence(std::memory_order_release);
    entry = pte::make(page, flags);
  }
  return range;
}

Range map_file_page(const Region& region, Address address) {
  PageNumber page = file_page(*region.file, address - region.file_origin);
  PageEntry flags = pte::user_flags(region.access);
  if (region.kind == Region::Kind::PrivateFile) {
    const PageNumber copy = allocate_page();
    __builtin_memcpy(page_contents(copy), page_contents(page), PageBytes);
    page = copy;
    flags |= OwnedPage;
  }
  std::atomic_thread_fence(std::memory_order_release);
  *page_entry<MissingTable::Create>(address) = pte::make(page, flags);
  return {address, address + PageBytes};
}

template <class Copy>
bool for_each_piece(Address address, std::uint64_t size, std::uint64_t access, Copy copy) {
  for (std::uint64_t done = 0; done < size;) {
    const std::span<std::byte> piece = user_bytes(address + done, size - done, access);
    if (piece.empty()) return false;
    copy(piece, done);
    done += piece.size();
  }
  return true;
}

}  // namespace

[[gnu::noinline]] Fault resolve_fault(Address address, std::uint64_t access) {
  KERNEL_ASSERT(memory_lock.is_mine());
  address = page_floor(address);
  Region* const region = find_region(address);
  if (region == nullptr) return Fault::Unmapped;
  if ((pte::user_flags(region->access) & access) == 0) return Fault::Forbidden;

  if (PageEntry* const entry = page_entry<MissingTable::GiveUp>(address);
      entry != nullptr && *entry != 0) {
    // Another thread's fault came first, or its mprotect has not got this far.
    *entry = with_access(*entry, region->access);
    csr::flush_tlb();
    return Fault::Resolved;
  }
  if (region->file == nullptr) {
    region->populated.extend_over(map_zeros(*region, address));
  } else if (address - region->file_origin < region->file->size) {
    region->populated.extend_over(map_file_page(*region, address));
  } else {
    return Fault::BeyondFile;
  }
  if ((region->access & pte::Execute) != 0 && region->file != nullptr) flush_instruction_caches();
  return Fault::Resolved;
}

[[gnu::flatten]] std::span<std::byte> user_bytes(Address address, std::uint64_t size,
                                                 std::uint64_t access) {
  if (address >= abi::UserEnd) return {};
  const PageEntry* entry = page_entry<MissingTable::GiveUp>(address);
  if (!permits(entry, access)) {
    if (resolve_fault(address, access) != Fault::Resolved) return {};
    entry = page_entry<MissingTable::GiveUp>(address);
    KERNEL_ASSERT(permits(entry, access));
  }
  const std::uint64_t offset = address % PageBytes;
  return {page_contents(pte::page(*entry)) + offset, std::min(size, PageBytes - offset)};
}

[[gnu::noinline]] bool copy_from_user(void* to, Address from, std::uint64_t size) {
  return for_each_piece(from, size, pte::Read, [to](std::span<std::byte> piece, std::uint64_t at) {
    __builtin_memcpy(static_cast<std::byte*>(to) + at, piece.data(), piece.size());
  });
}

[[gnu::noinline]] bool copy_to_user(Address to, const void* from, std::uint64_t size) {
  return for_each_piece(to, size, pte::Write, [from](std::span<std::byte> piece, std::uint64_t at) {
    __builtin_memcpy(piece.data(), static_cast<const std::byte*>(from) + at, piece.size());
  });
}

}  // namespace kernel
