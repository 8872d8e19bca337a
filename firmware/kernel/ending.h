// The ways in which a run ends, besides kernel_panic(). Each leaves its Outcome for the host.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

[[noreturn]] void exit_process(int status);
// For a breakpoint, which may be one that the host put there.
void end_if_check_function(Address pc);

// The mSWAT hardware watches for its first instruction, at which nothing has been torn down.
extern "C" [[noreturn]] void fatal_signal(int signal, Address pc, Address address,
                                          abi::Ending ending = abi::Ending::Signalled);

}  // namespace kernel
