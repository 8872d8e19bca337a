#include "harness/experiment/golden_trail.h"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <stdexcept>

#include "harness/faults/injector.h"

namespace harness {
namespace {

constexpr std::uint64_t MostIntervals = 128;
constexpr std::uint64_t ShortestInterval = 1024;

// Snapshots share most of their pages, so only the allocator knows what they hold together.
std::size_t heap_bytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

bool is_watched(const Fault& fault) { return is_permanent(fault.kind) && !fault.site.tap; }

}  // namespace

GoldenTrail::GoldenTrail(const GoldenRun& golden, std::span<const Fault> planned,
                         std::size_t memory_bytes)
    : interval_cycles_(std::max(ShortestInterval, golden.cycles / MostIntervals + 1)) {
  sim::Machine machine(golden.image, golden.options);
  std::vector<sim::StateBit> bits;
  for (const Fault& fault : planned) {
    if (is_watched(fault)) bits.push_back(target_of(fault));
  }
  watch_ = BitWatch(machine, bits);

  const std::size_t heap_limit = heap_bytes() + memory_bytes;
  std::size_t stride = 1;
  LastRetirements last_retirements;
  std::optional<sim::Machine::Stop> stop;
  while (!stop && machine.cycles() < golden.cycles) {
    if (machine.cycles() % interval_cycles_ == 0) {
      if (intervals_ % stride == 0) marks_[intervals_] = {machine.snapshot(), last_retirements};
      while (marks_.size() > 1 && heap_bytes() > heap_limit) {
        stride *= 2;
        std::erase_if(marks_, [&](const auto& mark) { return mark.first % stride != 0; });
      }
      ++intervals_;
      watch_.start_interval();
    }
    watch_.sample();
    stop = machine.step();
    last_retirements.update(machine.progress(), machine.cycles());
  }
  if (stop != sim::Machine::Stop::Exited || machine.cycles() != golden.cycles ||
      !machine.mswat_status().diagnoses.empty()) {
    throw std::runtime_error(fmt::format(
        "the golden run of {} cycles did not repeat under lockstep, which is a defect in mswat: {}",
        golden.cycles, machine.describe(stop.value_or(sim::Machine::Stop::CycleLimit))));
  }
}

std::optional<std::size_t> GoldenTrail::next_disturbed(std::span<const Fault> faults,
                                                       std::size_t from) const {
  for (std::size_t interval = from; interval < intervals_; ++interval) {
    if (std::ranges::any_of(faults,
                            [&](const Fault& fault) { return disturbs(fault, interval); })) {
      return interval;
    }
  }
  return std::nullopt;
}

bool GoldenTrail::disturbs(const Fault& fault, std::size_t interval) const {
  const std::size_t first = fault.cycle / interval_cycles_;
  if (!is_permanent(fault.kind)) return interval == first;
  return interval >= first &&
         (!is_watched(fault) ||
          watch_.took_value(target_of(fault), fault.kind == FaultKind::Stuck0, interval));
}

}  // namespace harness
