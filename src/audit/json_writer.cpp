// Writes JSON: requests, and reports.

#include <span>
#include <vector>

#include <lsqed/audit/protocol.hpp>

#include "runtime/text/json.hpp"

namespace lsqed::audit {
namespace {

using text::Json;

/// Whole numbers keep their point, or NumPy would make an array of integers.
Json reals(std::span<const double> values) { return Json::list(values, Json::real); }

Json::Members point(std::span<const double> theta, const char* w = "w", const char* b = "b") {
  return {{w, reals(theta.first(theta.size() - 1))}, {b, Json::real(theta.back())}};
}

Json string_or_null(std::string_view value) { return value.empty() ? Json() : value; }

template <class T>
Json name_or_null(const std::optional<T>& value) {
  return value ? name(*value) : Json();
}

Json names(const std::vector<Operation>& ops) {
  return Json::list(ops, [](Operation op) { return name(op); });
}

Json::Members request_members(const Request& request) {
  Json::Members members{
      {"op", name(request.op)}, {"x", Json::list(request.x, reals)}, {"y", reals(request.y)}};
  if (takes_point(request.op)) members = std::move(members) + point(request.theta);
  if (request.op == Operation::descend)
    members.insert(members.end(), {{"alpha", Json::real(request.alpha)}, {"steps", request.steps}});
  if (request.op == Operation::predict) members.emplace_back("at", Json::list(request.at, reals));
  return members;
}

Json::Members reply_members(Operation op, const Reply& reply) {
  if (reply.kind == Reply::Kind::refusal) return {{"error", reply.message}};
  if (op == Operation::cost) return {{"cost", Json::real(reply.values[0])}};
  if (op == Operation::gradient) return point(reply.values, "dw", "db");
  if (op == Operation::predict) return {{"predictions", reals(reply.values)}};
  Json::Members members = point(reply.values);
  if (!reply.start.empty()) members.emplace_back("start", Json::object(point(reply.start)));
  return members;
}

Json finding_object(const Finding& finding) {
  const Operation op = finding.request.op;
  return Json::object({{"op", name(op)},
                       {"verdict", name(finding.verdict)},
                       {"cause", string_or_null(finding.cause)},
                       {"cause_id", string_or_null(finding.cause_id)},
                       {"data", string_or_null(finding.data)},
                       {"also", names(finding.also)},
                       {"request", Json::object(request_members(finding.request))},
                       {"expected", Json::object(reply_members(op, {.values = finding.expected}))},
                       {"got", Json::object(reply_members(op, finding.got))}});
}

Json table_object(const TableUse& table) {
  return Json::object({{"x", Json::list(table.features)},
                       {"y", table.y},
                       {"rows_used", table.rows_used},
                       {"rows", table.rows}});
}

}  // namespace

std::string format_request(const Request& request, std::uint64_t id) {
  return Json::object(Json::Members{{"id", id}} + request_members(request)).text();
}

std::string to_json(const Report& report) {
  return Json::document({{"verdict", name(report.verdict)},
                         {"convention", name_or_null(report.convention)},
                         {"precision", name_or_null(report.precision)},
                         {"seed", report.seed},
                         {"probes", report.probes},
                         {"passed", report.passed},
                         {"tested", names(report.tested)},
                         {"not_tested", Json::list(report.not_tested, &Untested::what)},
                         {"findings", Json::list(report.findings, finding_object)},
                         {"table", report.table ? table_object(*report.table) : Json()},
                         {"error", string_or_null(report.error)}});
}

}  // namespace lsqed::audit
