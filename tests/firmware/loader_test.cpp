// sim/guest: what it says to bad input, and that no garbage in guest memory upsets it.
#include <elf.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "sim/isa/guest_abi.h"
#include "tests/firmware/guest_run.h"

namespace tests {
namespace {

using namespace sim::guest_abi;

auto refuses(const std::string& cause, const std::string& cure) {
  return testing::ThrowsMessage<std::invalid_argument>(
      testing::AllOf(testing::HasSubstr(cause), testing::HasSubstr(cure)));
}

class Loader : public testing::Test {
 protected:
  Elf64_Ehdr& header() { return *reinterpret_cast<Elf64_Ehdr*>(program_.executable.data()); }
  Elf64_Phdr& segment(unsigned type) {
    auto* found = reinterpret_cast<Elf64_Phdr*>(&program_.executable[header().e_phoff]);
    while (found->p_type != type) ++found;
    return *found;
  }
  auto loading() {
    return [this] { boot_image(program_); };
  }
  auto loading_bare() {
    return [this] { std::ignore = sim::load_bare_program(program_); };
  }

  sim::Program program_ = test_program("hello");
};

TEST_F(Loader, RefusesWhatIsNotElf) {
  program_.executable = "#!/bin/sh\n";
  EXPECT_THAT(loading(), refuses("hello: it is not an ELF", "riscv64-linux-gnu-gcc -static"));
  program_.executable = "";
  EXPECT_THAT(loading(), refuses("empty", "riscv64-linux-gnu-gcc -static"));
}

TEST_F(Loader, RefusesAnotherMachineOrClass) {
  header().e_machine = EM_X86_64;
  EXPECT_THAT(loading(), refuses("built for x86", "riscv64-linux-gnu-gcc"));
  header().e_machine = EM_RISCV;
  header().e_ident[EI_CLASS] = ELFCLASS32;
  EXPECT_THAT(loading(), refuses("32-bit", "riscv64-linux-gnu-gcc"));
}

TEST_F(Loader, RefusesDynamicExecutables) {
  segment(PT_NOTE).p_type = PT_INTERP;
  EXPECT_THAT(loading(), refuses("dynamically linked", "-static"));
  header().e_type = ET_DYN;
  EXPECT_THAT(loading(), refuses("dynamically linked", "-static"));
}

TEST_F(Loader, RefusesEveryTruncation) {
  for (std::size_t size = program_.executable.size() - 1; size >= SELFMAG; size = size * 2 / 3) {
    program_.executable.resize(size);
    EXPECT_THAT(loading(), refuses("truncated", "again")) << size;
  }
}

TEST_F(Loader, RefusesSegmentsOutsideMemory) {
  EXPECT_THAT(loading_bare(), refuses("outside memory", "leave out --bare"));
  segment(PT_LOAD).p_vaddr = UserEnd;
  EXPECT_THAT(loading(), refuses("outside a program's memory", "linker script"));
}

TEST_F(Loader, TellsBareProgramsFromOthers) {
  program_.executable = sim::read_host_file(BUILD_DIR "/firmware/kernel.elf");
  EXPECT_THAT(loading_bare(), refuses("no symbol tohost", "define it"));
  program_.executable = sim::read_host_file(BUILD_DIR "/firmware/sbi_check.elf");
  EXPECT_THAT(loading(), refuses("bare-metal", "--bare"));
  EXPECT_EQ(sim::load_bare_program(program_).tohost, 0x8010'0000);
}

TEST_F(Loader, RefusesBadArguments) {
  program_.environment = {"NAME"};
  EXPECT_THAT(loading(), refuses("'NAME'", "NAME=VALUE"));
  program_.arguments = {std::string(3 << 20, 'a')};
  EXPECT_THAT(loading(), refuses("the limit is 2097152", "input file"));
}

TEST_F(Loader, RefusesBadInputs) {
  program_.input_files = {{"a", ""}, {"./b/../a", ""}};
  EXPECT_THAT(loading(), refuses("are one path", "rename"));
  program_.input_files = {{std::string(300, 'a'), ""}};
  EXPECT_THAT(loading(), refuses("cannot name", "1 to 296 bytes"));
  program_.standard_input.resize(129 << 20);
  EXPECT_THAT(loading(), refuses("limit of 128 MiB", "smaller"));
  const Scratch scratch;
  EXPECT_THAT([&] { return sim::read_host_file(scratch.path / "absent"); },
              refuses("No such file", "readable"));
  EXPECT_THAT([&] { return sim::read_host_file(scratch.path); },
              refuses("Is a directory", "readable"));
}

TEST_F(Loader, LoadsOrRefusesAnyDamagedHeader) {
  const std::string intact = program_.executable;
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    program_.executable = intact;
    for (int change = 0; change < 4; ++change)
      program_.executable[random() % 400] = static_cast<char>(random());
    try {
      boot_image(program_);
    } catch (const std::invalid_argument&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 500);
}

TEST(Paths, AreNormalized) {
  const auto normalized = [](std::string path) { return std::string(normalize_path(path)); };
  EXPECT_EQ(normalized("./a//b/./c/"), "a/b/c");
  EXPECT_EQ(normalized("/a/b/../../c"), "/c");
  EXPECT_EQ(normalized("../a/../../b"), "../../b");
  EXPECT_EQ(normalized("a/.."), "");
}

TEST(ResultReader, SurvivesGarbage) {
  sim::Iss iss(boot_image(test_program("system", "input_and_output_files")));
  ASSERT_EQ(iss.run(), sim::Iss::Stop::Exited);
  sim::Dram& dram = iss.edit_dram();
  const sim::Dram::Snapshot intact = dram.snapshot();
  const auto root = dram.read<PageNumber>(OutputRootAddress);
  const std::array<std::pair<std::uint64_t, std::uint64_t>, 3> targets = {
      {{RecordsAddress + offsetof(Records, outcome), sizeof(Outcome)},
       {RecordsAddress + offsetof(Records, file_table), 7 * sizeof(File)},
       {root * PageBytes, 8}}};

  std::mt19937_64 random(1);
  int damaged = 0;
  for (int round = 0; round < 3000; ++round) {
    dram.restore(intact);
    for (int change = 0; change <= round % 60; ++change) {
      const auto [address, size] = targets[random() % targets.size()];
      dram.write(address + random() % size / 4 * 4,
                 static_cast<std::uint32_t>(random() >> (32 + random() % 32)));
    }
    damaged += result_in(dram).damaged ? 1 : 0;
  }
  EXPECT_GT(damaged, 1000);
}

}  // namespace
}  // namespace tests
