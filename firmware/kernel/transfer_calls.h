// System calls that move bytes between the program and a file. All under the memory lock.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

Result sys_read(Progress& progress, int descriptor, Address buffer, std::uint64_t size);
Result sys_write(Progress& progress, int descriptor, Address buffer, std::uint64_t size);
Result sys_readv(Progress& progress, int descriptor, Address vector, unsigned count);
Result sys_writev(Progress& progress, int descriptor, Address vector, unsigned count);
Result sys_pread64(Progress& progress, int descriptor, Address buffer, std::uint64_t size,
                   std::int64_t offset);
Result sys_pwrite64(Progress& progress, int descriptor, Address buffer, std::uint64_t size,
                    std::int64_t offset);
Result sys_getrandom(Progress& progress, Address buffer, std::uint64_t size);

}  // namespace kernel
