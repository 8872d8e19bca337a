#include "harness/report/html_report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "harness/report/export.h"
#include "harness/report/paper.h"
#include "sim/embedded_file.h"

extern "C" const sim::EmbeddedFile embedded_report_head_bin, embedded_report_tail_bin;

namespace harness {
namespace {

std::string text_of(const sim::EmbeddedFile& file) { return {file.data, file.data + file.size}; }

// All that comes from a database reaches the page through here.
std::string escaped(const std::string& text) {
  std::string html;
  for (const char byte : valid_utf8(printable(text))) {
    if (std::string_view("&<>\"'").find(byte) == std::string_view::npos) {
      html += byte;
    } else {
      html += fmt::format("&#{};", int{byte});
    }
  }
  return html;
}

std::string element(std::string_view tag, const std::string& text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
}

std::string table_html(const Table& table) {
  std::string html;
  for (const auto& row : table.rows()) {
    const std::string_view tag = html.empty() ? "th" : "td";
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag,
                          column < table.label_columns() ? " class=\"label\"" : "",
                          escaped(row[column]));
    }
    html += "</tr>\n";
  }
  return html.empty() ? "" : "<div class=\"wide\"><table>\n" + html + "</table></div>\n";
}

std::string section_html(const Section& section, std::string_view heading = "h3") {
  std::string html = element(heading, section.title) + table_html(section.table);
  for (const std::string& note : section.notes) html += element("p", note);
  return html;
}

std::string details(const std::string& summary, const Table& table) {
  return "<details>" + element("summary", summary) + table_html(table) + "</details>\n";
}

Section paper_section(const std::vector<PaperTotal>& totals) {
  Section section{.title = "Beside the mSWAT paper",
                  .notes = {"The paper (Hari et al., MICRO 2009) weighs structures alike. It "
                            "simulated SPARC and OpenSolaris with longer workloads, mimicked its "
                            "firmware, and charged replays 20 times their cycles. It has no ROM "
                            "routine. Its Section 6.1.3, on transients, gives the 73% for "
                            "\"permanent\" faults; we read that as transient."}};
  section.table.set_label_columns(2);
  section.table.add_row("faults", "measure", "paper", "here", "runs", "here, by bits");
  for (const PaperTotal& total : totals) {
    section.table.add_row(name_of(total.faults), total.measure,
                          fmt::format("{:g}%", total.paper_percent), total.equal.percent(),
                          fmt::format("{}/{}", total.equal.count, total.equal.total),
                          total.by_bits.percent());
  }
  return section;
}

// page/figures.js draws it from the attribute.
std::string figure_html(const Figure& figure) {
  Json data{{"title", figure.title}, {"axis", figure.axis}};
  Table table;
  table.add_row("", "runs");
  for (const Figure::Segment& segment : figure.segments) {
    data["segments"].push_back({{"name", segment.name}, {"colour", segment.colour}});
    table.extend_row(segment.name);
  }
  for (const Figure::Bar& bar : figure.bars) {
    Json shares;
    table.add_row(bar.name, bar.headline.total);
    for (const Rate& rate : bar.segments) {
      shares.push_back({{"share", rate.value.value_or(0)}, {"text", rate.percent()}});
      table.extend_row(rate.percent());
    }
    data["bars"].push_back({{"name", valid_utf8(printable(bar.name))},
                            {"runs", bar.headline.total},
                            {"headline", bar.headline.percent()},
                            {"shares", shares}});
  }
  return fmt::format(
      "{}<figure data-figure=\"{}\"><div class=\"wide\"></div>\n{}</figure>\n{}",
      element("h3", figure.title), escaped(data.dump()),
      element("figcaption", "On each bar: " + figure.headline + ", and its interval."),
      details("The numbers", table));
}

std::string database_html(const Database& database) {
  const Sample all(database.results);
  const Sections sections = campaign_sections(database.results);
  std::string html = element("h2", database.name) + section_html(sections.front(), "p");
  if (const auto totals = paper_totals(all); !totals.empty()) {
    html += section_html(paper_section(totals));
  }
  for (const Figure& figure : paper_figures(all)) html += figure_html(figure);
  for (const Section& section : std::span(sections).subspan(1)) html += section_html(section);

  Table identity;
  identity.set_label_columns(2);
  identity.add_row("name", "value");
  for (const auto& [name, value] : database.results.identity) identity.add_row(name, value);
  return html + details("The plan and the build", identity);
}

}  // namespace

std::string html_report(std::span<const Database> databases) {
  std::string html = text_of(embedded_report_head_bin);
  if (databases.size() > 1) html += section_html(comparison_section(databases), "h2");
  for (const Database& database : databases) html += database_html(database);
  return html + text_of(embedded_report_tail_bin);
}

}  // namespace harness
