// The ISS against an implementation that shares nothing with it.
#include <elf.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <vector>

#include "sim/iss/iss.h"
#include "tests/sim/programs/random_program.h"
#include "tests/sim/programs/seeds.h"

namespace sim::test {
namespace {

using Words = std::vector<std::uint64_t>;

// One segment for the code and one for the data, at the addresses that they have in the image.
void write_executable(const std::filesystem::path& path, const PortableProgram& program) {
  constexpr std::uint64_t RoomForLog = 16 << 20;
  const auto& segments = program.image.segments;
  std::ofstream file(path, std::ios::binary);
  const auto put = [&file](std::uint64_t offset, const void* bytes, std::size_t size) {
    file.seekp(static_cast<std::streamoff>(offset));
    file.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(size));
  };
  const Elf64_Ehdr header{{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                          ET_EXEC,
                          EM_RISCV,
                          EV_CURRENT,
                          program.entry,
                          sizeof header,
                          0,
                          EF_RISCV_RVC,
                          sizeof header,
                          sizeof(Elf64_Phdr),
                          static_cast<Elf64_Half>(segments.size()),
                          0,
                          0,
                          0};
  put(0, &header, sizeof header);
  std::uint64_t offset = Dram::PageBytes;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const auto& [address, bytes] = segments[i];
    const std::uint64_t size = i + 1 == segments.size() ? RoomForLog : bytes.size();
    const Elf64_Phdr segment{PT_LOAD, PF_R | PF_W | PF_X, offset, address,
                             address, bytes.size(),       size,   Dram::PageBytes};
    put(sizeof header + i * sizeof segment, &segment, sizeof segment);
    put(offset, bytes.data(), bytes.size());
    offset += (bytes.size() / Dram::PageBytes + 1) * Dram::PageBytes;
  }
  permissions(path, std::filesystem::perms::owner_all);
}

Words run_on_qemu(const PortableProgram& program) {
  const std::filesystem::path path = testing::TempDir() + "stream" + std::to_string(getpid());
  write_executable(path, program);
  FILE* output = popen(("qemu-riscv64 '" + path.string() + "'").c_str(), "r");
  Words words;
  for (std::uint64_t word = 0; std::fread(&word, sizeof word, 1, output) == 1;)
    words.push_back(word);
  EXPECT_EQ(pclose(output), 0);
  remove(path);
  return words;
}

Words run_on_iss(const PortableProgram& program) {
  constexpr unsigned AddressRegister = 11;
  constexpr unsigned SizeRegister = 12;
  Iss iss(program.image, {.harts = 1});
  EXPECT_EQ(iss.run(10'000'000), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, soc::StateMcause), soc::CauseMachineCall);
  Words words(iss.state_word(0, SizeRegister) / 8 % (1 << 22));
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = iss.dram().read<std::uint64_t>(iss.state_word(0, AddressRegister) + 8 * i);
  }
  return words;
}

TEST(IssAgainstQemu, RandomStreamsGiveTheSameResults) {
  constexpr unsigned Instructions = 100'000;
  for (const std::uint64_t seed : seeds(40)) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const PortableProgram program = portable_program(seed, Instructions);
    const Words expected = run_on_qemu(program);
    const Words actual = run_on_iss(program);
    ASSERT_GT(expected.size(), Instructions / 20);
    // The log follows the data, and its first wrong word is the cause of all others.
    const std::size_t data_words = program.image.segments.back().bytes.size() / 8;
    for (std::size_t i = data_words; i < std::min(expected.size(), actual.size()); ++i) {
      ASSERT_EQ(actual[i], expected[i]) << "at logged result " << i - data_words;
    }
    ASSERT_TRUE(actual == expected) << "in the data, or in the length of the log";
  }
}

}  // namespace
}  // namespace sim::test
