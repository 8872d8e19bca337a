#include "harness/campaign/plan_file.h"

#include "harness/bundled.h"
#include "harness/campaign/digest.h"
#include "harness/campaign/toml_values.h"

namespace harness {
namespace {

struct Section {
  std::string_view place;
  std::vector<std::string_view> keys;
};
struct Sections {
  Section top{"at the top, before any line in brackets",
              {"runs", "points", "margin", "confidence", "seed", "sampling", "phases", "kind",
               "structure", "settings", "workload"}};
  Section settings{"under [settings]", {}};
  Section workload{"under a [[workload]]",
                   {"program", "name", "argv0", "arguments", "env", "stdin", "input", "folder"}};

  Sections() {
    const Plan plan;
    const ProgramRules rules;
    for_each_plan_setting(plan,
                          [&](const char* key, const auto&) { settings.keys.emplace_back(key); });
    for_each_rule(rules, [&](const char* key, const auto&) { workload.keys.emplace_back(key); });
  }
};

void check_keys(const toml::table& table, Section Sections::* which) {
  static const Sections sections;
  const Section& section = sections.*which;
  for (const auto& [key, value] : table) {
    if (std::ranges::count(section.keys, key.str()) > 0) continue;
    for (const Section* other : {&sections.top, &sections.settings, &sections.workload}) {
      if (std::ranges::count(other->keys, key.str()) == 0) continue;
      refuse_at(key.source(), fmt::format("'{}' belongs {}", key.str(), other->place));
    }
    refuse_at(key.source(), fmt::format("unknown key '{}': the nearest is '{}'", key.str(),
                                        nearest_name(key.str(), section.keys)));
  }
}

// Gives a visitor that fills a field from its key, and leaves it alone if the key is absent.
auto reader_of(const toml::table& table) {
  return [&table]<class Field>(std::string_view key, Field& field) {
    if (const toml::node* node = table.get(key)) field = field_from<Field>(*node, key);
  };
}

toml::table parse_toml(std::string_view text, const std::string& source) {
  try {
    return toml::parse(text, std::string_view(source));
  } catch (const toml::parse_error& error) {
    refuse_at(error.source(),
              fmt::format("{}. A plan is TOML in UTF-8, with text in quotes: 'single' ones where "
                          "it has a backslash",
                          error.description()));
  }
}

void read_settings(const toml::table& table, Plan& plan) {
  check_keys(table, &Sections::settings);
  for_each_plan_setting(plan, reader_of(table));
}

void read_files(const toml::table& table, const PlanFiles& files, sim::Program& program) {
  const auto contents = [&](const toml::node& node, std::string_view key) {
    const auto path = field_from<std::string>(node, key);
    return blaming(node, [&] { return files.data(path); });
  };
  if (const toml::node* node = table.get("stdin"))
    program.standard_input = contents(*node, "stdin");
  const toml::node* input = table.get("input");
  if (input == nullptr) return;
  if (input->is_table()) {
    for (const auto& [name, node] : *input->as_table()) {
      program.input_files[std::string(name.str())] = contents(node, "input");
    }
    return;
  }
  for (const std::string& path : field_from<std::vector<std::string>>(*input, "input")) {
    program.input_files[path] = blaming(*input, [&] { return files.data(path); });
  }
}

Workload read_workload(const toml::table& table, const PlanFiles& files) {
  check_keys(table, &Sections::workload);
  const toml::node* program_node = table.get("program");
  if (program_node == nullptr) {
    refuse_at(table.source(), R"(this workload has no program: add a line like program = "lu")");
  }
  Workload workload;
  sim::Program& program = workload.program;
  workload.name = program.name = field_from<std::string>(*program_node, "program");
  program.executable = blaming(*program_node, [&] { return files.executable(program.name); });
  workload.rules = bundled_rules(program.name);

  const auto read = reader_of(table);
  read("name", workload.name);
  if (workload.name.empty()) refuse_value(*table.get("name"), "name", "a word for the reports");
  read("argv0", program.name);
  read("arguments", program.arguments);
  read("env", program.environment);
  for (const std::string& variable : program.environment) {
    if (variable.find('=') == std::string::npos || variable.starts_with('=')) {
      refuse_value(*table.get("env"), "env", "items like \"NAME=VALUE\"");
    }
  }
  read_files(table, files, program);
  for_each_rule(workload.rules, read);
  read("folder", workload.rules.folder);
  workload.rules.folder = files.folder / workload.rules.folder;
  blaming(table, [&] { validate(workload.rules); });
  return workload;
}

void read_workloads(const toml::table& top, const PlanFiles& files, Plan& plan) {
  const toml::node* list = top.get("workload");
  if (list == nullptr || !list->is_array_of_tables()) {
    refuse_at((list != nullptr ? *list : top).source(),
              R"(give each program a line [[workload]], followed by one like program = "lu")");
  }
  for (const toml::node& node : *list->as_array()) {
    Workload workload = read_workload(*node.as_table(), files);
    if (std::ranges::count(plan.workloads, workload.name, &Workload::name) > 0) {
      refuse_at(node.source(), fmt::format("two workloads are called {}: give this one a name of "
                                           "its own, with name = \"...\"",
                                           workload.name));
    }
    plan.workloads.push_back(std::move(workload));
  }
}

void read_sampling(const toml::table& top, Plan& plan) {
  const auto read_count = [&](std::string_view key, auto& field, std::uint64_t most) {
    if (const toml::node* node = top.get(key)) field = integer_from(*node, key, 1, most);
  };
  const auto read = reader_of(top);
  read_count("runs", plan.count, MostRuns);
  read_count("points", plan.points, MostRuns);
  read("margin", plan.margin);
  if (top.contains("runs") + top.contains("points") + top.contains("margin") > 1) {
    refuse_at(top.get(plan.margin ? "margin" : "points")->source(),
              "runs, points and margin each set the size of the plan: keep one of them");
  }
  read("confidence", plan.confidence);
  read("seed", plan.seed);
  read("sampling", plan.sampling);
  read_count("phases", plan.phases, MostPhases);
  read("kind", plan.kinds);
  if (plan.kinds.empty()) refuse_value(*top.get("kind"), "kind", "at least one");
  read("structure", plan.structures);
  if (plan.structures.empty()) refuse_value(*top.get("structure"), "structure", "at least one");
}

class Writer {
 public:
  void begin(std::string_view header, std::string prefix) {
    written_.text += fmt::format("\n{}\n", header);
    prefix_ = std::move(prefix);
  }
  void note(std::string_view key, const std::string& value) {
    written_.text += fmt::format("{} = {}\n", key, value);
  }
  void decide(std::string_view key, const std::string& value) {
    note(key, value);
    written_.deciding[prefix_ + std::string(key)] = value;
  }
  [[nodiscard]] std::string name_of_file(const std::string& bytes) {
    return toml_text(written_.files.emplace(sha256(bytes), bytes).first->first);
  }
  [[nodiscard]] WrittenPlan take() { return std::move(written_); }

 private:
  WrittenPlan written_;
  std::string prefix_;
};

}  // namespace

Plan parse_plan(std::string_view text, const std::string& source, const PlanFiles& files) {
  const toml::table top = parse_toml(text, source);
  check_keys(top, &Sections::top);
  Plan plan;
  read_sampling(top, plan);
  if (const toml::node* settings = top.get("settings")) {
    if (!settings->is_table()) refuse_value(*settings, "settings", "a line [settings], then keys");
    read_settings(*settings->as_table(), plan);
  }
  read_workloads(top, files, plan);
  return plan;
}

Plan read_plan(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.parent_path();
  return parse_plan(
      sim::read_host_file(path), path.string(),
      {.executable = [&](const std::string& name) { return executable_named(name, folder); },
       .data = [&](const std::string& name) { return sim::read_host_file(folder / name); },
       .folder = folder});
}

WrittenPlan write_plan(const Plan& plan) {
  Writer writer;
  const auto decide = [&](std::string_view key, const auto& field) {
    writer.decide(key, toml_text(field));
  };
  // A longer plan continues a shorter one, and the confidence only shapes the report.
  writer.note("runs", toml_text(plan.count));
  writer.note("confidence", toml_text(plan.confidence));
  decide("seed", plan.seed);
  decide("sampling", plan.sampling);
  decide("phases", plan.phases);
  decide("kind", plan.kinds);
  decide("structure", plan.structures);
  writer.begin("[settings]", "");
  for_each_plan_setting(plan, decide);

  for (int number = 1; const auto& [name, program, rules] : plan.workloads) {
    writer.begin("[[workload]]", fmt::format("workload {} ", number++));
    decide("name", name);
    writer.decide("program", writer.name_of_file(program.executable));
    decide("argv0", program.name);
    decide("arguments", program.arguments);
    decide("env", program.environment);
    writer.decide("stdin", writer.name_of_file(program.standard_input));
    std::vector<std::string> inputs;
    for (const auto& [path, bytes] : program.input_files) {
      inputs.push_back(fmt::format("{} = {}", toml_text(path), writer.name_of_file(bytes)));
    }
    writer.decide("input", fmt::format("{{{}}}", fmt::join(inputs, ", ")));
    for_each_rule(rules, decide);
    if (!rules.compare_command.empty() || !rules.decoder.empty()) {
      writer.note("folder", toml_text(std::filesystem::absolute(rules.folder).string()));
    }
  }
  return writer.take();
}

}  // namespace harness
