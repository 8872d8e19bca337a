#include "sim/mswat_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace sim {
namespace {

// The hub's counters have 32 bits, and dismissals can raise thresholds and interval 64 times.
constexpr std::uint32_t MostCycles = 1U << 24;
constexpr std::uint32_t MostCheckpointCycles = (1U << 25) / soc::CheckpointSlots;
constexpr std::uint32_t UsualHighOsInstructions = 50'000;
constexpr std::uint32_t UsualLoopCycles = 600'000;
constexpr std::uint32_t UsualCheckpointCycles = 100'000;
constexpr std::uint32_t LeastThreshold = 20'000;
constexpr std::uint64_t KernelCyclesPerInstruction = 4;  // A slow kernel, to size the horizon by.
constexpr std::uint64_t NoPc = UINT64_MAX;

std::uint32_t in_range(std::string_view name, std::uint32_t value, std::uint32_t least,
                       std::uint32_t most) {
  if (value < least || value > most) {
    throw std::invalid_argument(fmt::format(
        "the mSWAT setting {} is {}: choose a value from {} to {}", name, value, least, most));
  }
  return value;
}

std::uint32_t detector_mask(const MswatSettings& settings) {
  constexpr std::uint32_t Heuristic = 1U << soc::SymptomHighOs | 1U << soc::SymptomLoop;
  return (settings.heuristic_detectors ? Heuristic : 0) |
         (settings.exact_detectors ? ~Heuristic : 0);
}

std::uint32_t threshold_above(std::string_view name, std::uint32_t peak, std::uint32_t given) {
  if (given == 0) {
    return static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(2 * std::uint64_t{peak}, LeastThreshold, MostCycles));
  }
  if (given < peak) {
    throw std::invalid_argument(fmt::format(
        "the program reaches {} with no fault planted, but {} is {}: raise it, or leave it out",
        peak, name, given));
  }
  return given;
}

}  // namespace

std::uint32_t MswatSettings::high_os_limit() const {
  return high_os_instructions != 0 ? high_os_instructions : UsualHighOsInstructions;
}

std::uint32_t MswatSettings::loop_limit() const {
  return loop_cycles != 0 ? loop_cycles : UsualLoopCycles;
}

std::uint32_t MswatSettings::checkpoint_interval() const {
  if (checkpoint_cycles != 0) return checkpoint_cycles;
  const std::uint64_t outlasting = slowest_detector_cycles() / (soc::CheckpointSlots - 2);
  return static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(outlasting, UsualCheckpointCycles, MostCheckpointCycles));
}

std::uint64_t MswatSettings::horizon_cycles() const {
  return std::uint64_t{checkpoint_interval()} * (soc::CheckpointSlots - 1);
}

std::uint64_t MswatSettings::slowest_detector_cycles() const {
  if (!heuristic_detectors) return silence_cycles;
  return std::max<std::uint64_t>(
      {silence_cycles, loop_limit(), high_os_limit() * KernelCyclesPerInstruction});
}

MswatSettings watching(const MemoryImage& image, MswatSettings settings) {
  settings.fatal_signal_pc = image.fatal_signal_pc;
  settings.panic_pc = image.panic_pc;
  if (!image.panic_pc) {
    settings.exact_detectors = false;
    settings.heuristic_detectors = false;
  }
  return settings;
}

MswatSettings profiled(const MswatStatus& fault_free, MswatSettings settings) {
  if (fault_free.loop_peak > MostCycles) {
    throw std::invalid_argument(fmt::format(
        "with no fault planted, one branch keeps its share for {} cycles, and the hang detector "
        "counts to {}: lower loop-share",
        fault_free.loop_peak, MostCycles));
  }
  settings.heuristic_detectors = true;
  settings.high_os_instructions = threshold_above("high-os-instructions", fault_free.high_os_peak,
                                                  settings.high_os_instructions);
  settings.loop_cycles = threshold_above("loop-cycles", fault_free.loop_peak, settings.loop_cycles);
  settings.checkpoint_cycles = settings.checkpoint_interval();
  return settings;
}

std::array<std::uint32_t, soc::SettingWords> setting_words(const MswatSettings& settings) {
  std::array<std::uint32_t, soc::SettingWords> words{};
  const auto set_pc = [&words](unsigned low, unsigned high, std::optional<std::uint64_t> pc) {
    words.at(low) = static_cast<std::uint32_t>(pc.value_or(NoPc));
    words.at(high) = static_cast<std::uint32_t>(pc.value_or(NoPc) >> 32);
  };
  words[soc::SettingEnabled] = settings.enabled ? 1 : 0;
  words[soc::SettingDetectors] = detector_mask(settings);
  set_pc(soc::SettingFatalPcLow, soc::SettingFatalPcHigh, settings.fatal_signal_pc);
  set_pc(soc::SettingPanicPcLow, soc::SettingPanicPcHigh, settings.panic_pc);
  words[soc::SettingHighOsInstructions] =
      in_range("high-os-instructions", settings.high_os_limit(), 100, MostCycles);
  words[soc::SettingLoopCycles] = in_range("loop-cycles", settings.loop_limit(), 100, MostCycles);
  words[soc::SettingLoopShare] = in_range("loop-share", settings.loop_share, 1, 4096);
  words[soc::SettingSilenceCycles] =
      in_range("silence-cycles", settings.silence_cycles, 5'000, 1'000'000);
  words[soc::SettingCheckpointCycles] =
      in_range("checkpoint-cycles", settings.checkpoint_interval(), 1'000, MostCheckpointCycles);
  words[soc::SettingFifoWords] =
      in_range("fifo-words", settings.fifo_words, 1, soc::TraceFifoWords);
  words[soc::SettingLogBytes] =
      in_range("log-bytes", settings.log_bytes, 1024, soc::TraceLogBytes / soc::Cores / 2);
  words[soc::SettingFirstIterationCycles] =
      in_range("first-iteration-cycles", settings.first_iteration_cycles, 500, MostCycles);
  words[soc::SettingLongestIterationCycles] =
      in_range("longest-iteration-cycles", settings.longest_iteration_cycles,
               settings.first_iteration_cycles, MostCycles);
  words[soc::SettingTraceCycles] = in_range("trace-cycles", settings.trace_cycles, 1, 1U << 30);
  words[soc::SettingRomRoutine] = settings.rom_routine ? 1 : 0;
  words[soc::SettingForceAt] =
      settings.force_at ? in_range("force-at", *settings.force_at, 1, UINT32_MAX) : 0;
  return words;
}

}  // namespace sim
