#include "harness/experiment/iss_finish.h"

#include "harness/experiment/golden_run.h"
#include "sim/iss/iss.h"

namespace harness {
namespace {

constexpr std::uint64_t ClintCompare = soc::ClintBase + 0x4000;
constexpr std::uint64_t ClintTime = soc::ClintBase + 0xbff8;

void load(sim::Iss& iss, const sim::CheckpointedState& state) {
  iss.edit_dram().restore(state.memory);
  iss.write_device(ClintTime, 8, state.time);
  for (unsigned id = 0; const auto& hart : state.harts) {
    for (unsigned index = 0; index < hart.words.size(); ++index) {
      iss.set_state_word(id, index, hart.words[index]);
    }
    iss.write_device(soc::ClintBase + 4 * id, 4, hart.software_interrupt ? 1 : 0);
    iss.write_device(ClintCompare + 8 * id++, 8, hart.timer_compare);
  }
}

}  // namespace

IssFinish finish_on_iss(const sim::CheckpointedState& state, std::uint64_t cycles) {
  sim::Iss iss(sim::MemoryImage{});
  load(iss, state);
  const sim::Iss::Stop stop = iss.run(cycles);
  if (stop == sim::Iss::Stop::Asleep) return {std::nullopt, sim::Symptom::Deadlock};
  if (stop == sim::Iss::Stop::Trapping) return {std::nullopt, sim::Symptom::Stall};
  if (stop != sim::Iss::Stop::Exited) return {};

  sim::GuestResult result = guest_result(iss);
  result.exit_status = static_cast<int>(iss.exit_status());
  std::optional<sim::Symptom> symptom;
  if (result.ending == sim::GuestResult::Ending::Signalled) symptom = sim::Symptom::FatalTrap;
  if (result.ending == sim::GuestResult::Ending::Panicked) symptom = sim::Symptom::Panic;
  return {result, symptom};
}

}  // namespace harness
