#include "harness/report/story.h"

#include <fmt/format.h>

#include <map>

#include "harness/names.h"

namespace harness {
namespace {

using Events = std::multimap<std::uint64_t, std::string>;  // By cycle.

std::string describe_fault(const Fault& fault) {
  const std::string text = fault.text();
  const std::string bit = text.substr(0, text.find(':'));
  if (!is_permanent(fault.kind)) return bit + " flips";
  return fmt::format("{} sticks at {}", bit, fault.kind == FaultKind::Stuck1 ? 1 : 0);
}

// A further line of an event, or nothing if neither executable knows the pc.
std::string source_of(std::uint64_t pc, const Sources& sources) {
  std::string place = sources.program.at(pc).text();
  if (const std::string kernel = sources.kernel.at(pc).text(); place.empty() && !kernel.empty()) {
    place = "the kernel: " + kernel;
  }
  return place.empty() ? "" : fmt::format("\n{:14}in {}", "", place);
}

std::string describe_arrival(const Spread& spread, const Sources& sources) {
  const auto& [cycle, mismatch, address, store] = spread.arrival.value();
  const std::string reader = mismatch.describe() + source_of(mismatch.pc, sources);
  if (!address) return "first effect on another core: " + reader;

  std::string variable = sources.program.variable_at(*address);
  if (variable.empty()) variable = sources.kernel.variable_at(*address);
  std::string text =
      fmt::format("first wrong value that another core reads: {}\n{:14}from address {:#x}{}",
                  reader, "", *address, variable.empty() ? "" : " (" + variable + ')');
  if (!store) return text + ", where a store should have gone and did not";
  const bool astray = spread.astray && store->cycle >= spread.astray->cycle;
  return text +
         fmt::format(", which core{} stored to in cycle {}, at pc {:#x}{}", store->core,
                     store->cycle, store->pc, astray ? ", off the right path" : "") +
         source_of(store->pc, sources);
}

void add_spread(Events& events, const Spread& spread, const Sources& sources) {
  if (const auto& astray = spread.astray) {
    events.emplace(astray->cycle, fmt::format("core{} leaves the right path, for pc {:#x}",
                                              astray->core, astray->pc) +
                                      source_of(astray->pc, sources));
  }
  if (spread.arrival) events.emplace(spread.arrival->cycle, describe_arrival(spread, sources));
}

void add_diagnosis(Events& events, const sim::Diagnosis& diagnosis) {
  events.emplace(
      diagnosis.symptom_cycle,
      fmt::format("symptom on core{}: {}", diagnosis.symptom_core, name(diagnosis.symptom)));
  for (const auto& [cycle, phase] : diagnosis.steps) {
    events.emplace(cycle, fmt::format("  {}", name(phase)));
  }
  if (diagnosis.verdict != sim::Verdict::None) {
    events.emplace(diagnosis.verdict_cycle, "verdict: " + describe_verdict(diagnosis));
  }
}

std::optional<std::string> describe_ending(const GoldenRun& golden, const Observation& seen,
                                           const OutputRules& rules) {
  if (seen.result) {
    const auto difference = first_difference(golden.result, *seen.result, rules);
    return "the program ends: " + difference.value_or("its output is the golden run's");
  }
  if (seen.ending == Observation::Ending::TimedOut) return "the run is given up";
  if (seen.mswat.stopped()) return "mSWAT stops the machine";
  return std::nullopt;
}

std::string conclusion(const Row& row) {
  std::string text = fmt::format("Outcome: {}", name_of(row.outcome));
  if (row.masking) text += fmt::format(" ({})", name_of(*row.masking));
  if (row.detection_latency) {
    text += fmt::format(", {} instructions after the corruption", *row.detection_latency);
  }
  text += ".\n";
  if (row.older_checkpoint == false) text += "No kept checkpoint was older than the corruption.\n";
  if (row.score) {
    constexpr std::array Scores{"is correct", "blames a core that has no permanent fault",
                                "misses the fault"};
    text +=
        fmt::format("The verdict {}, after {} cycles of diagnosis.\n",
                    Scores.at(static_cast<std::size_t>(*row.score)), row.diagnosis_cycles.value());
  }
  return text;
}

}  // namespace

std::string describe_verdict(const sim::Diagnosis& diagnosis) {
  if (diagnosis.verdict != sim::Verdict::Permanent) return std::string(name(diagnosis.verdict));
  return fmt::format("permanent fault in core{}, by {}", diagnosis.verdict_core,
                     name(diagnosis.route));
}

std::string tell_story(const GoldenRun& golden, std::span<const Fault> faults,
                       const Observation& seen, const Row& row, const OutputRules& rules,
                       const Spread& spread, const Sources& sources) {
  Events events;
  for (const Fault& fault : faults) {
    if (fault.cycle < seen.end_cycle) events.emplace(fault.cycle, describe_fault(fault));
  }
  if (seen.excited_cycle && !events.contains(*seen.excited_cycle)) {
    events.emplace(*seen.excited_cycle, "the fault first changes a value");
  }
  if (row.corruption_cycle) {
    events.emplace(*row.corruption_cycle,
                   "first architectural corruption: " + seen.corruption.value().description +
                       source_of(row.corruption_pc.value(), sources));
    add_spread(events, spread, sources);
  }
  for (const sim::Diagnosis& diagnosis : seen.mswat.diagnoses) add_diagnosis(events, diagnosis);
  if (const auto ending = describe_ending(golden, seen, rules)) {
    events.emplace(seen.end_cycle, *ending);
  }

  std::string text = fmt::format(
      "The golden run takes {} cycles, and the program runs from cycle {} to {}.\n\n{:>10}\n",
      golden.cycles, golden.first_user_cycle, golden.last_user_cycle, "cycle");
  for (const auto& [cycle, event] : events) text += fmt::format("{:>10}  {}\n", cycle, event);
  text += '\n';
  if (row.corruption_cycle && spread.followed && !spread.arrival) {
    text += fmt::format("No other core read a wrong value{}.\n",
                        seen.alarms.empty() ? "" : " before the alarm");
  }
  return text + conclusion(row);
}

}  // namespace harness
