// The firmware and workloads that the program carries, so that it runs anywhere.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace harness {

using Bytes = std::span<const std::uint8_t>;

[[nodiscard]] Bytes bundled_kernel();  // An ELF file, boot firmware included.
[[nodiscard]] Bytes bundled_rom();     // The mSWAT firmware.
[[nodiscard]] std::map<std::string_view, Bytes> bundled_workloads();

// A bundled workload, or else a file whose path starts from `folder`. Throws
// std::invalid_argument if it is neither.
[[nodiscard]] std::string executable_named(const std::string& name,
                                           const std::filesystem::path& folder = {});
[[nodiscard]] std::string program_advice();

}  // namespace harness
