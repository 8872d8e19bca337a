// Yosys proves, by induction from reset, what diagnosis trusts the hub for. Each proof must also
// fail once its module has a planted bug.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace {

struct Proof {
  std::string module;
  std::string sound;  // Text in the module, and the bug that replaces it.
  std::string bug;
};

std::string read(const std::filesystem::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Whether the proof of `module` goes through, with `source` in that module's place.
bool proven(const std::string& module, const std::string& source) {
  const std::filesystem::path folder = BUILD_DIR "/tests/hub_proofs.scratch";
  std::filesystem::create_directories(folder);
  const std::string file = folder / (module + ".sv");
  const std::string log = folder / (module + ".log");
  std::ofstream(file) << source;
  const std::string command = fmt::format(
      "{0} -p \"read_slang --threads 1 --top {2}_proof "
      "$({1} rtl/scripts/sources.py tests/rtl/resilience/{2}_proof.sv --replace {3}); "
      "prep -flatten; memory_map; async2sync; chformal -lower; "
      "sat -tempinduct -prove-asserts -set-assumes -set-at 1 rst_ni 0 "
      "-maxsteps 4\" > {4} 2>&1",
      YOSYS, PYTHON, module, file, log);
  EXPECT_EQ(std::system(command.c_str()), 0) << "see " << log;
  return read(log).find("Induction step proven") != std::string::npos;
}

void check(const Proof& proof) {
  std::string source = read("rtl/resilience/" + proof.module + ".sv");
  EXPECT_TRUE(proven(proof.module, source));
  const std::size_t at = source.find(proof.sound);
  ASSERT_NE(at, std::string::npos) << proof.sound;
  source.replace(at, proof.sound.size(), proof.bug);
  EXPECT_FALSE(proven(proof.module, source));
}

TEST(HubProof, OneCoreCannotCarryAVote) {
  check({"hub_ballot", "cast_q[other] && papers_q[other] == paper", "papers_q[other] == paper"});
}

TEST(HubProof, NoCoreCanBlockOrSteerTheSequencer) {
  check({"hub_sequencer", "(awaited() == '0 || out_of_time())", "awaited() == '0"});
}

TEST(DetectorProof, EverySpareInputRaisesASymptom) {
  check({"symptom_detectors", "checker_i != '0", "checker_i[2:0] != '0"});
}

TEST(HubProof, TracesAreBoundedAndSealed) {
  check({"hub_trace_logs", "mode_i == LogTrace && up_i[core].report.log_valid",
         "up_i[core].report.log_valid"});
}

}  // namespace
