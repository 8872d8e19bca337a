#include "harness/report/paper.h"

#include <array>
#include <utility>

namespace harness {
namespace {

constexpr std::uint64_t K = 1000;
constexpr std::uint64_t M = K * K;
constexpr std::uint64_t KB = 1024;

// Okabe and Ito's colours, which the colour-blind can tell apart.
constexpr auto Grey = "#c8c8c8";
constexpr auto Blue = "#0072b2";
constexpr auto Sky = "#56b4e9";
constexpr auto Green = "#009e73";
constexpr auto Yellow = "#f0e442";
constexpr auto Orange = "#e69f00";
constexpr auto Purple = "#cc79a7";
constexpr auto Red = "#d55e00";
constexpr std::array Ramp{"#deebf7", "#b3d3e8", "#79b5d9", "#3f8fc5", "#13599f", Red};

Predicate detected_in_time() { return below(&Row::detection_latency, 10 * M); }
Predicate diagnosed_in_time() { return below(&Row::diagnosis_cycles, 10 * M); }
Predicate small_log(Field log) { return below(log, 200 * KB); }

struct Stack {
  Figure::Segment segment;
  Predicate test;
};

// `limits` rise. The last stack holds all that is not below any.
std::vector<Stack> bins(Field field,
                        const std::vector<std::pair<std::string, std::uint64_t>>& limits) {
  std::vector<Stack> stacks;
  Predicate rest = any_row();
  for (const auto& [name, limit] : limits) {
    stacks.push_back({{"< " + name, Ramp.at(stacks.size())}, rest && below(field, limit)});
    rest = !below(field, limit);
  }
  stacks.push_back({{limits.back().first + " or more", Ramp.back()}, rest});
  return stacks;
}

struct Design {
  Figure figure;
  Predicate among;
  Predicate headline;
  std::vector<Stack> stacks;
  bool by_workload = false;
};

Figure draw(const Design& design, const Sample& sample) {
  Figure figure = design.figure;
  for (const Stack& stack : design.stacks) figure.segments.push_back(stack.segment);
  const auto add_bar = [&](std::string_view name, const Sample& part, Weighting weighting) {
    Figure::Bar bar{std::string(name), part.rate(design.headline, design.among, weighting), {}};
    for (const Stack& stack : design.stacks) {
      bar.segments.push_back(part.rate(stack.test, design.among, weighting));
    }
    figure.bars.push_back(std::move(bar));
  };
  if (design.by_workload) {
    for (const auto& [name, part] : sample.by_workload()) add_bar(name, part, Weighting::Equal);
  } else {
    for (const auto& [structure, part] : sample.by_structure()) {
      add_bar(name_of(structure), part, Weighting::Equal);
    }
  }
  add_bar("all", sample, Weighting::Equal);
  add_bar("by bits", sample, Weighting::Bits);
  return figure;
}

Design outcomes(const std::string& title) {
  return {
      .figure = {title, "Injected faults", "the SDC rate"},
      .among = any_row(),
      .headline = is(Outcome::Sdc),
      .stacks = {{{"masked", Grey}, is(Outcome::Masked)},
                 {{"detected on the faulty core", Blue}, is(Outcome::Detected) && !on_good_core()},
                 {{"detected on a good core", Sky}, is(Outcome::Detected) && on_good_core()},
                 {{"due", Purple}, is(Outcome::Due)},
                 {{"self-detected", Green}, is(Outcome::SelfDetected)},
                 {{"timeout", Yellow}, is(Outcome::Timeout)},
                 {{"sdc-acceptable", Orange}, is(Outcome::SdcAcceptable)},
                 {{"sdc", Red}, is(Outcome::Sdc)}}};
}

Design log_size(const std::string& title, Field log) {
  return {.figure = {title, "Correctly diagnosed faults", "the share under 200 KB"},
          .among = is(Score::Correct),
          .headline = small_log(log),
          .stacks = bins(log, {{"1 KB", KB},
                               {"10 KB", 10 * KB},
                               {"50 KB", 50 * KB},
                               {"200 KB", 200 * KB},
                               {"1 MB", KB * KB}}),
          .by_workload = true};
}

std::vector<Design> stuck_at_designs() {
  const Predicate correct = is(Score::Correct);
  return {
      outcomes("Figure 5. Outcomes of stuck-at faults"),
      {.figure = {"Figure 6. Detection latency, in instructions", "Faults with a symptom",
                  "the share detected within 10M instructions"},
       .among = has_symptom(),
       .headline = detected_in_time(),
       .stacks = bins(&Row::detection_latency,
                      {{"1K", K}, {"10K", 10 * K}, {"100K", 100 * K}, {"1M", M}, {"10M", 10 * M}})},
      {.figure = {"Figure 7. Diagnosability", "Faults with a symptom",
                  "the share diagnosed correctly"},
       .among = has_symptom(),
       .headline = correct,
       .stacks = {{{"correct", Blue}, correct && !by_rom_routine()},
                  {{"correct by the ROM routine", Sky}, correct && by_rom_routine()},
                  {{"taken for transient", Yellow}, is(Verdict::Transient)},
                  {{"undiagnosed or software bug", Orange},
                   is(Score::Missed) && !is(Verdict::Transient)},
                  {{"wrong core", Red}, is(Score::WrongCore)}}},
      {.figure = {"Figure 8. Diagnosis latency, in cycles", "Correctly diagnosed faults",
                  "the share diagnosed within 10M cycles"},
       .among = correct,
       .headline = diagnosed_in_time(),
       .stacks =
           bins(&Row::diagnosis_cycles,
                {{"100K", 100 * K}, {"1M", M}, {"10M", 10 * M}, {"100M", 100 * M}, {"1B", K * M}})},
      log_size("Figure 9a. Size of the loadLog", &Row::load_log_bytes),
      log_size("Figure 9b. Size of the compareLog", &Row::compare_log_bytes)};
}

}  // namespace

std::vector<PaperTotal> paper_totals(const Sample& all) {
  std::vector<PaperTotal> totals;
  FaultClass faults = FaultClass::StuckAt;
  const auto add = [&](const char* measure, double percent, const Predicate& hit,
                       const Predicate& among) {
    const Sample sample = all.of(faults);
    if (sample.count(among) == 0) return;
    totals.push_back({faults, measure, percent, sample.rate(hit, among),
                      sample.rate(hit, among, Weighting::Bits)});
  };
  const Predicate correct = is(Score::Correct);
  const Predicate screened = has_symptom() && !is(Verdict::Transient);
  add("SDC, of all", 0.2, is(Outcome::Sdc), any_row());
  add("Symptom on a good core, of the detected", 4.5, on_good_core(), is(Outcome::Detected));
  add("Symptom within 10M instructions, of those with one", 99, detected_in_time(), has_symptom());
  add("Not taken for transient, of those with a symptom", 99.1, screened, has_symptom());
  add("Diagnosed correctly, of those not taken for transient", 95.9, correct, screened);
  add("The same without the ROM routine", 95.9, correct && !by_rom_routine(), screened);
  add("Diagnosed correctly, of those detected on a good core", 100, correct, on_good_core());
  add("Within 1M cycles, of the diagnosed", 80, below(&Row::diagnosis_cycles, M), correct);
  add("Within 10M cycles, of the diagnosed", 98, diagnosed_in_time(), correct);
  add("Within 1 iteration, of the diagnosed", 93, below(&Row::iterations, 2), correct);
  add("Within 10 iterations, of the diagnosed", 98.5, below(&Row::iterations, 11), correct);
  add("Both logs under 200 KB, of the diagnosed", 96,
      small_log(&Row::load_log_bytes) && small_log(&Row::compare_log_bytes), correct);

  faults = FaultClass::Flip;
  add("SDC, of all", 0.5, is(Outcome::Sdc), any_row());
  add("Masked, of all", 91, is(Outcome::Masked), any_row());
  add("Masked architecturally, of all", 85, is(Outcome::Masked) && !is(Masking::ByProgram),
      any_row());
  add("Masked by the program, of all", 6, is(Masking::ByProgram), any_row());
  add("Symptom within 10M instructions, of those with one", 73, detected_in_time(), has_symptom());
  return totals;
}

std::vector<Figure> paper_figures(const Sample& all) {
  std::vector<Figure> figures;
  const auto add = [&](const Design& design, const Sample& sample) {
    if (sample.count(design.among) > 0) figures.push_back(draw(design, sample));
  };
  const Sample stuck_ats = all.of(FaultClass::StuckAt);
  for (const Design& design : stuck_at_designs()) add(design, stuck_ats);
  add(outcomes("Outcomes of flips, in the manner of Figure 5"), all.of(FaultClass::Flip));
  return figures;
}

}  // namespace harness
