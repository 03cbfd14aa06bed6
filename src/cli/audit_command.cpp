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

#include "cli/commands.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/table_options.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

struct Arguments {
  std::vector<std::string> program;
  std::string seed = "1";
  std::string timeout = "10";
  std::optional<std::string> convention, precision, data, replay, finding, junit;
  TableArguments table;
  bool json = false;
};

template <class T, std::size_t N>
std::vector<std::string> names(const std::array<T, N>& choices) {
  std::vector<std::string> result(N);
  std::ranges::transform(choices, result.begin(), [](T choice) { return audit::name(choice); });
  return result;
}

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

audit::Options replay_options(const Arguments& arguments) {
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

/// Adds the user's table to the options, and says what of it is used.
audit::TableUse add_table(audit::Options& options, const Arguments& arguments) {
  runtime::TableOptions reading = arguments.table.table_options();
  reading.sample_rows = audit::most_rows;
  const runtime::Table table = runtime::read_table(*arguments.data, reading);
  audit::Table& data = options.data.emplace_back();
  for (const runtime::SampleRow& row : table.sample) {
    audit::Values& features = data.x.emplace_back();
    for (const double x : row.x)
      for (std::size_t k = 1; k <= reading.degree; ++k) features.push_back(power(x, k));
    data.y.push_back(row.y);
  }
  return {table.features, table.y_column, table.sample.size(), table.moments.rows()};
}

void check_combination(const Arguments& arguments) {
  if (arguments.finding && !arguments.replay) throw std::runtime_error("--finding needs --replay");
  if (arguments.data && arguments.replay)
    throw std::runtime_error("--replay asks only what it holds; leave out --data");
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
}

Status run(const Arguments& arguments) {
  check_combination(arguments);
  audit::Options options = arguments.replay ? replay_options(arguments) : audit::Options{};
  options.seed =
      whole_number("--seed", arguments.seed, 0, std::numeric_limits<std::uint64_t>::max());
  if (arguments.convention)
    options.convention = audit::named(audit::conventions, *arguments.convention);
  if (arguments.precision)
    options.precision = audit::named(audit::precisions, *arguments.precision);
  const std::chrono::duration<double> timeout(
      as<double>(positive_number("--timeout", arguments.timeout)));
  std::optional<audit::TableUse> table;
  if (arguments.data) table = add_table(options, arguments);

  audit::Report report = audit::run(audit::Program{arguments.program, timeout}, options);
  report.table = table;
  const bool broken = report.verdict == audit::Verdict::error;
  if (broken) std::fputs(audit::error_text(report).c_str(), stderr);
  if (arguments.json)
    print(audit::to_json(report));
  else if (!arguments.junit || !is_standard_output(*arguments.junit))
    print(broken ? "error: the audit could not be done\n" : audit::to_text(report));
  if (arguments.junit) write_file(*arguments.junit, audit::to_junit(report));
  if (broken) return Status::could_not_run;
  return report.verdict == audit::Verdict::pass ? Status::holds : Status::negative;
}

}  // namespace

Command audit_command() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options{
      {"PROGRAM", "", "After --, the adapter and its arguments", &arguments->program, true},
      {"--seed", "N", "Chooses the probes", &arguments->seed},
      {"--convention", "SCALE", "Require this scale of the cost", &arguments->convention, false,
       names(audit::conventions)},
      {"--precision", "TYPE", "Require this precision", &arguments->precision, false,
       names(audit::precisions)},
      {"--timeout", "SECONDS", "How long to wait for each reply", &arguments->timeout},
      {"--json", "", "Print the report as one JSON object", &arguments->json},
      {"--junit", "FILE", "Also write a JUnit report", &arguments->junit},
      {"--replay", "FILE", "Ask only the findings of a --json report", &arguments->replay},
      {"--finding", "N", "With --replay, ask only this finding, counting from 1",
       &arguments->finding},
      {"--data", "FILE",
       fmt::format("Also probe this table, or {} spread over it",
                   text::counted(audit::most_rows, "row")),
       &arguments->data}};
  arguments->table.declare(options);
  std::erase_if(options, [](const Option& option) { return option.name == "--no-intercept"; });
  return {"audit", "Audit a program's cost, gradient, descent, fit and predictions",
          "Examples:\n"
          "  lsqed audit -- python3 adapter.py\n"
          "  lsqed audit --json -- node adapter.js > report.json\n"
          "  lsqed audit --replay report.json --finding 1 -- node adapter.js",
          options, [arguments] { return run(*arguments); }};
}

}  // namespace lsqed::cli
