// RISC-V's floating-point rules over MPFR's arithmetic. It shares no logic with the library.
#pragma once

#include "sim/isa/soft_float.h"
#include "tests/sim/isa/soft_float/cases.h"

namespace sim::fp {

Result mpfr_result(const Case& test);

}  // namespace sim::fp
