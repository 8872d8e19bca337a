// The hub's registers, as the diagnosis firmware uses them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "generated/soc.h"

namespace mswat {

struct alignas(std::uint64_t) Vote {
  std::uint8_t job;
  bool rollback;
  std::uint8_t slot;
  std::uint8_t core;
  std::uint32_t cycles;
  std::uint8_t verdict;
  std::uint8_t route;
  std::uint8_t symptom;

  // The notes: all that the firmware remembers from one job to the next. Since they travel in the
  // vote, a core that was slow, or was reset in mid-thought, still shares the others' view.
  bool recurred;                // The last screening met a symptom.
  std::uint32_t traced_cycles;  // From the present checkpoint.
  bool tracing_over;            // No iteration follows the present one.
  bool in_routine;              // The traces at hand are of the ROM routine.
  bool routine_passed;
  bool deadlock_is_real;
  std::uint32_t silent_core;  // Plus one, so that zero is none.
};

using VoteWords = std::array<std::uint64_t, soc::VoteWords>;
static_assert(std::has_unique_object_representations_v<Vote>, "padding would make votes differ");
static_assert(offsetof(Vote, job) == soc::VoteJob &&
              offsetof(Vote, rollback) == soc::VoteRollback &&
              offsetof(Vote, slot) == soc::VoteSlot && offsetof(Vote, core) == soc::VoteCore &&
              offsetof(Vote, cycles) == soc::VoteCycles &&
              offsetof(Vote, verdict) == soc::VoteVerdict &&
              offsetof(Vote, route) == soc::VoteRoute &&
              offsetof(Vote, symptom) == soc::VoteSymptom &&
              offsetof(Vote, recurred) == soc::VoteNotes);

inline volatile std::uint64_t& hub_register(unsigned block, unsigned index) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the hub is at a fixed address.
  return reinterpret_cast<volatile std::uint64_t*>(std::uintptr_t{soc::HubBase} + block)[index];
}

inline std::uint32_t read_count(unsigned block, unsigned index) {
  return static_cast<std::uint32_t>(hub_register(block, index));
}

inline std::uint32_t setting(unsigned which) { return read_count(soc::HubSettings, which); }
inline std::uint32_t outcome(unsigned which) { return read_count(soc::HubOutcome, which); }
inline std::uint32_t age_of(unsigned slot) { return read_count(soc::HubSlotAges, slot); }
inline std::uint32_t report_of(unsigned core) { return read_count(soc::HubReports, core); }
inline std::uint64_t signature_of(unsigned core) { return hub_register(soc::HubSignatures, core); }

inline Vote agreed_vote() {
  VoteWords words{};
  for (unsigned word = 0; word < soc::VoteWords; ++word) {
    words[word] = hub_register(soc::HubAgreed, word);
  }
  return std::bit_cast<Vote>(words);
}

inline void cast(const Vote& vote) {
  const auto words = std::bit_cast<VoteWords>(vote);
  for (unsigned word = 0; word < soc::VoteWords; ++word) {
    hub_register(soc::HubVote, word) = words[word];
  }
}

}  // namespace mswat
