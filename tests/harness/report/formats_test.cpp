#include <gmock/gmock.h>

#include <array>
#include <nlohmann/json.hpp>

#include "harness/bundled.h"
#include "harness/report/export.h"
#include "harness/report/html_report.h"
#include "harness/report/paper.h"
#include "harness/report/sdc_sources.h"
#include "harness/report/text_report.h"
#include "sim/guest/elf_file.h"
#include "tests/harness/report/made_up.h"

namespace harness {
namespace {

using enum Structure;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Row& add_diagnosed(Results& results, const std::string& route, std::uint64_t latency) {
  Row& row = add_rows(results, Decoder, Outcome::Detected);
  row.symptom = "panic";
  row.symptom_core = row.verdict_core = 0;
  row.detection_latency = latency;
  row.verdict = Verdict::Permanent;
  row.route = route;
  row.score = Score::Correct;
  row.diagnosis_cycles = 5000;
  row.iterations = 1;
  row.load_log_bytes = row.compare_log_bytes = 2048;
  return row;
}

// Eight stuck-at faults, of which four have symptoms, and two flips.
Results mixed(const std::string& workload = "w") {
  Results results = made_up_results(workload);
  add_diagnosed(results, "silence", 999).symptom_core = 1;
  add_diagnosed(results, "silence", 1000).load_log_bytes = 300 << 10;
  add_diagnosed(results, "rom-routine", 20'000'000).outcome = Outcome::Due;
  Row& missed = add_diagnosed(results, "", 5);
  missed.verdict = Verdict::Transient;
  missed.route = std::nullopt;
  missed.score = Score::Missed;
  add_rows(results, Regfile, Outcome::Masked, 3);
  add_rows(results, Regfile, Outcome::Sdc).corruption_pc = 0xffffffc000001000;
  add_rows(results, Decoder, Outcome::Masked, 1, FaultKind::Flip).masking = Masking::ByProgram;
  add_rows(results, Regfile, Outcome::Masked, 1, FaultKind::Flip).masking = Masking::NeverExcited;
  return results;
}

TEST(Terminal, HasTablesByStructureAndByRoute) {
  Results results = mixed();
  const std::string text = text_report(results);
  EXPECT_THAT(text, ContainsRegex("\nall +8 +3 +3 +1 +1 +37.5% .* 12.5% "));
  EXPECT_THAT(text, ContainsRegex("\nby bits +0.8% .* 24.8% "));
  EXPECT_THAT(text, ContainsRegex("\nsilence +2 +50.0% [^ ]+ +2 +0 +0 +5000 +5000\n"));
  EXPECT_THAT(text, ContainsRegex("\nw +.kernel. +1 +7\n"));
  EXPECT_THAT(text, HasSubstr("Outcomes of flips"));
  EXPECT_THAT(text, Not(HasSubstr("unfinished")));
  results.shard.count = 2;
  EXPECT_THAT(text_report(results), HasSubstr("one of 2 shards"));
  results.rows.clear();
  EXPECT_THAT(text_report(results), HasSubstr("unfinished"));
}

TEST(Paper, EachTotalHasThePapersDenominator) {
  const Results results = mixed();
  std::string counts;
  for (const PaperTotal& total : paper_totals(Sample(results))) {
    counts += fmt::format("{}/{} ", total.equal.count, total.equal.total);
  }
  EXPECT_EQ(counts, "1/8 1/3 3/4 3/4 3/3 2/3 1/1 3/3 3/3 3/3 3/3 2/3 0/2 2/2 1/2 1/2 ");
}

TEST(Paper, EveryRunIsInOneSegmentOfItsBar) {
  const Results results = mixed();
  const std::vector<Figure> figures = paper_figures(Sample(results));
  ASSERT_EQ(figures.size(), 7);
  for (const Figure& figure : figures) {
    for (const Figure::Bar& bar : figure.bars) {
      std::uint64_t runs = 0;
      for (const Rate& segment : bar.segments) runs += segment.count;
      EXPECT_EQ(runs, bar.headline.total) << figure.title << ", " << bar.name;
    }
  }
  std::vector<std::uint64_t> latencies;
  for (const Rate& segment : figures[1].bars[0].segments) latencies.push_back(segment.count);
  EXPECT_THAT(latencies, ElementsAre(2, 1, 0, 0, 0, 1));
}

TEST(SdcSources, AreFoundInTheStoredExecutable) {
  Results results = made_up_results();
  const Bytes lu = bundled_workloads().at("lu");
  const std::string executable(lu.begin(), lu.end());
  results.plan.workloads[0].program.executable = executable;
  const std::uint64_t main = sim::ElfFile("lu", executable).find_symbol("main").value();
  add_rows(results, Regfile, Outcome::Masked).corruption_pc = main;
  add_rows(results, Regfile, Outcome::Sdc).corruption_pc = 8;
  add_rows(results, Regfile, Outcome::Sdc).corruption_pc = main;
  add_rows(results, Regfile, Outcome::Sdc).corruption_pc = main;
  using testing::FieldsAre;
  EXPECT_THAT(sdcs_by_line(results),
              ElementsAre(FieldsAre("w", "main", HasSubstr("workloads/"), Not(0), 2, 2),
                          FieldsAre("w", "(unknown)", "", 0, 1, 1)));
  EXPECT_THAT(by_function(sdcs_by_line(results)).at(0), FieldsAre("w", "main", "", 0, 2, 2));
  EXPECT_THAT(text_report(results), ContainsRegex("main +firmware/workloads/.*:[0-9]+ +2 +2\n"));
}

TEST(Html, NamesAndOutputStayText) {
  std::array databases{Database{"<i>.db", mixed("</script><b>\"&\x1b\xff")}};
  add_rows(databases[0].results, Decoder, Outcome::Error).error = "printed <u>";
  databases[0].results.identity["<s>"] = "<q>";
  const std::string html = html_report(databases);
  const std::string body = html.substr(0, html.find("<script>"));
  for (const char* markup : {"</script>", "<b>", "<i>", "<u>", "<s>", "<q>", "\x1b", "\xff"}) {
    EXPECT_EQ(body.find(markup), std::string::npos) << markup;
  }
  EXPECT_NE(body.find("&#60;/script&#62;&#60;b&#62;&#34;&#38;?\uFFFD"), std::string::npos);
  EXPECT_THAT(text_report(databases[0].results), Not(HasSubstr("\x1b")));
}

TEST(Html, CarriesVegaAndItsLicence) {
  const std::string html = html_report(std::array{Database{"a", mixed()}, Database{"b", mixed()}});
  for (const char* part : {"'vega-view'(", "UW Interactive Data Lab", "default-src 'none'",
                           "Figure 9b", "Failures against a"}) {
    EXPECT_NE(html.find(part), std::string::npos) << part;
  }
  EXPECT_EQ(html.find("<script src"), std::string::npos);
}

TEST(Csv, TextIsNeverAFormulaAndAddressesStayWhole) {
  const auto csv = [](const std::string& name) { return rows_csv(mixed(name).rows); };
  EXPECT_THAT(csv("=1+1"), HasSubstr("\n0,'=1+1,"));
  EXPECT_THAT(csv(" @a"), HasSubstr("\n0,' @a,"));
  EXPECT_THAT(csv("a-b,\"c\"\n\xff"), HasSubstr("\n0,\"a-b,\"\"c\"\"\n\uFFFD\","));
  EXPECT_THAT(csv("w"), HasSubstr(",0xffffffc000001000,"));
  EXPECT_THAT(databases_csv(std::array{Database{"a", mixed()}, Database{"b", mixed()}}),
              ContainsRegex("^database,id,.*\na,9,w,.*\nb,0,w,"));
}

TEST(Json, HasTheSummaryAndFlatTables) {
  const std::array databases{Database{"a", mixed()}, Database{"b", mixed()}};
  const Json json = summary_json(databases[0].results);
  EXPECT_EQ(json["finished"], 10);
  EXPECT_EQ(json["outcomes"]["masked"], 5);
  EXPECT_EQ(json["diagnosis"].dump(), R"({"correct":3,"wrong_core":0,"missed":1})");
  EXPECT_EQ(json["routes"]["silence"]["finished"], 2);
  const Json compared = comparison_json(databases);
  EXPECT_EQ(compared["tables"]["comparison"][1]["ratio"], 1);
  for (const Json& top : {json, compared}) {
    for (const Json& value : top) EXPECT_FALSE(value.is_array());
    for (const Json& table : top["tables"]) {
      for (const Json& value : table.at(0)) EXPECT_TRUE(value.is_primitive());
    }
  }
}

}  // namespace
}  // namespace harness
