#include <fmt/format.h>

#include <algorithm>

#include <lsqed/audit/report.hpp>

#include "runtime/text/escape.hpp"

namespace lsqed::audit {
namespace {

/// html_text would spell out the newlines.
std::string xml_lines(std::string_view lines) {
  std::string result;
  for (auto end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
    result += text::html_text(lines.substr(0, end)) + '\n';
    lines.remove_prefix(end + 1);
  }
  return result;
}

std::string test_case(std::string_view title, std::string_view content) {
  return fmt::format("  <testcase classname=\"lsqed.audit\" name=\"{}\">{}</testcase>\n",
                     text::html_text(title), content);
}

/// The failure element of an operation, or nothing if it passed.
std::string failure_of(const Report& report, Operation op) {
  const Finding* worst = nullptr;
  std::string details;
  for (const Finding& finding : report.findings) {
    if (finding.allowed) continue;
    if (finding.request.op != op && !std::ranges::contains(finding.also, op)) continue;
    if (worst == nullptr) worst = &finding;
    details += to_text(finding);
  }
  if (worst == nullptr) return {};
  return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", name(worst->verdict),
                     text::html_text(worst->cause.empty() ? name(worst->verdict) : worst->cause),
                     xml_lines(details));
}

std::string error_of(const Report& report) {
  return fmt::format(R"(<error message="{}">{}</error>)",
                     text::html_text(report.error.substr(0, report.error.find('\n'))),
                     xml_lines(report.error + '\n'));
}

}  // namespace

std::string to_junit(const Report& report) {
  const std::size_t of_subject = !report.error.empty() && report.broken.empty() ? 1 : 0;
  const std::size_t other_cases = report.not_tested.size() + report.missing.size() + of_subject;
  const std::size_t errors = report.missing.size() + report.broken.size() + of_subject;
  std::size_t failures = 0;
  std::string cases;
  for (const auto& [op, verdict] : report.tested) {
    const std::string failure = failure_of(report, op);
    failures += failure.empty() ? 0 : 1;
    const bool broke = std::ranges::contains(report.broken, op);
    cases += test_case(name(op), broke ? failure + error_of(report) : failure);
  }
  for (const Untested& gap : report.not_tested)
    cases +=
        test_case(gap.what, fmt::format(R"(<skipped message="{}"/>)", text::html_text(gap.why)));
  for (const Untested& gap : report.missing)
    cases += test_case(
        "enough of " + gap.what,
        fmt::format(R"(<error type="inconclusive" message="{}"/>)", text::html_text(gap.why)));
  if (of_subject != 0) cases += test_case("subject", error_of(report));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"lsqed audit\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
      "  <properties><property name=\"seed\" value=\"{}\"/></properties>\n"
      "{}</testsuite>\n",
      report.tested.size() + other_cases, failures, errors, report.not_tested.size(), report.seed,
      cases);
}

}  // namespace lsqed::audit
