// The program as a user meets it, each test in a folder of its own.
#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "sim/guest/program.h"

namespace harness {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class CommandLine : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    fs::copy(BUILD_DIR "/programs/test_small_sums.elf", folder + "/sums");
    fs::copy(BUILD_DIR "/programs/test_echo.elf", folder + "/echo");
  }
  void TearDown() override { fs::remove_all(folder); }

  // Returns the exit status, and leaves the files `stdout` and `stderr`.
  int mswat(const std::string& arguments) {
    const int status = std::system(fmt::format("cd '{}' && '{}' {} >stdout 2>stderr", folder,
                                               fs::absolute(BUILD_DIR "/mswat").string(), arguments)
                                       .c_str());
    return WEXITSTATUS(status);
  }
  std::string file(const std::string& name) { return sim::read_host_file(folder + "/" + name); }
  nlohmann::json json() { return nlohmann::json::parse(file("json")); }

  std::string folder = testing::TempDir() + "mswat-XXXXXX";
};

TEST_F(CommandLine, EveryCommandHasHelpWithAnExample) {
  for (const std::string command :
       {"run", "sites", "inject", "campaign", "merge", "report", "explain"}) {
    EXPECT_EQ(mswat(command + " --help"), 0);
    EXPECT_THAT(file("stdout"), HasSubstr("Example:\n  mswat " + command));
  }
}

TEST_F(CommandLine, RunGivesAProgramItsInputsAndPassesOnItsOutputsAndStatus) {
  std::ofstream(folder + "/from") << "copied\n";
  std::ofstream(folder + "/typed") << "world\n";
  for (const std::string mode : {"--iss", "--check"}) {
    fs::remove(folder + "/to");
    EXPECT_EQ(mswat("run echo " + mode + " --input from --output ./to --stdin typed " +
                    "--env GREETING=hello --json json -- from to --iss"),
              4);
    EXPECT_EQ(file("stdout"), "hello world\n");
    EXPECT_EQ(file("stderr"), "done\n");
    EXPECT_EQ(file("to"), "copied\n");
    EXPECT_EQ(json()["exit_status"], 4);
    EXPECT_EQ(json()["symptoms"], 0);
    EXPECT_GT(json()["instructions"], 1000);
  }
}

TEST_F(CommandLine, ACrashEndsAsOnLinuxAfterItsDiagnosis) {
  EXPECT_EQ(mswat("run echo --check --json json"), 128 + SIGSEGV);
  EXPECT_THAT(file("stderr"), HasSubstr("verdict: software-bug"));
  EXPECT_EQ(json()["symptoms"], 1);
}

TEST_F(CommandLine, AFileThatTheUserDidNotNameStaysInTheGuest) {
  std::ofstream(folder + "/from") << "copied\n";
  EXPECT_EQ(mswat("run echo --iss --input from --stdin from -- from to"), 3);
  EXPECT_THAT(file("stderr"), HasSubstr("name it with --output"));
  EXPECT_FALSE(fs::exists(folder + "/to"));
}

TEST_F(CommandLine, BadInputExitsWith125AndNamesTheCure) {
  std::ofstream(folder + "/notes") << "These are not a database, nor are they an executable.\n";
  const std::map<std::string, std::string> messages{
      {"rn lu", "use one of run, sites"},
      {"run", "one of the workloads bodytrack"},
      {"run nothing", "one of the workloads bodytrack"},
      {"run lu small", "put the arguments of lu after --"},
      {"run lu --fast", "--help lists the options"},
      {"run lu --iss --check", "leave out --iss"},
      {"run lu --env PATH", "write NAME=VALUE"},
      {"run lu --json nowhere/json", "name a file in a writable folder"},
      {"run lu --max-cycles 100", "at cycle 100, the program has not ended"},
      {"inject lu", "add one such as --fault"},
      {"inject sums --fault 'core0.alu0.result[1]:flip@999999999'", "sums runs from cycle"},
      {"inject echo --fault 'core0.alu0.result[1]:flip@9'", "fails with no fault planted"},
      {"campaign lu", "add -o"},
      {"campaign lu -o db -n -5", "give a whole number from 1"},
      {"campaign lu -o db -j 0", "give a whole number from 1"},
      {"campaign lu -o db --structure alu,fpu", "use one of decoder, alu"},
      {"campaign lu -o db --ignore '['", "not a regular expression"},
      {"campaign lu -o notes", "give -o a new file"},
      {"campaign lu -o db -n 5 --margin 0.1", "give one of them"},
      {"campaign lu -o db --shard 3/2", "give a whole number from 0 to 2"},
      {"campaign lu -o db --shard 3", "write I/N"},
      {"campaign lu -o db --tasks 2", "add --slurm"},
      {"campaign plan.toml -o db", "name a readable file"},
      {"campaign plan.toml -o db --unordered", "under that [[workload]]"},
      {"merge -o db", "name the shards"},
      {"merge notes -o db", "name a database"},
      {"explain notes", "a database and the id of a run"},
      {"explain notes 0", "name a database"},
      {"inject lu --fault 'core0.alu0.result[1]:flip@9' --span 1-2", "add --wave"},
      {"inject lu --fault 'core0.alu0.result[1]:flip@9' --wave w --span 7", "write FIRST-LAST"},
      {"inject lu --fault 'core0.alu0.result[1]:flip@9' --wave w --span 7-3", "number from 7"},
      {"report notes", "name a database"},
      {"report nothing", "name a database"}};
  for (const auto& [arguments, message] : messages) {
    EXPECT_EQ(mswat(arguments), 125) << arguments;
    EXPECT_THAT(file("stderr"), HasSubstr(message)) << arguments;
  }
  EXPECT_FALSE(fs::exists(folder + "/db"));
}

TEST_F(CommandLine, SitesAreListedForScripts) {
  ASSERT_EQ(mswat("sites --json json"), 0);
  EXPECT_THAT(
      json(),
      testing::Contains(nlohmann::json{
          {"name", "core2.alu0.result"}, {"structure", "alu"}, {"width", 64}, {"depth", 1}}));
}

TEST_F(CommandLine, InjectTellsTheStoryOfADiagnosis) {
  ASSERT_EQ(mswat("inject sums --fault 'core0.alu0.result[17]:stuck1@20000' --json json"), 0);
  EXPECT_THAT(file("stdout"), testing::ContainsRegex("sticks at 1.*corruption: core0.*symptom on.*"
                                                     "verdict: permanent fault in core0.*correct"));
  EXPECT_EQ(json()["outcome"], "detected");
  EXPECT_EQ(json()["verdict_core"], 0);
}

TEST_F(CommandLine, ExplainRepeatsARowAndRefusesADatabaseThatDisagrees) {
  ASSERT_EQ(mswat("campaign sums --kind stuck1 --structure alu -n 8 -o db"), 0);
  SQLite::Database database(folder + "/db", SQLite::OPEN_READWRITE);
  const int id = database.execAndGet("SELECT id FROM runs WHERE detection_latency NOT NULL");
  const std::string explain = fmt::format("explain db {}", id);
  ASSERT_EQ(mswat(explain + " --json json --wave around.fst"), 0) << file("stderr");
  EXPECT_EQ(json()["id"], id);
  EXPECT_THAT(file("stdout"), testing::ContainsRegex("Run . is core.*corruption: core.*\n +in .*"
                                                     "symptom on.*screening.*verdict"));
  const std::uint64_t corruption = json()["corruption_cycle"];
  EXPECT_THAT(file("stderr"),
              HasSubstr(fmt::format("{} to {}", corruption - 1000, corruption + 1000)));
  ASSERT_EQ(mswat(explain + " --wave short.fst --span 10-11"), 0);
  EXPECT_LT(file("short.fst").size(), file("around.fst").size());

  EXPECT_EQ(mswat("explain db 8"), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("ids from 0 to 7"));
  database.exec("UPDATE runs SET end_cycle = 1");
  EXPECT_EQ(mswat(explain), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("did not repeat: its end_cycle"));
  database.exec("UPDATE identity SET value = 'other'");
  EXPECT_EQ(mswat(explain), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("use the mswat that wrote it"));
}

TEST_F(CommandLine, ACommandInADatabaseRunsOnlyWhenTrusted) {
  ASSERT_EQ(mswat("campaign sums -n 1 -o db --compare-command 'touch ran; true' --no-prechecks"), 0)
      << file("stderr");
  fs::remove(folder + "/ran");
  for (const std::string command : {"explain db 0", "campaign --rest-of db -o db"}) {
    EXPECT_EQ(mswat(command), 125);
    EXPECT_THAT(file("stderr"), HasSubstr("add --trust to allow:\n  touch ran; true"));
    EXPECT_FALSE(fs::exists(folder + "/ran"));
    EXPECT_EQ(mswat(command + " --trust"), 0) << file("stderr");
  }
}

TEST_F(CommandLine, ACampaignResumesGrowsAndIsReported) {
  const std::string campaign = "campaign sums --kind flip --structure regfile,alu --json json ";
  ASSERT_EQ(mswat(campaign + "-o grown -n 2"), 0);
  ASSERT_EQ(mswat(campaign + "-o grown -n 6 -j 1"), 0);
  EXPECT_THAT(file("stderr"), HasSubstr("has 2 of the 6 runs already"));
  EXPECT_EQ(json()["finished"], 6);
  ASSERT_EQ(mswat(campaign + "-o whole -n 6 -j 3"), 0);
  const std::string tables = file("stdout");
  const nlohmann::json summary = json();

  ASSERT_EQ(mswat("report whole --csv whole.csv"), 0);
  ASSERT_EQ(mswat("report grown --csv grown.csv --json json"), 0);
  EXPECT_EQ(file("stdout"), tables);
  EXPECT_EQ(json(), summary);
  EXPECT_EQ(file("grown.csv"), file("whole.csv"));
  EXPECT_EQ(std::ranges::count(file("whole.csv"), '\n'), 7);

  ASSERT_EQ(mswat("report whole grown --html html"), 0);
  EXPECT_THAT(file("stdout"), HasSubstr("Failures against whole"));
  EXPECT_NE(file("html").find("Figure 5"), std::string::npos);
  EXPECT_EQ(mswat("report whole --html ./whole"), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("would overwrite the database"));
  EXPECT_EQ(mswat("merge whole -o merged --json merged"), 125);
  EXPECT_EQ(mswat("report merged"), 0);

  EXPECT_EQ(mswat(campaign + "-o whole -n 6 -- other"), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("another campaign, whose workload 1 arguments"));
}

}  // namespace
}  // namespace harness
