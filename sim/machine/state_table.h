// Every register and RAM of a Verilated model, by name. Fault sites, snapshots, state comparison
// and waveforms are all built on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

class VerilatedContext;

namespace sim {

// Where one register or RAM lives in one instance of a model.
struct StateVariable {
  std::string name;  // Its path below the top module, such as "core.regfile.int_q".
  unsigned width;    // Bits in an entry.
  unsigned depth;    // Entries; 1 for a register.
  unsigned stride;   // Bytes from one entry to the next. Entries are little-endian.
  std::uint8_t* data;

  [[nodiscard]] std::span<std::uint8_t> bytes() const {
    return {data, std::size_t{stride} * depth};
  }
  [[nodiscard]] std::uint8_t* entry(unsigned index) const {
    return data + std::size_t{stride} * index;
  }
  // Up to 64 bits of an entry, from `low_bit` on.
  [[nodiscard]] std::uint64_t read(unsigned index = 0, unsigned low_bit = 0,
                                   unsigned bits = 64) const;
};

class StateTable {
 public:
  StateTable() = default;
  // Lists the model that was constructed in `context` under the name `instance`.
  StateTable(VerilatedContext& context, std::string_view instance);

  // Sorted by name, so every instance of a model has the same order.
  [[nodiscard]] std::span<const StateVariable> variables() const { return variables_; }
  [[nodiscard]] const StateVariable* find(std::string_view name) const;
  // Throws std::out_of_range if there is no such variable.
  [[nodiscard]] const StateVariable& at(std::string_view name) const;

 private:
  std::vector<StateVariable> variables_;
};

}  // namespace sim
