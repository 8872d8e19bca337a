#include "harness/cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <sstream>
#include <stdexcept>

namespace harness {
namespace {

namespace po = boost::program_options;

constexpr unsigned HelpColumns = 100;

po::options_description description_of(const Options& options) {
  po::options_description description("Options", HelpColumns);
  for (const auto& [names, value, help] : options) {
    if (value.empty()) {
      description.add_options()(names.c_str(), help.c_str());
    } else {
      description.add_options()(names.c_str(), po::value<std::string>()->value_name(value),
                                help.c_str());
    }
  }
  return description;
}

template <class Number>
std::optional<Number> whole_of(const std::string& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string describe(const Options& options) {
  std::ostringstream text;
  text << description_of(options);
  return text.str();
}

Arguments::Arguments(const Options& options, std::span<const std::string> words) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) passed_on_.assign(dashes + 1, words.end());
  const po::options_description description = description_of(options);
  try {
    // With guessing, each new option could break a script that abbreviates an old one.
    const auto parsed =
        po::command_line_parser(std::vector(words.begin(), dashes))
            .options(description)
            .style(po::command_line_style::default_style ^ po::command_line_style::allow_guessing)
            .run();
    for (const po::option& option : parsed.options) {
      auto& values = option.string_key.empty() ? operands_ : values_[option.string_key];
      values.insert(values.end(), option.value.begin(), option.value.end());
    }
  } catch (const po::error& error) {
    throw std::invalid_argument(fmt::format(
        "{}; --help lists the options, and a program's own arguments follow --", error.what()));
  }
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::vector<std::string> Arguments::comma_separated(const std::string& name) const {
  std::vector<std::string> items;
  for (const std::string& list : all(name)) {
    std::istringstream stream(list + ',');
    for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
  }
  return items;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const std::vector<std::string> values = all(name);
  if (values.size() > 1) {
    throw std::invalid_argument(fmt::format("--{} takes one value: give it once", name));
  }
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<double> Arguments::real(const std::string& name) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  if (const auto number = whole_of<double>(*given)) return number;
  throw std::invalid_argument(fmt::format("--{} cannot be '{}': give a number", name, *given));
}

std::optional<std::uint64_t> Arguments::number(const std::string& name, std::uint64_t least,
                                               std::uint64_t most) const {
  const auto given = text(name);
  return given ? std::optional(parse_number(*given, name, least, most)) : std::nullopt;
}

std::uint64_t parse_number(const std::string& text, const std::string& option, std::uint64_t least,
                           std::uint64_t most) {
  const auto number = whole_of<std::uint64_t>(text);
  if (!number || *number < least || *number > most) {
    throw std::invalid_argument(fmt::format(
        "--{} cannot be '{}': give a whole number from {} to {}", option, text, least, most));
  }
  return *number;
}

}  // namespace harness
