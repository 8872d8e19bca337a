// Runs a program on the ISS up to its region of interest.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/memory_image.h"

namespace harness {

// An image that boots any machine into the first call of the function at [begin, end), with cold
// caches. Nothing if the program ends without calling it.
[[nodiscard]] std::optional<sim::MemoryImage> fast_forward(const sim::MemoryImage& image,
                                                           std::uint64_t begin, std::uint64_t end);

}  // namespace harness
