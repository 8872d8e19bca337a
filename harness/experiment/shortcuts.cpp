#include "harness/experiment/shortcuts.h"

#include <algorithm>

namespace harness {
namespace {

using Drift = sim::LoneTile::Drift;

constexpr std::size_t LongestPause = 8;
constexpr std::size_t IntervalsInMemory = 16;

}  // namespace

Shortcuts::Shortcuts(const GoldenTrail& trail, std::span<const Fault> faults, sim::Machine& machine,
                     LastRetirements& last_retirements, Observation& seen)
    : trail_(trail),
      faults_(faults),
      machine_(machine),
      last_retirements_(last_retirements),
      seen_(seen),
      injector_(faults) {
  const unsigned core = faults.front().site.core;
  if (std::ranges::all_of(faults, [&](const Fault& fault) { return fault.site.core == core; })) {
    core_ = core;
    lone_.emplace(trail.tape(), core);
  }
}

bool Shortcuts::start() {
  trail_.tape().file->release_memory();
  const std::optional<Position> reached = travel({});
  if (reached) arrive(*reached);
  return reached.has_value();
}

bool Shortcuts::at_start_of(std::size_t interval) {
  if (interval >= trail_.intervals()) return true;
  if (interval % IntervalsInMemory == 0) trail_.tape().file->release_memory();
  const GoldenTrail::Mark& mark = trail_.start_of(interval);
  if (last_retirements_ != mark.last_retirements || !machine_.equals(mark.machine, core_)) {
    return true;
  }
  Position here{interval, std::nullopt};
  if (core_) here.tile = machine_.tile_unless_as_in(mark.machine, *core_);
  const std::optional<Position> reached = travel(here);
  if (reached && reached->interval != interval) arrive(*reached);
  return reached.has_value();
}

std::optional<Shortcuts::Position> Shortcuts::travel(Position position) {
  do {
    if (position.tile) continue;
    const auto next = trail_.next_disturbed(faults_, position.interval);
    if (!next) return std::nullopt;
    position.interval = *next;
  } while (cross_alone(position));
  return position;
}

bool Shortcuts::cross_alone(Position& position) {
  // The last interval needs the whole machine, whose memory holds the output.
  const std::size_t next = position.interval + 1;
  if (!core_ || position.interval < next_try_ || next == trail_.intervals()) return false;
  if (next % IntervalsInMemory == 0) trail_.tape().file->release_memory();
  const auto golden_tile = [&](std::size_t interval) -> const sim::Machine::TileState& {
    return sim::Machine::tile_in(trail_.start_of(interval).machine, *core_);
  };
  sim::LoneTile& lone = lone_.value();
  lone.restore(position.tile ? *position.tile : golden_tile(position.interval),
               position.interval * trail_.interval_cycles());

  std::optional<std::uint64_t> excited_cycle = seen_.excited_cycle;
  for (std::uint64_t left = trail_.interval_cycles(); left > 0; --left) {
    if (injector_.apply(lone) && !excited_cycle) excited_cycle = lone.cycles();
    ++seen_.lone_tile_cycles;
    // Only the first wrong value matters, and finding it takes the checker.
    const Drift drift = lone.step();
    if (drift == Drift::Link || (drift == Drift::Values && !seen_.corruption)) {
      next_try_ = position.interval + pause_;
      pause_ = std::min(2 * pause_, LongestPause);
      return false;
    }
  }
  pause_ = 1;
  seen_.excited_cycle = excited_cycle;
  position = {next, lone.equals(golden_tile(next)) ? std::nullopt : std::optional(lone.save())};
  return true;
}

void Shortcuts::arrive(const Position& position) {
  const GoldenTrail::Mark& mark = trail_.start_of(position.interval);
  machine_.restore(mark.machine);
  if (position.tile) machine_.restore_tile(core_.value(), *position.tile);
  last_retirements_ = mark.last_retirements;
}

}  // namespace harness
