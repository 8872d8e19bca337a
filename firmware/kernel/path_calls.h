// System calls that take a path. There are no folders: a file's name is its whole normalized path.
// All under the memory lock.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

Result sys_openat(int folder, Address path, unsigned flags);
Result sys_newfstatat(int folder, Address path, Address status, unsigned flags);
Result sys_fstat(int descriptor, Address status);
Result sys_faccessat(int folder, Address path, unsigned mode);
Result sys_readlinkat(int folder, Address path);
Result sys_unlinkat(int folder, Address path, unsigned flags);
Result sys_renameat2(int old_folder, Address old_path, int new_folder, Address new_path,
                     unsigned flags);
Result sys_getcwd(Address buffer, std::uint64_t size);

}  // namespace kernel
