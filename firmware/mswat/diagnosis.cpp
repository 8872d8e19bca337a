// The diagnosis algorithm of section 4 of the mSWAT paper. After each job the hub resets every core
// into `take_turn`, which works out the next job from the last vote and its results, and votes for
// it. Good cores see the same facts and so agree. What the faulty core votes does not matter.
#include <algorithm>

#include "firmware/mswat/evidence.h"
#include "firmware/mswat/hub.h"

namespace mswat {
namespace {

// Several times what a good core needs, however the others crowd the log port.
constexpr std::uint32_t RoutineCycles =
    25 * soc::Cores * (soc::RobEntries + soc::IntRegisters + soc::FpRegisters) +
    200 * (soc::DivideLatency + soc::L2MissLatency) + 4'000 * soc::L2HitLatency + 10'000;
constexpr std::uint32_t SlowestReplay = 32;  // In cycles for each cycle of tracing.

void order(Vote& vote, unsigned job, std::uint32_t cycles = 0) {
  vote.job = static_cast<std::uint8_t>(job);
  vote.cycles = cycles;
}

void rule(Vote& vote, unsigned job, unsigned verdict) {
  order(vote, job);
  vote.verdict = static_cast<std::uint8_t>(verdict);
}

// The rollback takes back whatever the run has put out since the oldest checkpoint.
void stop(Vote& vote, unsigned verdict) {
  rule(vote, soc::JobStop, verdict);
  vote.rollback = true;
  vote.slot = static_cast<std::uint8_t>(outcome(soc::OutcomeOldestSlot));
}

void convict(Vote& vote, Core core, unsigned route) {
  stop(vote, soc::VerdictPermanent);
  vote.core = static_cast<std::uint8_t>(core);
  if (vote.in_routine) {
    route = vote.silent_core == core + 1 ? soc::RouteSilence : soc::RouteRomRoutine;
  }
  vote.route = static_cast<std::uint8_t>(route);
}

// Cold caches and another interleaving can put the symptom off.
std::uint32_t screening_cycles(unsigned slot) {
  return age_of(slot) + age_of(slot) / 4 + 2 * setting(soc::SettingSilenceCycles);
}

void screen(Vote& vote, unsigned slot) {
  order(vote, soc::JobScreen, screening_cycles(slot));
  vote.rollback = true;
  vote.slot = static_cast<std::uint8_t>(slot);
}

// Each iteration is twice as long as all before it together.
void trace(Vote& vote) {
  order(vote, soc::JobTrace,
        std::clamp(2 * vote.traced_cycles, setting(soc::SettingFirstIterationCycles),
                   setting(soc::SettingLongestIterationCycles)));
}

void replay(Vote& vote) {
  order(vote, soc::JobFirstReplay,
        SlowestReplay * outcome(soc::OutcomeCycles) + 8 * setting(soc::SettingSilenceCycles));
}

void run_routine(Vote& vote) {
  order(vote, soc::JobRomRoutine, RoutineCycles);
  vote.in_routine = true;
}

// Silence alone proves nothing: the core must also fail the ROM routine, fresh from reset.
void challenge(Vote& vote, Core core) {
  vote.silent_core = core + 1;
  run_routine(vote);
}

// The symptom comes back from every checkpoint, and all cores compute alike.
void blame_software(Vote& vote) {
  if (vote.symptom == soc::SymptomStall || vote.silent_core != 0) {
    stop(vote, soc::VerdictUndiagnosed);  // No program can stop a good core.
  } else if (vote.symptom == soc::SymptomDeadlock) {
    order(vote, soc::JobScreen, screening_cycles(vote.slot));  // Let it finish its output.
    vote.deadlock_is_real = true;
  } else {
    const bool heuristic = vote.symptom == soc::SymptomHighOs || vote.symptom == soc::SymptomLoop ||
                           vote.symptom == soc::SymptomForced;
    rule(vote, soc::JobResume, heuristic ? soc::VerdictDismissed : soc::VerdictSoftwareBug);
  }
}

// Nothing from the present checkpoint has shown a faulty core.
void look_further(Vote& vote) {
  vote.routine_passed |= vote.in_routine;
  vote.in_routine = false;
  const unsigned oldest = outcome(soc::OutcomeOldestSlot);
  if (!vote.routine_passed && setting(soc::SettingRomRoutine) != 0) {
    run_routine(vote);
  } else if (!vote.recurred && vote.symptom != soc::SymptomForced) {
    rule(vote, soc::JobResume, soc::VerdictTransient);
  } else if (vote.recurred && vote.slot != oldest) {
    screen(vote, oldest);  // The newer checkpoint may hold what a transient left behind.
  } else {
    blame_software(vote);
  }
}

void after_no_conviction(Vote& vote) {
  if (vote.in_routine || vote.tracing_over) {
    look_further(vote);
  } else {
    trace(vote);
  }
}

void after_screening(Vote& vote) {
  if (vote.deadlock_is_real) {
    rule(vote, soc::JobStop, soc::VerdictSoftwareBug);
    return;
  }
  const unsigned symptom = first_silent_core() ? soc::SymptomStall : outcome(soc::OutcomeSymptom);
  vote.recurred = symptom != soc::SymptomNone;
  if (vote.recurred) {
    vote.symptom = static_cast<std::uint8_t>(symptom);
  }
  if (vote.recurred || vote.symptom == soc::SymptomForced) {
    vote.traced_cycles = 0;
    vote.rollback = true;
    trace(vote);
  } else {
    look_further(vote);
  }
}

void after_tracing(Vote& vote) {
  if (const auto silent = first_silent_core()) {
    challenge(vote, *silent);
    return;
  }
  vote.traced_cycles += outcome(soc::OutcomeCycles) + 1;
  vote.tracing_over = outcome(soc::OutcomeSymptom) != soc::SymptomNone ||
                      outcome(soc::OutcomeExit) != 0 ||
                      vote.traced_cycles >= setting(soc::SettingTraceCycles);
  replay(vote);
}

// With the routine switched off, it still serves to challenge a silent core, and for nothing else.
void after_routine(Vote& vote) {
  const bool judges_all = setting(soc::SettingRomRoutine) != 0;
  const auto odd = odd_one_out();
  if (odd && (judges_all || vote.silent_core == *odd + 1)) {
    convict(vote, *odd, soc::RouteRomRoutine);
  } else if (judges_all) {
    replay(vote);
  } else {
    look_further(vote);
  }
}

void after_first_replay(Vote& vote) {
  const Divergences found = first_replay_divergences();
  const auto silent = first_silent_core();
  if (found.count == 2 && found.common) {
    convict(vote, *found.common, soc::RouteTwoDivergences);
  } else if (found.count == 1) {
    order(vote, soc::JobSecondReplay, vote.cycles);
    vote.core = static_cast<std::uint8_t>(before(found.replayer));
  } else if (silent && !vote.in_routine) {
    challenge(vote, *silent);
  } else {
    after_no_conviction(vote);
  }
}

// Section 4.2.4: a core known to be good breaks the tie between the tracer and its first replayer.
void after_second_replay(Vote& vote) {
  const Core tracer = vote.core;
  const Core first_replayer = after(tracer);
  if (divergences_are_void() || first_silent_core()) {
    after_no_conviction(vote);
  } else {
    convict(vote, diverged(after(first_replayer)) ? tracer : first_replayer,
            soc::RouteSecondReplay);
  }
}

}  // namespace

extern "C" void take_turn() {
  Vote vote = agreed_vote();
  vote.rollback = false;
  switch (vote.job) {
    case soc::JobScreen:
      after_screening(vote);
      break;
    case soc::JobTrace:
      after_tracing(vote);
      break;
    case soc::JobRomRoutine:
      after_routine(vote);
      break;
    case soc::JobFirstReplay:
      after_first_replay(vote);
      break;
    case soc::JobSecondReplay:
      after_second_replay(vote);
      break;
    default:
      vote.symptom = static_cast<std::uint8_t>(outcome(soc::OutcomeSymptom));
      screen(vote, outcome(soc::OutcomeNewestSlot));
  }
  cast(vote);
}

}  // namespace mswat
