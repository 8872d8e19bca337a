#include "harness/bundled.h"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "sim/embedded_file.h"
#include "sim/guest/program.h"

extern "C" const sim::EmbeddedFile embedded_kernel_elf, embedded_mswat_bin;
extern "C" const sim::EmbeddedFile embedded_bodytrack_elf, embedded_facerec_elf, embedded_lu_elf,
    embedded_mpegdec_elf, embedded_mpegenc_elf, embedded_raytrace_elf;

namespace harness {

Bytes bundled_kernel() { return embedded_kernel_elf.bytes(); }
Bytes bundled_rom() { return embedded_mswat_bin.bytes(); }

std::map<std::string_view, Bytes> bundled_workloads() {
  return {{"bodytrack", embedded_bodytrack_elf.bytes()},
          {"facerec", embedded_facerec_elf.bytes()},
          {"lu", embedded_lu_elf.bytes()},
          {"mpegdec", embedded_mpegdec_elf.bytes()},
          {"mpegenc", embedded_mpegenc_elf.bytes()},
          {"raytrace", embedded_raytrace_elf.bytes()}};
}

std::string program_advice() {
  std::vector<std::string_view> names;
  for (const auto& [name, bytes] : bundled_workloads()) names.push_back(name);
  return fmt::format("name a static RISC-V Linux executable, or one of the workloads {}",
                     fmt::join(names, ", "));
}

std::string executable_named(const std::string& name, const std::filesystem::path& folder) {
  const auto workloads = bundled_workloads();
  if (const auto found = workloads.find(name); found != workloads.end()) {
    return {found->second.begin(), found->second.end()};
  }
  const std::filesystem::path path = folder / name;
  if (std::error_code unknown; !std::filesystem::exists(path, unknown)) {
    throw std::invalid_argument(
        fmt::format("there is no program {}: {}", path.string(), program_advice()));
  }
  return sim::read_host_file(path);
}

}  // namespace harness
