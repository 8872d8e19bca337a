#include "sim/machine/state_table.h"

#include <fmt/format.h>
#include <verilated.h>
#include <verilated_syms.h>

#include <algorithm>
#include <stdexcept>

namespace sim {
namespace {

// Verilator 5.006 knows one packed dimension; later versions know several.
template <class Variable>
unsigned packed_bits(const Variable& variable) {
  if constexpr (requires { variable.entBits(); }) {
    return variable.entBits();
  } else {
    return variable.packed().elements();
  }
}

// Scopes are named INSTANCE.TOP.PATH.
std::string path_below_top(std::string_view scope, std::string_view instance) {
  const auto dot = scope.find('.', instance.size() + 1);
  return dot == std::string_view::npos ? "" : fmt::format("{}.", scope.substr(dot + 1));
}

}  // namespace

std::uint64_t StateVariable::read(unsigned index, unsigned low_bit, unsigned bits) const {
  const unsigned end = std::min(low_bit + bits, width);
  std::uint64_t value = 0;
  for (unsigned bit = low_bit; bit < end; bit += 8 - bit % 8) {
    value |= std::uint64_t{entry(index)[bit / 8]} >> (bit % 8) << (bit - low_bit);
  }
  return bits < 64 ? value & ((std::uint64_t{1} << bits) - 1) : value;
}

StateTable::StateTable(VerilatedContext& context, std::string_view instance) {
  const std::string prefix = fmt::format("{}.", instance);
  for (const auto& [scope_name, scope] : *context.scopeNameMap()) {
    if (!std::string_view(scope_name).starts_with(prefix) || scope->varsp() == nullptr) continue;
    for (const auto& [name, variable] : *scope->varsp()) {
      if (variable.isParam()) continue;
      variables_.push_back({
          .name = path_below_top(scope_name, instance) + name,
          .width = packed_bits(variable),
          .depth = static_cast<unsigned>(variable.totalSize() / variable.entSize()),
          .stride = variable.entSize(),
          .data = static_cast<std::uint8_t*>(variable.datap()),
      });
    }
  }
  std::ranges::sort(variables_, {}, &StateVariable::name);
}

const StateVariable* StateTable::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(variables_, name, std::less{}, &StateVariable::name);
  return found != variables_.end() && found->name == name ? &*found : nullptr;
}

const StateVariable& StateTable::at(std::string_view name) const {
  const StateVariable* variable = find(name);
  if (variable == nullptr) throw std::out_of_range(fmt::format("the RTL has no state {}", name));
  return *variable;
}

}  // namespace sim
