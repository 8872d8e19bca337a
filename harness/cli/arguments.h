// A command's options, and what the user gave for them. Bad input throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace harness {

struct Option {
  std::string names;  // "output,o" stands for --output and -o.
  std::string value;  // Its name in the help; empty if the option takes none.
  std::string help;
};
using Options = std::vector<Option>;

[[nodiscard]] Options operator+(Options first, const Options& second);
[[nodiscard]] std::string describe(const Options& options);

// Options are asked for by their long names.
class Arguments {
 public:
  Arguments(const Options& options, std::span<const std::string> words);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> comma_separated(const std::string& name) const;
  // These refuse an option that was given twice.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::optional<double> real(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const std::string& name,
                                                    std::uint64_t least = 0,
                                                    std::uint64_t most = UINT64_MAX) const;

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  // The words after `--`.
  [[nodiscard]] const std::vector<std::string>& passed_on() const { return passed_on_; }

 private:
  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
  std::vector<std::string> passed_on_;
};

// `text` as the value of --`option`.
[[nodiscard]] std::uint64_t parse_number(const std::string& text, const std::string& option,
                                         std::uint64_t least, std::uint64_t most);

}  // namespace harness
