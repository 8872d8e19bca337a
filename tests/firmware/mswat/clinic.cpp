#include "tests/firmware/mswat/clinic.h"

#include <span>
#include <stdexcept>

#include "sim/guest/program.h"

namespace tests {
namespace {

constexpr std::uint64_t MostCycles = 5'000'000;

std::span<const std::uint8_t> bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::span<const std::uint8_t> rom() {
  static const std::string file = sim::read_host_file(BUILD_DIR "/firmware/mswat.bin");
  return bytes_of(file);
}

}  // namespace

sim::MswatSettings quick_settings() {
  sim::MswatSettings settings;
  settings.checkpoint_cycles = 10'000;
  settings.trace_cycles = 6'000;
  return settings;
}

sim::MemoryImage patient_image(const std::string& behaviour) {
  sim::Program program;
  program.name = "patient";
  program.executable = sim::read_host_file(BUILD_DIR "/programs/test_patient.elf");
  program.arguments = {behaviour};
  return sim::load_program(program,
                           bytes_of(sim::read_host_file(BUILD_DIR "/firmware/kernel.elf")));
}

Clinic::Clinic(const sim::MemoryImage& image, const sim::MswatSettings& settings, bool lockstep)
    : machine_(image, {.lockstep = lockstep, .rom = rom(), .mswat = settings}),
      diverged_(machine_.uncore_state().at("g_hub.hub.firmware_port.diverged_q")) {}

void Clinic::run_into_main(std::uint64_t further_cycles) {
  while (result().standard_output.empty()) {
    const auto stop = machine_.run(machine_.cycles() + 1000);
    if (stop != sim::Machine::Stop::CycleLimit || machine_.cycles() > MostCycles) {
      throw std::runtime_error(machine_.describe(stop));
    }
  }
  machine_.run(machine_.cycles() + further_cycles);
}

sim::StateBit Clinic::locate(const StuckBit& fault) const {
  const sim::StateTable& state = machine_.tile_state(fault.core);
  const auto variable = static_cast<unsigned>(&state.at(fault.variable) - state.variables().data());
  return {.core = fault.core, .variable = variable, .entry = fault.entry, .bit = fault.bit};
}

void Clinic::plant(const StuckBit& fault) { planted_.push_back({locate(fault), fault.value}); }

void Clinic::flip_register(unsigned core, unsigned logical, unsigned bit) {
  const auto physical = machine_.tile_state(core).at("core.rename.int_rat_q").read(logical);
  const sim::StateBit target = locate({.core = core,
                                       .variable = "core.regfile.int_q",
                                       .entry = static_cast<unsigned>(physical),
                                       .bit = bit});
  machine_.poke(target, !machine_.peek(target));
}

bool Clinic::step() {
  for (const Planted& fault : planted_) machine_.poke(fault.bit, fault.value);
  const auto stop = machine_.step();
  saw_divergence_ |= status().diagnosing() && diverged_.read() != 0;
  if (stop == sim::Machine::Stop::Exited || stop == sim::Machine::Stop::Stopped) return false;
  if (stop || machine_.cycles() > MostCycles) {
    throw std::runtime_error(machine_.describe(stop.value_or(sim::Machine::Stop::CycleLimit)));
  }
  return true;
}

void Clinic::run_until(sim::Phase phase) {
  while (status().phase != phase) {
    if (!step()) throw std::runtime_error("the machine stopped before that phase");
  }
}

sim::Diagnosis Clinic::diagnose() {
  while ((status().diagnoses.empty() || status().diagnosing()) && step()) {
  }
  if (status().diagnoses.empty()) throw std::runtime_error("the program ended with no alarm");
  return status().diagnoses.front();
}

sim::GuestResult Clinic::finish() {
  while (step()) {
  }
  return result();
}

sim::GuestResult Clinic::result() const {
  return sim::read_guest_result([this](std::uint64_t address, std::span<std::uint8_t> bytes) {
    machine_.read_memory(address, bytes);
  });
}

std::uint32_t main_cycle() {
  static const std::uint32_t cycle = [] {
    sim::MswatSettings without_pauses;
    without_pauses.enabled = false;
    Clinic clinic("divide", without_pauses);
    clinic.run_into_main(0);
    return static_cast<std::uint32_t>(clinic.machine().cycles());
  }();
  return cycle;
}

}  // namespace tests
