#include "sim/machine/wave.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cstring>

namespace sim {

void Wave::add(const std::string& scope, const StateTable& table) {
  for (const StateVariable& variable : table.variables()) {
    if (variable.depth > MaxDepth) continue;
    std::vector<std::string> path;
    boost::split(path, scope + "." + variable.name, [](char letter) { return letter == '.'; });
    const std::string name = path.back();
    path.pop_back();
    move_to_scope(path);

    Trace& trace = traces_.emplace_back(Trace{&variable, {}, {}});
    for (unsigned entry = 0; entry < variable.depth; ++entry) {
      const std::string index = variable.depth > 1 ? fmt::format("[{}]", entry) : "";
      trace.entries.push_back(file_.declare(
          fmt::format("{}{} [{}:0]", name, index, variable.width - 1), variable.width));
    }
  }
  move_to_scope({});
}

void Wave::sample(std::uint64_t cycle) {
  if (cycle < first_cycle_ || cycle > last_cycle_) return;
  file_.advance_to(cycle);
  for (Trace& trace : traces_) {
    if (!std::ranges::equal(trace.written, trace.variable->bytes())) write_changes(trace);
  }
}

void Wave::move_to_scope(const std::vector<std::string>& scope) {
  const auto [left, entered] = std::ranges::mismatch(scope_, scope);
  std::for_each(left, scope_.end(), [&](const std::string&) { file_.leave_scope(); });
  std::for_each(entered, scope.end(), [&](const std::string& name) { file_.enter_scope(name); });
  scope_ = scope;
}

void Wave::write_changes(Trace& trace) {
  const StateVariable& variable = *trace.variable;
  std::string digits(variable.width, '0');
  for (unsigned entry = 0; entry < variable.depth; ++entry) {
    const std::uint8_t* now = variable.entry(entry);
    const auto offset = now - variable.data;
    if (!trace.written.empty() && std::memcmp(now, &trace.written[offset], variable.stride) == 0) {
      continue;
    }
    for (unsigned bit = 0; bit < variable.width; ++bit) {
      digits[variable.width - 1 - bit] = (now[bit / 8] >> bit % 8 & 1) != 0 ? '1' : '0';
    }
    file_.change(trace.entries[entry], digits);
  }
  trace.written.assign(variable.bytes().begin(), variable.bytes().end());
}

}  // namespace sim
