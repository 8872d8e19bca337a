// Starting and stopping harts, and the requests that they send each other.
#pragma once

#include <cstdint>

#include "firmware/boot/sbi.h"

namespace boot {

enum Request : std::uint8_t { InterruptSupervisor = 1, FlushInstructions = 2, FlushTlb = 4 };

// To the harts `base + i` for each set bit i, or to all if `base` is -1. Flushes are waited for.
sbi::Reply send_request(Request request, std::uint64_t mask, std::uint64_t base);
void serve_requests();

sbi::Reply start_hart(std::uint64_t id, std::uint64_t address, std::uint64_t opaque);
[[noreturn]] void stop_this_hart();
sbi::Reply hart_status(std::uint64_t id);

}  // namespace boot
