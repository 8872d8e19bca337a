#include "firmware/kernel/pages.h"

#include <array>
#include <csignal>

#include "firmware/kernel/ending.h"

namespace kernel {
namespace {

constexpr PageNumber FirstPage = soc::DramBase / PageBytes;
constexpr PageNumber PageCount = soc::DramBytes / PageBytes;
constexpr PageNumber EndPage = FirstPage + PageCount;

// A page that was never used needs no clearing, but the host has to store it from then on. So used
// ones are taken again once this many have gathered.
constexpr std::size_t RecycleThreshold = (32 << 20) / PageBytes;

constinit std::size_t freed_count;
// Not a list through the pages themselves, which would cost a cache miss for each.
constinit std::array<PageNumber, PageCount> freed{};

PageNumber& next_unused() { return records().process.first_free_page; }

[[gnu::noinline]] PageNumber recycle_page() {
  if (freed_count == 0) fatal_signal(SIGKILL, 0, 0, abi::Ending::OutOfMemory);
  const PageNumber page = freed[--freed_count];
  KERNEL_ASSERT(page >= FirstPage && page < next_unused());
  __builtin_memset(page_contents(page), 0, PageBytes);
  return page;
}

}  // namespace

PageNumber allocate_page() {
  return freed_count < RecycleThreshold && next_unused() < EndPage ? next_unused()++
                                                                   : recycle_page();
}

void free_page(PageNumber page) {
  KERNEL_ASSERT(page >= FirstPage && page < next_unused() && freed_count < PageCount);
  freed[freed_count++] = page;
}

std::uint64_t available_pages() { return EndPage - next_unused() + freed_count; }
bool pages_are_cheap() {
  return freed_count < RecycleThreshold && next_unused() < FirstPage + PageCount / 2;
}

}  // namespace kernel
