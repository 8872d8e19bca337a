// System calls that change the address space. All under the memory lock.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

void set_up_address_space(const abi::Process& process);

Result sys_brk(Progress& progress, Address requested);
Result sys_mmap(Progress& progress, Address address, std::uint64_t size, unsigned protection,
                unsigned flags, int descriptor, std::uint64_t offset);
Result sys_munmap(Progress& progress, Address address, std::uint64_t size);
Result sys_mremap(Progress& progress, Address address, std::uint64_t old_size,
                  std::uint64_t new_size, unsigned flags, Address target);
Result sys_mprotect(Progress& progress, Address address, std::uint64_t size, unsigned protection);
Result sys_madvise(Progress& progress, Address address, std::uint64_t size, int advice);
Result sys_msync(Address address, std::uint64_t size);
Result sys_riscv_flush_icache();

}  // namespace kernel
