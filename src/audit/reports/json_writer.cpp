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
  Json::Members members{{"op", name(request.op)},
                        {"x", Json::list(request.x.unpacked(), reals)},
                        {"y", reals(request.y)}};
  const auto add = [&](bool present, const char* key, const Json& value) {
    if (present) members.emplace_back(key, value);
  };
  const auto add_setting = [&](const char* key, const std::optional<double>& value) {
    add(value.has_value(), key, Json::real(value.value_or(0)));
  };
  const Description& about = request.about();
  if (about.takes_point) members = std::move(members) + point(request.theta);
  add(about.takes_steps, "alpha", Json::real(request.alpha));
  add(about.takes_steps, "steps", request.steps);
  add(about.takes_queries(), "at", Json::list(request.at.unpacked(), reals));
  add(request.op == Operation::window, "size", request.size);
  add(request.op == Operation::merge, "parts", Json::list(request.parts));
  add(request.intercept == Intercept::none, "intercept", false);
  add(request.intercept == Intercept::penalised, "penalise_intercept", true);
  add(!request.weights.empty(), "weights", reals(request.weights));
  add_setting("ridge", request.ridge);
  add_setting("decay", request.decay);
  add_setting("momentum", request.momentum);
  add(request.nesterov, "nesterov", true);
  add(request.batch.has_value(), "batch", request.batch);
  return members;
}

Json::Members reply_members(Operation op, const Reply& reply) {
  if (reply.kind == Reply::Kind::refusal) return {{"error", reply.message}};
  const char* const key = about(op).key;
  if (about(op).answer == Description::AnswerForm::number)
    return {{key, Json::real(reply.values[0])}};
  if (about(op).takes_queries()) return {{key, reals(reply.values)}};
  Json::Members members = point(reply.values, key, about(op).bias_key);
  if (!reply.start.empty()) members.emplace_back("start", Json::object(point(reply.start)));
  if (reply.steps) members.emplace_back("steps", *reply.steps);
  if (reply.costs) members.emplace_back("costs", reals(*reply.costs));
  return members;
}

Json mismatch_or_null(const std::optional<Mismatch>& mismatch) {
  if (!mismatch) return {};
  return Json::object({{"what", mismatch->label},
                       {"expected", Json::real(mismatch->expected)},
                       {"got", Json::real(mismatch->got)}});
}

Json request_object(const Request& request) { return Json::object(request_members(request)); }

Json finding_object(const Finding& finding) {
  const Operation op = finding.request.op;
  return Json::object({{"op", name(op)},
                       {"verdict", name(finding.verdict)},
                       {"cause", string_or_null(finding.cause)},
                       {"cause_id", string_or_null(finding.cause_id)},
                       {"data", string_or_null(finding.data)},
                       {"also", names(finding.also)},
                       {"request", request_object(finding.request)},
                       {"expected", Json::object(reply_members(op, {.values = finding.expected}))},
                       {"got", Json::object(reply_members(op, finding.got))},
                       {"history", mismatch_or_null(finding.history)},
                       {"failures", finding.failures},
                       {"worst", mismatch_or_null(finding.worst)},
                       {"loses_feature", finding.loses_feature},
                       {"allowed", finding.allowed}});
}

Json stopping_object(const Stopping& stopping) {
  return Json::object({{"runs", stopping.runs},
                       {"median_distance", Json::real(stopping.median_distance)},
                       {"largest_distance", Json::real(stopping.largest_distance)},
                       {"request", request_object(stopping.example)},
                       {"minimum", Json::object(point(stopping.minimum))},
                       {"got", Json::object(point(stopping.got))}});
}

Json limits_object(const Limits& limits) {
  const auto count_or_null = [](std::size_t most) { return most == dynamic ? Json() : most; };
  return Json::object(
      {{"range", limits.range ? reals(Values{limits.range->low, limits.range->high}) : Json()},
       {"integers", limits.integers},
       {"max_rows", count_or_null(limits.max_rows)},
       {"max_features", count_or_null(limits.max_features)},
       {"few_shapes", limits.few_shapes}});
}

Json table_object(const TableUse& table, const std::optional<Verdict>& verdict) {
  return Json::object({{"x", Json::list(table.features)},
                       {"y", table.y},
                       {"rows_used", table.rows_used},
                       {"rows", table.rows},
                       {"verdict", name_or_null(verdict)}});
}

/// null for an operation that was not tested.
Json verdict_of_each(const Report& report) {
  Json::Members members;
  for (const Operation op : operations) {
    if (report.tested.contains(op))
      members.emplace_back(name(op), name(report.tested.at(op)));
    else if (!about(op).streams)
      members.emplace_back(name(op), Json());
  }
  return Json::object(members);
}

Json gap_object(const Untested& gap) {
  return Json::object({{"what", gap.what}, {"why", gap.why}});
}

}  // namespace

std::string format_request(const Request& request, std::uint64_t id) {
  return Json::object(Json::Members{{"id", id}} + request_members(request)).text();
}

std::string to_json(const Report& report) {
  std::vector<Operation> tested;
  tested.reserve(report.tested.size());
  for (const auto& [op, verdict] : report.tested) tested.push_back(op);
  const auto [resolution, digits] = report.tolerance;
  return Json::document(
      {{"verdict", name(report.verdict)},
       {"convention", name_or_null(report.convention)},
       {"precision", name_or_null(report.precision)},
       {"seed", report.seed},
       {"limits", limits_object(report.limits)},
       {"resolution", resolution ? Json::real(*resolution) : Json()},
       {"digits", digits},
       {"probes", report.probes},
       {"passed", report.passed},
       {"operations", verdict_of_each(report)},
       {"tested", names(tested)},
       {"not_tested", Json::list(report.not_tested, &Untested::what)},
       {"missing", Json::list(report.missing, gap_object)},
       {"findings", Json::list(report.findings, finding_object)},
       {"stopping", report.stopping ? stopping_object(*report.stopping) : Json()},
       {"broken", names(report.broken)},
       {"broke_on", Json::list(report.broke_on, request_object)},
       {"table", report.table ? table_object(*report.table, report.data_verdict) : Json()},
       {"error", string_or_null(report.error)}});
}

}  // namespace lsqed::audit
