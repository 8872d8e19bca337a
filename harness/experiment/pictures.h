// How close the pictures that two runs have written are.
#pragma once

#include <string>

#include "sim/guest/result.h"

namespace harness {

// The lowest peak signal-to-noise ratio, in dB, among the golden run's files of 8-bit pictures (PGM
// or PPM, any number in a row, or Y4M), standard output included. It is zero if one is missing or
// has another format. A `decoder`, if named, first runs on the ISS with each run's files as its
// inputs, and its output is measured. Throws std::invalid_argument if there is no golden picture.
[[nodiscard]] double lowest_psnr(const sim::GuestResult& golden, const sim::GuestResult& faulty,
                                 const std::string& decoder, const std::string& folder = ".");

}  // namespace harness
