#include "sim/iss/iss.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "sim/iss/processor.h"

namespace sim {

struct Iss::System {
  iss::Board board;
  std::uint64_t turn_cycles;
  std::vector<iss::Processor> processors{};
  std::uint64_t next_turn = 0;
  std::uint64_t cycle = 0;  // Past `next_turn` if a run ended while all harts slept.
};

Iss::Iss(const MemoryImage& image, const IssOptions& options)
    : system_(new System{{Dram(image), iss::Devices(options.harts), {}, image.tohost},
                         options.turn_cycles}) {
  if (options.harts == 0 || options.turn_cycles == 0) {
    throw std::invalid_argument("the ISS needs at least one hart and one cycle in each turn");
  }
  system_->processors.reserve(options.harts);
  for (unsigned id = 0; id < options.harts; ++id)
    system_->processors.emplace_back(system_->board, id);
}

Iss::~Iss() = default;

Iss::Stop Iss::run(std::uint64_t cycle_limit) {
  auto& [board, turn_cycles, processors, next_turn, cycle] = *system_;
  constexpr unsigned MostFruitlessTurns = 1000;
  unsigned fruitless_turns = 0;
  while (!board.devices.exit_status()) {
    if (fruitless_turns == MostFruitlessTurns) return Stop::Trapping;
    std::uint64_t active = iss::Never;
    for (const auto& processor : processors)
      active = std::min(active, processor.next_active_cycle());
    if (active == iss::Never) return Stop::Asleep;
    // Where a run is interrupted must not change it, so turns ignore the limit.
    if (std::max(active, cycle) >= cycle_limit) {
      cycle = std::max(cycle, cycle_limit);
      return Stop::CycleLimit;
    }
    const std::uint64_t start = std::max(next_turn, active);
    next_turn = cycle = start + turn_cycles;
    const std::uint64_t retired = instructions();
    for (auto& processor : processors) processor.run_turn(start, next_turn);
    fruitless_turns = instructions() == retired ? fruitless_turns + 1 : 0;
  }
  return Stop::Exited;
}

std::uint64_t Iss::exit_status() const { return system_->board.devices.exit_status().value_or(0); }

std::uint64_t Iss::cycles() const {
  const iss::Devices& devices = system_->board.devices;
  return devices.exit_status() ? devices.cycle() : system_->cycle;
}

std::uint64_t Iss::instructions() const {
  std::uint64_t total = 0;
  for (const auto& processor : system_->processors) total += processor.instructions();
  return total;
}

const std::string& Iss::uart_output() const { return system_->board.devices.uart_output(); }

std::uint64_t Iss::state_word(unsigned hart, unsigned index) const {
  return system_->processors.at(hart).hart().state_word(index);
}

void Iss::set_state_word(unsigned hart, unsigned index, std::uint64_t value) {
  iss::Processor& processor = system_->processors.at(hart);
  processor.hart().set_state_word(index, value);
  processor.fence_translations();
}

std::uint64_t Iss::read_device(std::uint64_t address, unsigned size) const {
  return system_->board.devices.read(address, size);
}

void Iss::watch(std::uint64_t pc, Arrival arrived) {
  system_->board.code.clear();
  system_->board.watched_pc = pc;
  system_->board.arrived = std::move(arrived);
}

void Iss::filter_stores(StoreFilter filter) {
  system_->board.store_filter = std::move(filter);
  for (auto& processor : system_->processors) processor.fence_translations();
}

void Iss::stall(unsigned hart, std::uint64_t stalled_cycles) {
  system_->processors.at(hart).stall_until(system_->cycle + stalled_cycles);
}

void Iss::write_device(std::uint64_t address, unsigned size, std::uint64_t value) {
  system_->board.devices.write(address, size, value);
}

const Dram& Iss::dram() const { return system_->board.dram; }

Dram& Iss::edit_dram() {
  system_->board.code.clear();
  for (auto& processor : system_->processors) processor.fence_translations();
  return system_->board.dram;
}

}  // namespace sim
