#include "harness/report/text_report.h"

namespace harness {

std::string text_report(const Sections& sections) {
  std::string text;
  for (const Section& section : sections) {
    if (!text.empty()) text += '\n';
    text += printable(section.title) + '\n' + section.table.text();
    for (const std::string& note : section.notes) text += printable(note) + '\n';
  }
  return text;
}

std::string text_report(const Results& results) { return text_report(campaign_sections(results)); }

}  // namespace harness
