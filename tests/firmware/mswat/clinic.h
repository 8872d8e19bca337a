// Runs patient.cpp on the RTL with the mSWAT firmware, and plants faults in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/guest/result.h"
#include "sim/machine/machine.h"

namespace tests {

// A bit of a tile's state that holds `value` for good.
struct StuckBit {
  unsigned core = 0;
  std::string variable;
  unsigned entry = 0;
  unsigned bit = 0;
  bool value = true;
};

// Short intervals, so that a rollback stays within the part of the program under test.
sim::MswatSettings quick_settings();
sim::MemoryImage patient_image(const std::string& behaviour);

class Clinic {
 public:
  explicit Clinic(const sim::MemoryImage& image, const sim::MswatSettings& settings,
                  bool lockstep = false);
  explicit Clinic(const std::string& behaviour,
                  const sim::MswatSettings& settings = quick_settings(), bool lockstep = false)
      : Clinic(patient_image(behaviour), settings, lockstep) {}

  void run_into_main(std::uint64_t further_cycles);
  void plant(const StuckBit& fault);
  void heal_all() { planted_.clear(); }
  void run_until(sim::Phase phase);
  // Flips a bit of the physical register that holds x`logical` on `core`.
  void flip_register(unsigned core, unsigned logical, unsigned bit);
  // Runs until the first alarm has its verdict. Throws if the machine stops with no alarm.
  sim::Diagnosis diagnose();
  // Runs until the machine stops.
  sim::GuestResult finish();

  [[nodiscard]] const sim::MswatStatus& status() const { return machine_.mswat_status(); }
  [[nodiscard]] sim::Machine& machine() { return machine_; }
  // Whether the hub has ever told the firmware so.
  [[nodiscard]] bool saw_divergence() const { return saw_divergence_; }

 private:
  struct Planted {
    sim::StateBit bit;
    bool value;
  };
  [[nodiscard]] sim::StateBit locate(const StuckBit& fault) const;
  [[nodiscard]] sim::GuestResult result() const;
  bool step();

  sim::Machine machine_;
  std::vector<Planted> planted_;
  const sim::StateVariable& diverged_;
  bool saw_divergence_ = false;
};

// The cycle at which `main` has begun, give or take a thousand.
std::uint32_t main_cycle();

}  // namespace tests
