// Lets a user's own command decide whether differing output is acceptable.
#pragma once

#include <string>

#include "sim/guest/result.h"

namespace harness {

// Runs the shell command with two more arguments, a golden and a faulty folder. Each holds
// `stdout`, `stderr`, and under files/ those that the golden run wrote. Status 0 accepts and 1
// rejects; any other, or taking over ten minutes, throws std::runtime_error.
[[nodiscard]] bool command_accepts(const std::string& command, const std::string& start_folder,
                                   const sim::GuestResult& golden, const sim::GuestResult& faulty);

}  // namespace harness
