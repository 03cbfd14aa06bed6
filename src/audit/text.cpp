#include "audit/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <span>
#include <vector>

#include <lsqed/audit/report.hpp>

#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::audit {
namespace {

constexpr std::size_t longest_list = 12;

template <class Items, class Write>
std::string list(const Items& items, Write write) {
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items.size() <= longest_list || i < 4 || i + 2 >= items.size())
      shown.push_back(write(items[i]));
    else if (i == 4)
      shown.emplace_back("...");
  }
  return fmt::format("[{}]", joined(shown));
}

/// One feature needs no brackets.
std::string row(std::span<const double> values) {
  return values.size() == 1 ? text::shortest(values[0]) : list(values, text::shortest);
}

/// The sign of a NaN or of a zero would only distract.
std::string answer(double value) { return std::isnan(value) ? "nan" : text::shortest(value + 0); }

/// What the options added to a request.
std::string extras(const Request& request) {
  std::string result;
  if (request.intercept == Intercept::none) result += ", no intercept";
  if (request.ridge) result += fmt::format(", ridge={}", *request.ridge);
  if (request.decay) result += fmt::format(", decay={}", *request.decay);
  if (request.intercept == Intercept::penalised) result += ", b penalised";
  if (request.momentum) result += fmt::format(", momentum={}", *request.momentum);
  if (request.nesterov) result += ", nesterov";
  if (request.batch) result += fmt::format(", batch={}", *request.batch);
  return result;
}

/// A heading, and lines that start under its first word's end. The lines are made safe to show.
std::string entry(std::string_view heading, std::string_view lines) {
  const std::string indent(heading.size() + 2, ' ');
  std::string result;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    result += fmt::format("{}{}\n", result.empty() ? std::string(heading) + "  " : indent,
                          text::printable(line));
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
  }
  return result;
}

std::string summary(const Report& report) {
  std::string count = text::counted(report.probes, "probe");
  if (report.passed < report.probes) count = text::grouped(report.passed) + " of " + count;
  std::vector<std::string> judged;
  judged.reserve(report.tested.size());
  for (const auto& [op, verdict] : report.tested) judged.emplace_back(name(op));
  return fmt::format("{}: passed {} on {} ({}{} precision, seed {})\n", name(report.verdict), count,
                     joined(judged),
                     report.convention ? fmt::format("{} cost, ", name(*report.convention)) : "",
                     name(*report.precision), report.seed);
}

std::string table_line(const TableUse& table, const std::optional<Verdict>& verdict) {
  std::string line = fmt::format("{} against {}, ", table.y, joined(table.features));
  if (table.rows_used < table.rows) line += text::grouped(table.rows_used) + " of ";
  line += text::counted(table.rows, "row") + table.remarks;
  return entry("data", verdict ? fmt::format("{}: {}", line, name(*verdict)) : line);
}

}  // namespace

std::string joined(const std::vector<std::string>& words) {
  std::string result;
  for (const std::string& word : words)
    result.append(&word == words.data() ? "" : ", ").append(word);
  return result;
}

std::string label(const Request& request, std::size_t k) {
  const Description& about = request.about();
  if (about.takes_queries()) return "at " + row(request.at[k]);
  if (k == request.features()) return about.bias_key;
  return request.answer_size() <= 2 ? about.key : fmt::format("{}[{}]", about.key, k);
}

std::string describe(const Request& request) {
  std::string result =
      fmt::format("x={} y={}", list(request.x, row), list(request.y, text::shortest));
  if (!request.weights.empty()) result += " weights=" + list(request.weights, text::shortest);
  if (request.rows() > longest_list)
    result += fmt::format(" ({})", text::counted(request.rows(), "row"));
  if (request.about().takes_point)
    result +=
        fmt::format(" {} w={} b={}", request.about().takes_steps ? "from" : "at",
                    row(std::span(request.theta).first(request.features())), request.theta.back());
  if (request.about().takes_steps)
    result += fmt::format(", alpha={}, {}", request.alpha, text::counted(request.steps, "step"));
  if (request.about().takes_queries()) result += " at " + list(request.at, row);
  return result + extras(request);
}

std::string to_text(const Finding& finding) {
  const Request& request = finding.request;
  const bool refused = finding.got.kind == Reply::Kind::refusal;
  std::string lines = fmt::format("{}  {}\n", name(request.op), describe(request));
  for (std::size_t i = 0; i < std::min(finding.mismatches.size(), longest_list); ++i) {
    const std::size_t k = finding.mismatches[i];
    lines += fmt::format("{}: expected {}, got {}\n", label(request, k), finding.expected[k],
                         refused ? "a refusal" : answer(finding.got.values[k]));
  }
  if (refused) lines += fmt::format("it said: {}\n", finding.got.message);
  if (!finding.data.empty()) lines += fmt::format("loses digits on {}\n", finding.data);
  if (!finding.cause.empty()) lines += fmt::format("cause: {}\n", finding.cause);
  std::vector<std::string> others(finding.also.size());
  std::ranges::transform(finding.also, others.begin(), [](Operation op) { return name(op); });
  if (!others.empty()) lines += fmt::format("also in: {}\n", joined(others));
  return entry(name(finding.verdict), lines);
}

std::string error_text(const Report& report) { return entry("error", report.error); }

std::string to_text(const Report& report) {
  std::string result;
  if (report.table) result = table_line(*report.table, report.data_verdict);
  for (const Finding& finding : report.findings) result += to_text(finding);
  for (const Untested& gap : report.missing)
    result += entry(name(Verdict::inconclusive), fmt::format("{}: {}", gap.what, gap.why));
  for (const Untested& gap : report.not_tested)
    result += fmt::format("not tested  {} ({})\n", gap.what, gap.why);
  return result + (report.verdict == Verdict::error ? error_text(report) : summary(report));
}

int conclude(const Report& report) {
  // A build that keeps the standard output in a file shows only the standard error.
  std::FILE* const stream = report.verdict == Verdict::pass ? stdout : stderr;
  fmt::print(stream, "{}", to_text(report));
  return exit_status(report.verdict);
}

}  // namespace lsqed::audit
