#include "sim/dram.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace sim {
namespace {

constexpr std::uint32_t Pages = Dram::Bytes / Dram::PageBytes;
constexpr std::uint32_t PagesPerGroup = 512;
constexpr std::uint32_t Groups = Pages / PagesPerGroup;
static_assert(Pages % PagesPerGroup == 0);

static_assert(sizeof(Page) == Dram::PageBytes);
using Group = std::array<std::shared_ptr<const Page>, PagesPerGroup>;

}  // namespace

// A tree of two levels, in which a null pointer stands for zeros.
struct Dram::Contents {
  std::array<std::shared_ptr<const Group>, Groups> groups;
};

namespace {

const Group* group_in(const Dram::Snapshot& snapshot, std::uint32_t group) {
  return snapshot ? snapshot->groups[group].get() : nullptr;
}

const Page& page_in(const Dram::Snapshot& snapshot, std::uint32_t page) {
  static constexpr Page Zeros{};
  const Group* group = group_in(snapshot, page / PagesPerGroup);
  const Page* found = group != nullptr ? (*group)[page % PagesPerGroup].get() : nullptr;
  return found != nullptr ? *found : Zeros;
}

bool holds(const std::uint8_t* bytes, const Page& page) {
  return std::memcmp(bytes, page.data(), page.size()) == 0;
}

std::uint8_t* reserve_address_space() {
  void* bytes = mmap(nullptr, Dram::Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot reserve address space for guest DRAM; raise `ulimit -v`");
  }
  // Guests touch scattered pages, and a huge page for each would multiply the resident size.
  madvise(bytes, Dram::Bytes, MADV_NOHUGEPAGE);
  return static_cast<std::uint8_t*>(bytes);
}

}  // namespace

void Dram::Unmap::operator()(std::uint8_t* bytes) const { munmap(bytes, Bytes); }

Dram::Dram() : bytes_(reserve_address_space()), is_dirty_(Pages) {}

Dram::Dram(const MemoryImage& image) : Dram() {
  for (const auto& [address, bytes] : image.segments) {
    if (bytes.size() > soc::DramBytes || address - Base > soc::DramBytes - bytes.size()) {
      throw std::invalid_argument(
          fmt::format("a segment of {} bytes at {:#x} lies outside memory; link it between {:#x} "
                      "and {:#x}",
                      bytes.size(), address, Base, Base + soc::DramBytes));
    }
    write_bytes(address, bytes);
  }
}

void Dram::write_bytes(std::uint64_t address, std::span<const std::uint8_t> bytes) {
  if (!bytes.empty()) std::ranges::copy(bytes, writable(address, bytes.size()));
}

Dram::Snapshot Dram::snapshot() {
  if (dirty_.empty()) return base_;
  auto contents = base_ ? std::make_shared<Contents>(*base_) : std::make_shared<Contents>();
  std::ranges::sort(dirty_);
  std::shared_ptr<Group> group;
  for (const std::uint32_t page : dirty_) {
    if (holds(page_data(page), page_in(base_, page))) continue;
    auto& slot = contents->groups[page / PagesPerGroup];
    if (!group || slot != group) {
      group = slot ? std::make_shared<Group>(*slot) : std::make_shared<Group>();
      slot = group;
    }
    (*group)[page % PagesPerGroup] = keep_page(read<Page>(Base + page * PageBytes), spill_file_);
  }
  rebase(contents);
  return base_;
}

void Dram::restore(const Snapshot& snapshot) {
  for (const std::uint32_t page : pages_that_may_differ(snapshot)) {
    std::ranges::copy(page_in(snapshot, page), page_data(page));
  }
  rebase(snapshot);
}

bool Dram::equals(const Snapshot& snapshot) const {
  return std::ranges::all_of(pages_that_may_differ(snapshot), [&](std::uint32_t page) {
    return holds(page_data(page), page_in(snapshot, page));
  });
}

void Dram::mark_dirty(std::uint64_t page) {
  is_dirty_[page] = 1;
  dirty_.push_back(static_cast<std::uint32_t>(page));
}

void Dram::rebase(const Snapshot& snapshot) {
  for (const std::uint32_t page : dirty_) is_dirty_[page] = 0;
  dirty_.clear();
  base_ = snapshot;
}

std::vector<std::uint32_t> Dram::pages_that_may_differ(const Snapshot& other) const {
  std::vector<std::uint32_t> pages = dirty_;
  if (other == base_) return pages;
  for (std::uint32_t group = 0; group < Groups; ++group) {
    if (group_in(base_, group) == group_in(other, group)) continue;
    for (auto page = group * PagesPerGroup; page < (group + 1) * PagesPerGroup; ++page) {
      if (is_dirty_[page] == 0 && &page_in(base_, page) != &page_in(other, page)) {
        pages.push_back(page);
      }
    }
  }
  return pages;
}

}  // namespace sim
