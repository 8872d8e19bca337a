#include "harness/bundled.h"

#include "sim/embedded_file.h"

extern "C" const sim::EmbeddedFile embedded_kernel_elf, embedded_mswat_bin;
extern "C" const sim::EmbeddedFile embedded_lu_elf, embedded_raytrace_elf;

namespace harness {

Bytes bundled_kernel() { return embedded_kernel_elf.bytes(); }
Bytes bundled_rom() { return embedded_mswat_bin.bytes(); }

std::map<std::string_view, Bytes> bundled_workloads() {
  return {{"lu", embedded_lu_elf.bytes()}, {"raytrace", embedded_raytrace_elf.bytes()}};
}

}  // namespace harness
