#include "firmware/kernel/mapping_calls.h"

#include <sys/mman.h>

#include <cerrno>
#include <optional>

#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/page_table.h"

namespace kernel {
namespace {

using Kind = Region::Kind;

constinit Address heap_end;

std::uint8_t access_of(unsigned protection) {
  return (protection & (PROT_READ | PROT_WRITE | PROT_EXEC)) << 1;
}

// The pages that a call names, unless it is misaligned, empty or outside the program's addresses.
std::optional<Range> user_range(Address address, std::uint64_t size) {
  if (address % PageBytes != 0 || address < abi::UserBegin || address > abi::UserEnd || size == 0 ||
      size > abi::UserEnd - address) {
    return std::nullopt;
  }
  return Range{address, address + page_ceiling(size)};
}

bool is_free(Range range) { return regions_overlapping(range).empty(); }

// Like Linux, promise anything but a single request that could never be met.
bool is_overcommitted(std::uint64_t size) { return size > soc::DramBytes; }

PageEntry release(Address /*address*/, PageEntry entry) {
  if ((entry & OwnedPage) != 0) free_page(pte::page(entry));
  return 0;
}

// One slice of taking `range` away, as change_entries(). No fault can refill what is done.
template <class Dispose>
bool withdraw(Range range, Address& cursor, Dispose dispose) {
  for (Region& region : carve_regions(range)) region.access = 0;
  if (!change_entries(range, cursor, dispose)) return false;
  remove_regions(range);
  cursor = 0;
  return true;
}
bool unmap(Range range, Address& cursor) { return withdraw(range, cursor, release); }

// Zero, or a negated errno.
Result back_with_file(Region& region, unsigned flags, int descriptor, std::uint64_t offset) {
  const OpenFile* const open = find_descriptor(descriptor);
  if (open == nullptr) return -EBADF;
  if (open->kind == OpenFile::Kind::Zeros) return 0;
  if (open->kind != OpenFile::Kind::Regular) return -ENODEV;
  region.kind = Kind::PrivateFile;
  if ((flags & MAP_SHARED) != 0) {
    region.kind = open->is_writable() ? Kind::SharedFile : Kind::ReadOnlySharedFile;
  }
  if (!open->is_readable() ||
      (region.kind == Kind::ReadOnlySharedFile && (region.access & pte::Write) != 0)) {
    return -EACCES;
  }
  region.file = open->file;
  region.file_origin = region.range.begin - offset;
  if (region.kind == Kind::SharedFile) region.file->written = 1;
  region.file->mapped = 1;
  return 0;
}

// The stages of an mremap that moves. progress.result holds the new address from the second on.
enum MoveStage : std::uint8_t { MakeRoom, MoveEntries };

Result move_entries(Progress& progress, Range from, std::uint64_t new_size) {
  const Address distance = progress.result - from.begin;
  const bool done = withdraw(from, progress.cursor, [&](Address address, PageEntry entry) {
    if (address - from.begin >= new_size) return release(address, entry);
    *page_entry<MissingTable::Create>(address + distance) = entry;
    return PageEntry{0};
  });
  return done ? static_cast<Result>(progress.result) : Unfinished;
}

Result begin_move(Progress& progress, Range from, Range to) {
  if (!unmap(to, progress.cursor)) return Unfinished;
  Region moved = *find_region(from.begin);
  const Address distance = to.begin - from.begin;
  const Range populated = moved.populated.clipped_to(from);
  moved.range = to;
  moved.populated = {};
  if (!populated.empty()) {
    moved.populated = to.clipped_to({populated.begin + distance, populated.end + distance});
  }
  moved.file_origin += distance;
  add_region(moved);
  progress = {.cursor = 0, .stage = MoveEntries, .result = to.begin};
  return move_entries(progress, from, to.size());
}

}  // namespace

void set_up_address_space(const abi::Process& process) {
  heap_end = process.heap_begin;
  for (std::uint64_t index = process.segment_count; index-- > 0;) {
    const abi::LoadedSegment& segment = process.segments[index];
    const bool is_stack = index + 1 == process.segment_count;
    add_region({.range = {segment.begin, segment.end},
                .populated = {is_stack ? page_floor(process.stack_pointer) : segment.begin,
                              segment.mapped_end},
                .access = static_cast<std::uint8_t>(segment.access)});
  }
}

// A refusal is the old break.
Result sys_brk(Progress& progress, Address requested) {
  const auto refusal = static_cast<Result>(heap_end);
  if (requested < records().process.heap_begin || requested > abi::UserEnd) return refusal;
  if (!regions_have_room()) return refusal;
  const Range added = {page_ceiling(heap_end), page_ceiling(requested)};
  if (!added.empty()) {
    if (is_overcommitted(added.size()) || !is_free(added)) return refusal;
    add_region({.range = added, .access = pte::Read | pte::Write});
  } else if (added.end < added.begin && !unmap({added.end, added.begin}, progress.cursor)) {
    return Unfinished;
  }
  heap_end = requested;
  return static_cast<Result>(heap_end);
}

Result sys_mmap(Progress& progress, Address address, std::uint64_t size, unsigned protection,
                unsigned flags, int descriptor, std::uint64_t offset) {
  if (size == 0 || offset % PageBytes != 0 || (flags & (MAP_SHARED | MAP_PRIVATE)) == 0) {
    return -EINVAL;
  }
  const bool commits = (protection & PROT_WRITE) != 0 && (flags & MAP_NORESERVE) == 0;
  if (size > abi::UserEnd || (commits && is_overcommitted(size)) || !regions_have_room()) {
    return -ENOMEM;
  }
  std::optional<Range> range = user_range(address, size);
  if ((flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) != 0) {
    if (!range) return address % PageBytes != 0 ? -EINVAL : -ENOMEM;
    if ((flags & MAP_FIXED_NOREPLACE) != 0 && !is_free(*range)) return -EEXIST;
  } else if (!range || !is_free(*range)) {
    range = user_range(find_free_range(page_ceiling(size)), size);
    if (!range) return -ENOMEM;
  }

  Region region = {.range = *range,
                   .access = access_of(protection),
                   .kind = (flags & MAP_STACK) != 0 ? Kind::Stack : Kind::Anonymous};
  if ((flags & MAP_ANONYMOUS) == 0) {
    if (const Result error = back_with_file(region, flags, descriptor, offset)) return error;
  }
  if ((flags & MAP_FIXED) != 0 && !unmap(*range, progress.cursor)) return Unfinished;
  add_region(region);
  return static_cast<Result>(range->begin);
}

Result sys_munmap(Progress& progress, Address address, std::uint64_t size) {
  const std::optional<Range> range = user_range(address, size);
  if (!range) return -EINVAL;
  // A full table must not stop the program from emptying it.
  const Region* const first = find_region(range->begin);
  const bool makes_hole =
      first != nullptr && first->range.begin < range->begin && first->range.end > range->end;
  if (makes_hole && !regions_have_room()) return -ENOMEM;
  return unmap(*range, progress.cursor) ? 0 : Unfinished;
}

Result sys_mremap(Progress& progress, Address address, std::uint64_t old_size,
                  std::uint64_t new_size, unsigned flags, Address target) {
  const std::optional<Range> from = user_range(address, old_size);
  const bool known_flags = flags == 0 || (flags | MREMAP_FIXED) == (MREMAP_MAYMOVE | MREMAP_FIXED);
  if (!from || !known_flags || new_size == 0 || new_size > abi::UserEnd) return -EINVAL;
  new_size = page_ceiling(new_size);
  if (progress.stage == MoveEntries) return move_entries(progress, *from, new_size);

  if (!regions_have_room()) return -ENOMEM;
  merge_regions(*from);
  Region* const region = find_region(address);
  if (region == nullptr) return -EFAULT;
  if ((flags & MREMAP_FIXED) == 0 && new_size <= from->size()) {
    const bool done =
        new_size == from->size() || unmap({address + new_size, from->end}, progress.cursor);
    return done ? static_cast<Result>(address) : Unfinished;
  }
  if (region->range.end < from->end) return -EFAULT;
  if ((flags & MREMAP_FIXED) != 0) {
    const std::optional<Range> to = user_range(target, new_size);
    return to && to->clipped_to(*from).empty() ? begin_move(progress, *from, *to) : -EINVAL;
  }

  if (is_overcommitted(new_size - from->size())) return -ENOMEM;
  if (user_range(address, new_size) && is_free({from->end, address + new_size})) {
    region->range.end = address + new_size;
    return static_cast<Result>(address);
  }
  if (flags == 0) return -ENOMEM;
  const std::optional<Range> to = user_range(find_free_range(new_size), new_size);
  return to ? begin_move(progress, *from, *to) : -ENOMEM;
}

Result sys_mprotect(Progress& progress, Address address, std::uint64_t size, unsigned protection) {
  if (address % PageBytes != 0) return -EINVAL;
  if (size == 0) return 0;
  const std::optional<Range> range = user_range(address, size);
  if (!range || !is_wholly_mapped(*range) || !regions_have_room()) return -ENOMEM;
  const std::uint8_t access = access_of(protection);
  for (Region& region : carve_regions(*range)) {
    if (region.kind == Kind::ReadOnlySharedFile && (access & pte::Write) != 0) return -EACCES;
    region.access = access;
  }
  const bool done = change_entries(*range, progress.cursor, [access](Address, PageEntry entry) {
    return with_access(entry, access);
  });
  if (!done) return Unfinished;
  merge_regions(*range);
  if ((access & pte::Execute) != 0) flush_instruction_caches();
  return 0;
}

// Any advice but MADV_DONTNEED is a hint that changes nothing a program can see.
Result sys_madvise(Progress& progress, Address address, std::uint64_t size, int advice) {
  if (const Result error = sys_msync(address, size)) return error;
  if (advice != MADV_DONTNEED) return 0;
  const bool done = change_entries({address, address + page_ceiling(size)}, progress.cursor,
                                   [](Address at, PageEntry entry) {
                                     return (entry & OwnedPage) != 0 ? release(at, entry) : entry;
                                   });
  return done ? 0 : Unfinished;
}

// A shared mapping is the file itself, so there is nothing to write back.
Result sys_msync(Address address, std::uint64_t size) {
  if (address % PageBytes != 0) return -EINVAL;
  if (size == 0) return 0;
  const std::optional<Range> range = user_range(address, size);
  return range && is_wholly_mapped(*range) ? 0 : -ENOMEM;
}

Result sys_riscv_flush_icache() {
  flush_instruction_caches();
  return 0;
}

}  // namespace kernel
