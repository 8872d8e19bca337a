#include "harness/faults/injector.h"

namespace harness {

sim::StateBit target_of(const Fault& fault) {
  unsigned variable = fault.site.variable;
  if (const auto& tap = fault.site.tap) {
    variable = fault.kind == FaultKind::Stuck0   ? tap->clear
               : fault.kind == FaultKind::Stuck1 ? tap->set
                                                 : tap->flip;
  }
  return {.core = fault.site.core, .variable = variable, .entry = fault.entry, .bit = fault.bit};
}

Injector::Injector(std::span<const Fault> faults) {
  for (const Fault& fault : faults) {
    pokes_.push_back({.target = target_of(fault),
                      .cycle = fault.cycle,
                      .permanent = is_permanent(fault.kind),
                      .value = fault.site.tap || fault.kind == FaultKind::Stuck1});
  }
}

}  // namespace harness
