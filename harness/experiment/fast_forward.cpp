#include "harness/experiment/fast_forward.h"

#include <algorithm>

#include "sim/isa/guest_abi.h"
#include "sim/iss/iss.h"

namespace harness {
namespace {

using namespace sim::guest_abi;
using sim::Iss;
using sim::MemoryImage;

// Short, since the run is saved a few turns late if the first call finds a hart in M-mode.
constexpr std::uint64_t TurnCycles = 200;

std::optional<SavedHart> save_hart(const Iss& iss, unsigned hart) {
  SavedHart saved = {.words = {},
                     .time = iss.read_device(TimeAddress, 8),
                     .timer_compare = iss.read_device(timer_compare_address(hart), 8),
                     .software_interrupt = iss.read_device(software_interrupt_address(hart), 4)};
  if (iss.state_word(hart, soc::StateMode) == soc::ModeMachine) {
    // One that sleeps until it is started will do the same after a reset.
    constexpr std::uint32_t Wfi = 0x1050'0073;
    const std::uint64_t previous_pc = iss.state_word(hart, soc::StatePc) - sizeof Wfi;
    const bool awaits_start = saved.software_interrupt == 0 && sim::Dram::contains(previous_pc) &&
                              iss.dram().read<std::uint32_t>(previous_pc) == Wfi;
    return awaits_start ? std::optional(saved) : std::nullopt;
  }
  for (unsigned index = 0; index < soc::StateWords; ++index) {
    saved.words[index] = iss.state_word(hart, index);
  }
  return saved;
}

// Pages of zeros are left out.
std::vector<MemoryImage::Segment> used_memory(const sim::Dram& dram) {
  const auto end_page =
      dram.read<PageNumber>(RecordsAddress + offsetof(Records, process.first_free_page));
  std::vector<MemoryImage::Segment> segments;
  for (std::uint64_t address = soc::DramBase; address < end_page * PageBytes;
       address += PageBytes) {
    const std::span page(dram.data(address), PageBytes);
    if (std::ranges::all_of(page, [](std::uint8_t byte) { return byte == 0; })) continue;
    if (segments.empty() || segments.back().address + segments.back().bytes.size() != address) {
      segments.push_back({address, {}});
    }
    segments.back().bytes.insert(segments.back().bytes.end(), page.begin(), page.end());
  }
  return segments;
}

// Nothing while a hart is at work in the boot firmware, which cannot resume itself.
std::optional<MemoryImage> save_run(const Iss& iss, const MemoryImage& origin) {
  decltype(Records::saved_harts) harts;
  for (unsigned hart = 0; hart < soc::Cores; ++hart) {
    const std::optional<SavedHart> saved = save_hart(iss, hart);
    if (!saved) return std::nullopt;
    harts[hart] = *saved;
  }
  MemoryImage image = origin;
  image.segments = used_memory(iss.dram());
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&harts);
  image.segments.push_back(
      {RecordsAddress + offsetof(Records, saved_harts), {bytes, bytes + sizeof harts}});
  return image;
}

}  // namespace

std::optional<MemoryImage> fast_forward(const MemoryImage& image, std::uint64_t begin,
                                        std::uint64_t end) {
  constexpr unsigned ReturnAddress = 1;
  Iss iss(image, {.turn_cycles = TurnCycles});
  std::optional<MemoryImage::Region> region;
  std::optional<MemoryImage> saved;
  iss.watch(begin, [&](unsigned hart) {
    if (region) return;
    region = {begin, end, iss.state_word(hart, ReturnAddress)};
    saved = save_run(iss, image);
  });
  for (bool runs = true; runs && !saved;) {
    runs = iss.run(iss.cycles() + TurnCycles) == Iss::Stop::CycleLimit;
    if (runs && region && !saved) saved = save_run(iss, image);
  }
  if (saved) saved->region = region;
  return saved;
}

}  // namespace harness
