#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <limits>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <lsqed/audit/program.hpp>
#include <lsqed/audit/protocol.hpp>

#include "cli/audit_options.hpp"
#include "cli/commands.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/table_options.hpp"

namespace lsqed::cli {
namespace {

struct AuditArguments {
  std::vector<std::string> program;
  std::string seed = "1";
  std::string timeout = "10";
  std::optional<std::string> data, replay, finding, junit;
  TableArguments table;
  SubjectArguments subject;
  bool json = false;
};

std::string read_report(const std::string& path) {
  constexpr std::size_t most = 64 << 20;
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> owned(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : owned.get();
  std::string content;
  std::array<char, 65536> block{};
  while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (content.size() > most) throw std::invalid_argument("it is larger than 64 MiB");
  }
  if (file == nullptr || std::ferror(file) != 0)
    throw std::invalid_argument(std::generic_category().message(errno));
  return content;
}

audit::Options replay_options(const AuditArguments& arguments) {
  audit::Options options;
  try {
    options = audit::parse_replay(read_report(*arguments.replay));
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(fmt::format("cannot replay {}: {}", *arguments.replay, error.what()));
  }
  if (arguments.finding)
    options.replay = {
        options
            .replay[whole_number("--finding", *arguments.finding, 1, options.replay.size()) - 1]};
  return options;
}

void check_combination(const AuditArguments& arguments) {
  if (arguments.finding && !arguments.replay) throw std::runtime_error("--finding needs --replay");
  if (arguments.data && arguments.replay)
    throw std::runtime_error("--replay asks only what it holds; leave out --data");
  const SubjectArguments& subject = arguments.subject;
  const bool declares =
      subject.with || subject.ops || subject.intercept.intercept() != Intercept::fitted;
  if (declares && arguments.replay)
    throw std::runtime_error(
        "--replay asks only what it holds; leave out --ops and the model's options");
  if (!arguments.data && arguments.table != TableArguments{})
    throw std::runtime_error("the table options, such as --x and --y, need --data");
  if (arguments.data) refuse_overwrite("-", *arguments.data);
  if (!arguments.junit) return;
  if (arguments.json && is_standard_output(*arguments.junit))
    throw std::runtime_error("--json and --junit cannot both use standard output");
  for (const auto& input : {arguments.data, arguments.replay})
    if (input) refuse_overwrite(*arguments.junit, *input);
  for (const std::string& word : arguments.program)
    if (word != "-") refuse_overwrite(*arguments.junit, word);
  check_writable(*arguments.junit);
}

audit::Report audit_with_progress(const audit::Program& program, audit::Options options) {
  Progress progress;
  options.progress = [&](std::size_t done, std::size_t all) {
    if (progress.is_due()) progress.show(fmt::format("probing: {} of {}", done, all));
  };
  return audit::run(program, options);
}

/// The text has all but the breakdown's details, which go to standard error.
std::string text_of(audit::Report report) {
  if (report.verdict == audit::Verdict::error && report.probes == 0)
    return "error: the audit could not be done\n";
  report.error.clear();
  return audit::to_text(report);
}

ExitStatus run(const AuditArguments& arguments) {
  check_combination(arguments);
  audit::Options options = arguments.replay ? replay_options(arguments) : audit::Options{};
  options.seed =
      whole_number("--seed", arguments.seed, 0, std::numeric_limits<std::uint64_t>::max());
  arguments.subject.apply_to(options);
  const std::chrono::duration<double> timeout(
      as<double>(positive_number("--timeout", arguments.timeout)));
  std::optional<audit::TableUse> table;
  if (arguments.data) table = add_table(options, *arguments.data, arguments.table);

  audit::Report report = audit_with_progress({arguments.program, timeout}, options);
  if (table) audit::note_table(report, *table);
  std::fputs(audit::error_text(report).c_str(), stderr);
  if (arguments.json)
    print(audit::to_json(report));
  else if (!arguments.junit || !is_standard_output(*arguments.junit))
    print(text_of(report));
  if (arguments.junit) write_file(*arguments.junit, audit::to_junit(report));
  return static_cast<ExitStatus>(audit::exit_status(report));
}

}  // namespace

Command audit_command() {
  const auto arguments = std::make_shared<AuditArguments>();
  std::vector<Option> options{
      {"PROGRAM", "", "After --, the adapter and its arguments", &arguments->program, true},
      {"--seed", "N", "Chooses the probes", &arguments->seed},
      {"--timeout", "SECONDS", "How long to wait for each reply", &arguments->timeout},
      {"--json", "", "Print the report as one JSON object", &arguments->json},
      {"--junit", "FILE", "Also write a JUnit report", &arguments->junit},
      {"--replay", "FILE", "Ask only what failed in a --json report", &arguments->replay},
      {"--finding", "N", "With --replay, ask only this finding, counting from 1",
       &arguments->finding},
      {"--data", "FILE", "Also probe this table", &arguments->data}};
  arguments->subject.declare(options);
  arguments->table.declare(options);
  return {"audit", "Audit a program's cost, gradient, descent, fit and predictions",
          "Examples:\n"
          "  lsqed audit -- python3 adapter.py\n"
          "  lsqed audit --with weights,ridge=0.5 -- python3 adapter.py\n"
          "  lsqed audit --integers --range 0:4095 --max-rows 32 --resolution 1/256 -- ./adapter\n"
          "  lsqed audit --json -- node adapter.js > report.json\n"
          "  lsqed audit --replay report.json --finding 1 -- node adapter.js",
          options, [arguments] { return run(*arguments); }};
}

}  // namespace lsqed::cli
