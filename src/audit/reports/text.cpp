#include "audit/reports/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

std::string names_of(const std::vector<Operation>& ops) {
  std::vector<std::string> names(ops.size());
  std::ranges::transform(ops, names.begin(), [](Operation op) { return name(op); });
  return joined(names);
}

std::string summary(const Report& report) {
  std::string count = text::counted(report.probes, "probe");
  if (report.passed < report.probes) count = text::grouped(report.passed) + " of " + count;
  std::vector<Operation> judged;
  judged.reserve(report.tested.size());
  for (const auto& [op, verdict] : report.tested) judged.push_back(op);
  std::vector<std::string> terms;
  if (report.convention) terms.push_back(fmt::format("{} cost", name(*report.convention)));
  if (report.precision) terms.push_back(fmt::format("{} precision", name(*report.precision)));
  terms.push_back(fmt::format("seed {}", report.seed));
  const bool excused =
      !report.findings.empty() && report.broken.empty() && exit_status(report) == 0;
  return fmt::format("{}{}: passed {} on {} ({}){}\n", name(report.verdict),
                     excused ? ", but allowed" : "", count, names_of(judged), joined(terms),
                     report.broken.empty() ? "" : "; it broke on " + names_of(report.broken));
}

/// What the verdict is confined to.
std::string limits_line(const Limits& limits, const Tolerance& tolerance) {
  std::vector<std::string> terms;
  if (limits.range)
    terms.push_back(fmt::format("{} from {} to {}", limits.integers ? "integers" : "values",
                                limits.range->low, limits.range->high));
  if (limits.max_rows != dynamic) terms.push_back("up to " + text::counted(limits.max_rows, "row"));
  if (limits.max_features != dynamic)
    terms.push_back("up to " + text::counted(limits.max_features, "feature"));
  if (limits.few_shapes) terms.emplace_back("few shapes of table");
  if (tolerance.resolution)
    terms.push_back(fmt::format("a resolution of {}", *tolerance.resolution));
  if (tolerance.digits)
    terms.push_back(fmt::format("{} digits on well-conditioned data", *tolerance.digits));
  return entry("within", joined(terms));
}

/// One line, on which those with the same reason share it.
std::string untested_line(const std::vector<Untested>& gaps) {
  std::string line;
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const bool last = i + 1 == gaps.size();
    line += gaps[i].what;
    if (last || gaps[i + 1].why != gaps[i].why) line += fmt::format(" ({})", gaps[i].why);
    if (!last) line += ", ";
  }
  return entry("not tested", line);
}

std::string stopping_lines(const Stopping& stopping) {
  const Request& example = stopping.example;
  std::string lines = fmt::format(
      "descend took its own number of steps in {}, with up to {:.3g}% of the way to the minimum "
      "left (median {:.3g}%)\n{}\n",
      text::counted(stopping.runs, "run"), 100 * stopping.largest_distance,
      100 * stopping.median_distance, describe(example));
  for (std::size_t k = 0; k < stopping.got.size(); ++k)
    lines += fmt::format("{}: the minimum has {}, and it stopped at {}\n", label(example, k),
                         answer(stopping.minimum[k]), answer(stopping.got[k]));
  return entry("stopped", lines);
}

std::string shown(const Mismatch& mismatch) {
  return fmt::format("{}: expected {}, got {}", mismatch.label, mismatch.expected,
                     answer(mismatch.got));
}

std::string table_line(const TableUse& table, const std::optional<Verdict>& verdict) {
  std::string line = fmt::format("{} against {}, ", table.y, joined(table.features));
  if (table.rows_used < table.rows) line += text::grouped(table.rows_used) + " of ";
  line += text::counted(table.rows, "row") + table.remarks;
  return entry("data", verdict ? fmt::format("{}: {}", line, name(*verdict)) : line);
}

}  // namespace

std::string joined(const std::vector<std::string>& words) {
  return fmt::to_string(fmt::join(words, ", "));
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
  if (request.op == Operation::window) result += fmt::format(", size={}", request.size);
  if (request.op == Operation::merge)
    result += ", parts=" + list(request.parts, [](std::size_t n) { return std::to_string(n); });
  return result + extras(request);
}

std::string to_text(const Finding& finding) {
  const Request& request = finding.request;
  const bool refused = finding.got.kind == Reply::Kind::refusal;
  std::string lines = fmt::format("{}  {}\n", name(request.op), describe(request));
  if (const std::size_t taken = finding.got.steps.value_or(request.steps); taken != request.steps)
    lines += fmt::format("judged after the {} that it reports\n", text::counted(taken, "step"));
  for (std::size_t i = 0; i < std::min(finding.mismatches.size(), longest_list); ++i) {
    const std::size_t k = finding.mismatches[i];
    lines += fmt::format("{}: expected {}, got {}\n", label(request, k), finding.expected[k],
                         refused ? "a refusal" : answer(finding.got.values[k]));
  }
  if (refused) lines += fmt::format("it said: {}\n", finding.got.message);
  if (finding.history) lines += shown(*finding.history) + '\n';
  if (!finding.data.empty())
    lines +=
        fmt::format("loses {} {}\n", finding.loses_feature ? "a whole feature, given" : "digits on",
                    finding.data);
  if (!finding.cause.empty()) lines += fmt::format("cause: {}\n", finding.cause);
  if (!finding.also.empty()) lines += fmt::format("also in: {}\n", names_of(finding.also));
  if (finding.worst)
    lines += fmt::format("worst of {}: {}\n", text::counted(finding.failures, "failure"),
                         shown(*finding.worst));
  if (finding.allowed)
    lines += "allowed\n";
  else if (!finding.cause_id.empty())
    lines += fmt::format("cause id: {}\n", finding.cause_id);
  return entry(name(finding.verdict), lines);
}

std::string error_text(const Report& report) { return entry("error", report.error); }

std::string to_text(const Report& report) {
  std::string result;
  if (report.table) result = table_line(*report.table, report.data_verdict);
  for (const Finding& finding : report.findings) result += to_text(finding);
  for (const Untested& gap : report.missing)
    result += entry(name(Verdict::inconclusive), fmt::format("{}: {}", gap.what, gap.why));
  result += error_text(report);
  if (report.stopping) result += stopping_lines(*report.stopping);
  result += untested_line(report.not_tested);
  if (report.tested.empty()) return result;
  return result + limits_line(report.limits, report.tolerance) + summary(report);
}

int conclude(const Report& report) {
  // A build that keeps the standard output in a file shows only the standard error.
  const int status = exit_status(report);
  fmt::print(status == 0 ? stdout : stderr, "{}", to_text(report));
  return status;
}

}  // namespace lsqed::audit
