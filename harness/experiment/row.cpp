#include "harness/experiment/row.h"

#include <algorithm>

namespace harness {

Row blank_row(std::span<const Fault> faults) {
  Row row;
  for (const Fault& fault : faults) row.fault += (row.fault.empty() ? "" : " ") + fault.text();
  row.structure = faults.front().site.structure;
  row.core = faults.front().site.core;
  row.kind = faults.front().kind;
  row.cycle = faults.front().cycle;
  return row;
}

Score score_verdict(std::span<const Fault> faults, Verdict verdict, unsigned blamed_core) {
  if (verdict == Verdict::Permanent) {
    const bool guilty = std::ranges::any_of(faults, [&](const Fault& fault) {
      return is_permanent(fault.kind) && fault.site.core == blamed_core;
    });
    return guilty ? Score::Correct : Score::WrongCore;
  }
  const bool all_transient = std::ranges::none_of(faults, is_permanent, &Fault::kind);
  return verdict == Verdict::Transient && all_transient ? Score::Correct : Score::Missed;
}

}  // namespace harness
