// IEEE 754 single and double precision as RISC-V defines them, in integer arithmetic alone.
// Freestanding, and free of calls into the compiler's support library on RV64IMAC.
//
// Every function takes Single or Double as its first template argument and works on register
// images: a single that is not NaN-boxed reads as the canonical NaN, single results are boxed, and
// 32-bit integer results are sign-extended.
#pragma once

#include "sim/isa/soft_float/arithmetic.h"
#include "sim/isa/soft_float/compare.h"
#include "sim/isa/soft_float/convert.h"
#include "sim/isa/soft_float/divide.h"
