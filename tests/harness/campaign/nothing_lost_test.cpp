// Campaigns that are interrupted, split or mixed up, each test in a folder of its own.
#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "harness/campaign/identity.h"
#include "harness/campaign/store.h"
#include "harness/campaign/worker_pool.h"

namespace harness {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class InAFolder : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "mswat-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder = name;
  }
  void TearDown() override { fs::remove_all(folder); }

  void edit(const std::string& name, const char* statement) {
    SQLite::Database(folder / name, SQLite::OPEN_READWRITE).exec(statement);
  }
  std::vector<Row> rows(const std::string& name) {
    return holds_a_campaign(folder / name) ? read_results(folder / name).rows : std::vector<Row>{};
  }

  fs::path folder;
};

using Workers = InAFolder;

TEST_F(Workers, AFailureIsTriedAgainAndCostsNoOtherTask) {
  std::map<std::size_t, std::string> heard;
  const auto run = [&](std::size_t task) {
    if (task == 1 || (task == 2 && fs::create_directory(folder / "once"))) raise(SIGKILL);
    if (task == 3) throw std::runtime_error("no luck");
    return task == 4 ? std::string(1 << 20, 'x') : std::to_string(task);
  };
  run_in_workers({5, run, [&](std::size_t task, const std::string& text) { heard[task] += text; },
                  [&](std::size_t task, const std::string& text) { heard[task] += "! " + text; }},
                 2);
  EXPECT_THAT(heard,
              ElementsAre(Pair(0, "0"), Pair(1, "! the worker died of signal 9"), Pair(2, "2"),
                          Pair(3, "! no luck"), Pair(4, testing::SizeIs(1 << 20))));
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

class Stores : public InAFolder {
 protected:
  Stores() {
    plan.count = 5;
    Workload& workload = plan.workloads.emplace_back();
    workload.name = workload.program.name = "program";
    workload.program.executable = std::string("\0\xff", 2);
  }
  Store open(const Results& campaign) { return {folder / "db", campaign}; }
  void expect_refusal(const Results& campaign, const char* message) {
    EXPECT_THAT([&] { open(campaign); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr(message)));
  }

  Plan plan;
};

TEST_F(Stores, AResultReplacesAnErrorAndNothingReplacesAResult) {
  Store store = open(blank_results(plan));
  Row error;
  error.id = 4;
  error.error = "it failed";
  store.save(error);
  EXPECT_THAT(unfinished_ids(store.results()), ElementsAre(0, 1, 2, 3, 4));
  Row row;
  row.id = 4;
  row.outcome = Outcome::Due;
  row.older_checkpoint = false;
  row.verdict = Verdict::SoftwareBug;
  row.corruption_pc = UINT64_MAX - 1;
  for (const Row& saved : {row, row, error}) store.save(saved);

  Results other = blank_results(plan);
  other.rows = {Row{}, row};
  other.rows[1].outcome = Outcome::Sdc;
  EXPECT_THAT([&] { store.absorb(other, "other"); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("run 4 differs")));
  const Results results = read_results(folder / "db");
  EXPECT_THAT(results.rows, ElementsAre(row));
  EXPECT_EQ(results.plan.workloads.at(0).program.executable, std::string("\0\xff", 2));
  EXPECT_EQ(results.bits.at(Structure::Alu), soc::AluUnits * 64);
}

TEST_F(Stores, AnotherPlanBuildShardOrFormatIsRefused) {
  const auto changed = [&](auto change) {
    Results campaign;
    campaign.plan = plan;
    change(campaign.plan);
    return blank_results(campaign.plan);
  };
  Store with_no_rows = open(changed([](Plan& other) { other.seed = 9; }));
  Store of_a_shard = open(blank_results(plan, {1, 2}));
  open(blank_results(plan)).save({});
  EXPECT_THROW(with_no_rows.save({}), std::invalid_argument);
  EXPECT_THROW(of_a_shard.save({}), std::invalid_argument);

  expect_refusal(changed([](Plan& other) { other.seed = 2; }), "whose seed is 1, not 2");
  expect_refusal(changed([](Plan& other) { other.count = 4; }), "give -n 5 or more");
  expect_refusal(changed([](Plan& other) { other.window.instructions = 9; }), "whose window");
  expect_refusal(changed([](Plan& other) { other.settings.log_bytes = 2048; }), "whose log-bytes");
  expect_refusal(changed([](Plan& other) { other.workloads[0].program.executable += '!'; }),
                 "whose workload 1 program");
  expect_refusal(changed([](Plan& other) { other.workloads[0].program.input_files["a"] = ""; }),
                 "whose workload 1 input");
  expect_refusal(changed([](Plan& other) { other.workloads[0].rules.unordered = true; }),
                 "whose workload 1 unordered");
  expect_refusal(blank_results(plan, {1, 2}), "give each shard a file of its own");
  edit("db", "UPDATE identity SET value = 'x' WHERE name = 'rtl'");
  expect_refusal(blank_results(plan), "from another build, whose rtl is x");
  EXPECT_THROW(require_same_build(read_results(folder / "db"), "db"), std::invalid_argument);
  edit("db", "PRAGMA user_version = 99");
  expect_refusal(blank_results(plan), "format version 99");
  edit("db", "PRAGMA application_id = 0");
  expect_refusal(blank_results(plan), "not a campaign database");
}

TEST_F(Stores, TheHalfCommitOfAKilledWriterIsUndone) {
  open(blank_results(plan)).save({});
  if (const pid_t writer = fork(); writer != 0) {
    waitpid(writer, nullptr, 0);
  } else {
    SQLite::Database database(folder / "db", SQLite::OPEN_READWRITE);
    database.exec(
        "PRAGMA cache_size = 1; BEGIN; DELETE FROM runs;"
        "INSERT INTO files VALUES ('', zeroblob(1000000))");
    raise(SIGKILL);
  }
  ASSERT_TRUE(fs::exists(folder / "db-journal"));
  EXPECT_EQ(rows("db").size(), 1);
}

class Campaigns : public InAFolder {
 protected:
  static constexpr const char* Sums = "campaign sums -n 12 --kind stuck1 --structure alu,decoder ";

  void SetUp() override {
    InAFolder::SetUp();
    fs::copy(BUILD_DIR "/programs/test_small_sums.elf", folder / "sums");
  }

  // It leaves the files `stdout` and `stderr`.
  pid_t start(const std::string& arguments, const std::string& first = "true") {
    const std::string command =
        fmt::format("cd '{}' && {} && exec '{}' {} >stdout 2>stderr", folder.string(), first,
                    fs::absolute(BUILD_DIR "/mswat").string(), arguments);
    const pid_t child = fork();
    if (child == 0) _exit(execlp("bash", "bash", "-c", command.c_str(), nullptr));
    return child;
  }
  static int status_of(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
  }
  int mswat(const std::string& arguments) { return status_of(start(arguments)); }
  std::string file(const std::string& name) { return sim::read_host_file(folder / name); }

  // Of the plan `Sums`, worked out once.
  const std::vector<Row>& unbroken_rows() {
    static const std::vector<Row> unbroken = [&] {
      EXPECT_EQ(mswat(Sums + std::string("-o unbroken -j 2")), 0) << file("stderr");
      return rows("unbroken");
    }();
    EXPECT_EQ(unbroken.size(), 12);
    return unbroken;
  }

  void wait_for_another_row(const std::string& name) {
    const std::size_t earlier = rows(name).size();
    for (int tries = 0; tries < 30'000 && rows(name).size() == earlier; ++tries) {
      std::this_thread::sleep_for(5ms);
    }
  }
};

TEST_F(Campaigns, ResumeAfterCtrlCAndKill9AndOutliveAKilledWorker) {
  const std::string command = Sums + std::string("-o db -j 1 --no-shortcuts");
  for (const int signal : {SIGINT, SIGKILL}) {
    const pid_t campaign = start(command);
    wait_for_another_row("db");
    kill(campaign, signal);
    EXPECT_EQ(status_of(campaign), -signal);
  }
  const pid_t campaign = start(command);
  wait_for_another_row("db");
  pid_t worker = 0;
  std::ifstream(fmt::format("/proc/{0}/task/{0}/children", campaign)) >> worker;
  EXPECT_TRUE(worker > 0 && kill(worker, SIGSEGV) == 0);
  EXPECT_EQ(status_of(campaign), 0);
  EXPECT_THAT(file("stderr"), HasSubstr("of the 12 runs already"));
  EXPECT_EQ(rows("db"), unbroken_rows());
}

TEST_F(Campaigns, ResumeAfterTheDiskWasFull) {
  const std::string command = Sums + std::string("-o db");
  ASSERT_EQ(mswat("campaign sums -n 2 --kind stuck1 --structure alu,decoder -o db"), 0);
  EXPECT_EQ(status_of(start(command, "ulimit -f 8")), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("make room on its disk"));
  EXPECT_EQ(rows("db").size(), 2);
  EXPECT_EQ(mswat(command), 0);
  EXPECT_EQ(rows("db"), unbroken_rows());
}

TEST_F(Campaigns, ShardsMergeInAnyOrderAndOnlyWithTheirOwn) {
  ASSERT_EQ(mswat(Sums + std::string("-o one --shard 1/3 --json json")), 0);
  EXPECT_EQ(nlohmann::json::parse(file("json"))["planned"], 4);
  ASSERT_EQ(mswat(Sums + std::string("-o three --shard 3/3")), 0);
  ASSERT_EQ(mswat("merge three one three -o db"), 0);
  EXPECT_THAT(file("stderr"), HasSubstr("4 of the 12 runs are still missing"));

  fs::rename(folder / "sums", folder / "moved");
  ASSERT_EQ(mswat("campaign --rest-of db -o rest"), 0);
  fs::rename(folder / "moved", folder / "sums");
  EXPECT_EQ(rows("rest").size(), 4);
  fs::copy(folder / "rest", folder / "foreign");
  edit("foreign", "UPDATE identity SET value = 'x' WHERE name = 'firmware'");
  const std::string before = file("db");
  EXPECT_EQ(mswat("merge rest foreign -o db"), 125);
  EXPECT_THAT(file("stderr"), HasSubstr("foreign comes from another build, whose firmware"));
  EXPECT_EQ(mswat("merge foreign -o db"), 125);
  EXPECT_EQ(mswat("campaign --rest-of foreign -o db"), 125);
  EXPECT_TRUE(file("db") == before);

  ASSERT_EQ(mswat("merge rest -o db"), 0);
  EXPECT_EQ(rows("db"), unbroken_rows());
}

TEST_F(Campaigns, APlanRunsAsWindowsSavesItFromAnotherFolder) {
  fs::create_directories(folder / "my plans/the bin");
  fs::rename(folder / "sums", folder / "my plans/the bin/sums 1");
  std::ofstream(folder / "my plans/in put") << "text";
  std::ofstream(folder / "my plans/judge it") << "cmp -s $1/stdout $2/stdout\n";
  std::ofstream(folder / "my plans/Plan.TOML")
      << "\xef\xbb\xbfruns = 4\r\nstructure = 'alu'\r\n[[workload]]\r\n"
         "program = 'the bin/sums 1'\r\ninput = ['in put']\r\n[[workload]]\r\n"
         "program = 'the bin/sums 1'\r\nname = 'again'\r\n"
         "compare-command = 'sh \"judge it\"'\r\n";
  ASSERT_EQ(mswat("campaign 'my plans/Plan.TOML' -o db --dry-run -n 2 --json json"), 0)
      << file("stderr");
  const nlohmann::json cost = nlohmann::json::parse(file("json"));
  EXPECT_EQ(cost["runs"], 2);
  EXPECT_GT(cost["database_bytes"], fs::file_size(folder / "my plans/the bin/sums 1"));
  EXPECT_FALSE(fs::exists(folder / "db"));

  ASSERT_EQ(mswat("campaign 'my plans/Plan.TOML' -o db"), 0) << file("stderr");
  const Results results = read_results(folder / "db");
  EXPECT_THAT(results.plan.workloads.at(0).program.input_files,
              ElementsAre(Pair("in put", "text")));
  EXPECT_EQ(results.rows.at(3).workload, "again");
  EXPECT_EQ(results.profiles.size(), 2);

  fs::rename(folder / "my plans", folder / "moved");
  EXPECT_EQ(mswat("campaign moved/Plan.TOML -o db"), 0);
  EXPECT_THAT(file("stderr"), HasSubstr("has 4 of the 4 runs already"));
}

}  // namespace
}  // namespace harness
