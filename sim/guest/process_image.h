// The host's half of starting a process, which spares every run the instructions: it maps the
// executable and lays out the first stack as Linux does.
#pragma once

#include "sim/guest/guest_pages.h"
#include "sim/guest/program.h"
#include "sim/isa/guest_abi.h"

namespace sim {

// Fills all of the result but `first_free_page`.
[[nodiscard]] guest_abi::Process build_process(const Program& program, GuestPages& pages);

}  // namespace sim
