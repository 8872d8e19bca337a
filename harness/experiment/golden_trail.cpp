#include "harness/experiment/golden_trail.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "harness/faults/injector.h"

namespace harness {
namespace {

constexpr std::uint64_t MostIntervals = 256;
constexpr std::uint64_t LeastBlocks = 4;  // In an interval: its snapshot costs about one.

std::uint64_t interval_for(std::uint64_t cycles) {
  constexpr std::uint64_t Block = sim::LinkTape::BlockCycles;
  return std::max(LeastBlocks, cycles / MostIntervals / Block + 1) * Block;
}

bool is_watched(const Fault& fault) { return is_permanent(fault.kind) && !fault.site.tap; }

}  // namespace

GoldenTrail::GoldenTrail(const GoldenRun& golden, std::span<const Fault> planned)
    : interval_cycles_(interval_for(golden.cycles)) {
  tape_.file = std::make_shared<sim::SpillFile>();
  sim::Machine machine(golden.image, golden.options);
  machine.spill_to(tape_.file);
  machine.record_links(tape_);
  std::vector<sim::StateBit> bits;
  for (const Fault& fault : planned) {
    if (is_watched(fault)) bits.push_back(target_of(fault));
  }
  watch_ = BitWatch(machine, bits);

  LastRetirements last_retirements;
  std::optional<sim::Machine::Stop> stop;
  while (!stop && machine.cycles() < golden.cycles) {
    if (machine.cycles() % interval_cycles_ == 0) {
      marks_.push_back({machine.snapshot(), last_retirements});
      tape_.file->release_memory();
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
  for (std::size_t interval = from; interval < intervals(); ++interval) {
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
