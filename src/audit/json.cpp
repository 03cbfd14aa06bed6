// Writes JSON. JsonCpp's writer gives 17 digits, where the shortest that read back are wanted.

#include "audit/json.hpp"

#include <fmt/format.h>

#include <span>
#include <vector>

#include <lsqed/audit/protocol.hpp>

#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::audit {
namespace {

/// Always with a point or an exponent, or NumPy would make an array of integers.
std::string real(double value) {
  std::string digits = text::json_number(value);
  if (digits.find_first_of(".en") == std::string::npos) digits += ".0";
  return digits;
}

template <class Items, class Write>
std::string list(const Items& items, Write write) {
  std::string result = "[";
  for (const auto& item : items) result.append(result.size() > 1 ? "," : "").append(write(item));
  return result + ']';
}

std::string reals(std::span<const double> values) { return list(values, real); }

std::string point(std::span<const double> theta, std::string_view prefix = "") {
  return fmt::format(R"("{0}w":{1},"{0}b":{2})", prefix, reals(theta.first(theta.size() - 1)),
                     real(theta.back()));
}

std::string string_or_null(std::string_view value) {
  return value.empty() ? "null" : text::json_string(value);
}

template <class T>
std::string name_or_null(const std::optional<T>& value) {
  return string_or_null(value ? name(*value) : "");
}

std::string names(const std::vector<Operation>& ops) {
  return list(ops, [](Operation op) { return text::json_string(name(op)); });
}

std::string finding_object(const Finding& finding) {
  const Operation op = finding.request.op;
  return fmt::format(R"({{"op":"{}","verdict":"{}","cause":{},"cause_id":{},"data":{},"also":{},)"
                     R"("request":{{{}}},"expected":{},"got":{}}})",
                     name(op), name(finding.verdict), string_or_null(finding.cause),
                     string_or_null(finding.cause_id), string_or_null(finding.data),
                     names(finding.also), request_members(finding.request),
                     reply_object(op, {.values = finding.expected}), reply_object(op, finding.got));
}

std::string table_object(const std::optional<TableUse>& table) {
  if (!table) return "null";
  return fmt::format(R"({{"x":{},"y":{},"rows_used":{},"rows":{}}})",
                     list(table->features, text::json_string), text::json_string(table->y),
                     table->rows_used, table->rows);
}

}  // namespace

std::string request_members(const Request& request) {
  std::string members = fmt::format(R"("op":"{}","x":{},"y":{})", name(request.op),
                                    list(request.x, reals), reals(request.y));
  if (takes_point(request.op)) members += ',' + point(request.theta);
  if (request.op == Operation::descend)
    members += fmt::format(R"(,"alpha":{},"steps":{})", real(request.alpha), request.steps);
  if (request.op == Operation::predict) members += R"(,"at":)" + list(request.at, reals);
  return members;
}

std::string reply_object(Operation op, const Reply& reply) {
  if (reply.kind == Reply::Kind::refusal)
    return fmt::format(R"({{"error":{}}})", text::json_string(reply.message));
  if (op == Operation::cost) return fmt::format(R"({{"cost":{}}})", real(reply.values[0]));
  if (op == Operation::predict) return fmt::format(R"({{"predictions":{}}})", reals(reply.values));
  std::string members = point(reply.values, op == Operation::gradient ? "d" : "");
  if (!reply.start.empty()) members += fmt::format(R"(,"start":{{{}}})", point(reply.start));
  return '{' + members + '}';
}

std::string format_request(const Request& request, std::uint64_t id) {
  return fmt::format(R"({{"id":{},{}}})", id, request_members(request));
}

std::string to_json(const Report& report) {
  return fmt::format(
      R"({{"verdict":"{}","convention":{},"precision":{},"seed":{},"probes":{},"passed":{},)"
      R"("tested":{},"not_tested":{},"findings":{},"table":{},"error":{}}})"
      "\n",
      name(report.verdict), name_or_null(report.convention), name_or_null(report.precision),
      report.seed, report.probes, report.passed, names(report.tested),
      list(report.not_tested, [](const Untested& gap) { return text::json_string(gap.what); }),
      list(report.findings, finding_object), table_object(report.table),
      string_or_null(report.error));
}

}  // namespace lsqed::audit
