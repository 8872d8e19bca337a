// Goes on with a run that the host began on the ISS.
#pragma once

#include <cstdint>

namespace boot {

// Returns only if the host has left no saved state for this hart.
void resume_if_saved(std::uint64_t id);

}  // namespace boot
