#include <pybind11/stl.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <lsqed/audit/audit.hpp>
#include <lsqed/audit/protocol.hpp>

#include "core.hpp"

namespace lsqed::python {
namespace {

using namespace py::literals;
using audit::Reply;
using audit::Request;
using audit::Rows;
using audit::Values;

template <class T>
T member(const py::handle& object, const char* name) {
  try {
    return object.attr(name).cast<T>();
  } catch (const py::cast_error&) {
    throw py::value_error(py::str("{} cannot be {!r}").format(name, object.attr(name)));
  }
}

template <class Choices>
auto choice(const Choices& choices, const char* what, const std::string& word) {
  if (const auto found = audit::named(choices, word)) return *found;
  py::list names;
  for (const auto each : choices) names.append(audit::name(each));
  throw py::value_error(py::str("{} must be among {}, not {!r}").format(what, names, word));
}

/// False or None for a setting that the code lacks, True for one to vary, or its fixed value.
template <class T>
audit::Hyperparameter<T> setting(const py::object& settings, const char* name) {
  const py::object value = settings.attr(name);
  if (value.is_none() || value.ptr() == Py_False) return {};
  if (value.ptr() == Py_True) return audit::varied;
  return member<T>(settings, name);
}

audit::Limits limits_of(const py::object& settings) {
  using Count = std::optional<std::size_t>;
  audit::Limits limits{.integers = member<bool>(settings, "integers"),
                       .max_rows = member<Count>(settings, "max_rows").value_or(dynamic),
                       .max_features = member<Count>(settings, "max_features").value_or(dynamic),
                       .few_shapes = member<bool>(settings, "few_shapes")};
  if (const auto range = member<std::optional<std::pair<double, double>>>(settings, "range"))
    limits.range = {range->first, range->second};
  return limits;
}

audit::Options options_of(const py::object& settings) {
  using Word = std::optional<std::string>;
  using Words = std::vector<std::string>;
  audit::Options options;
  options.seed = member<std::uint64_t>(settings, "seed");
  if (const auto word = member<Word>(settings, "convention"))
    options.convention = choice(conventions, "convention", *word);
  if (const auto word = member<Word>(settings, "precision"))
    options.precision = choice(audit::precisions, "precision", *word);
  options.with = {.weights = member<bool>(settings, "weights"),
                  .ridge = setting<double>(settings, "ridge"),
                  .decay = setting<double>(settings, "decay"),
                  .momentum = setting<double>(settings, "momentum"),
                  .nesterov = member<bool>(settings, "nesterov"),
                  .batch = setting<std::size_t>(settings, "batch")};
  options.intercept = intercept_of(settings.attr("intercept"));
  for (const std::string& word : member<Words>(settings, "ops"))
    options.ops.push_back(choice(audit::operations, "ops", word));
  options.limits = limits_of(settings);
  options.tolerance = {.resolution = member<std::optional<double>>(settings, "resolution"),
                       .digits = member<std::optional<int>>(settings, "digits")};
  options.allow = member<Words>(settings, "allow");
  if (const py::object table = settings.attr("data"); !table.is_none())
    options.data.push_back({.x = member<Rows>(table, "x"),
                            .y = member<Values>(table, "y"),
                            .weights = member<Values>(table, "weights")});
  return options;
}

/// For NumPy to read, which is far quicker than a list.
py::bytes packed(std::span<const double> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)};
}

py::dict members_of(const Request& request) {
  return py::dict(
      "op"_a = name(request.op), "features"_a = request.features(),
      "x"_a = packed(request.x.values()), "y"_a = packed(request.y),
      "theta"_a = packed(request.theta), "alpha"_a = request.alpha, "steps"_a = request.steps,
      "at"_a = packed(request.at.values()), "intercept"_a = request.intercept != Intercept::none,
      "weights"_a = packed(request.weights), "ridge"_a = request.ridge, "decay"_a = request.decay,
      "momentum"_a = request.momentum, "nesterov"_a = request.nesterov, "batch"_a = request.batch,
      "size"_a = request.size, "parts"_a = request.parts);
}

py::dict members_of(const audit::Finding& finding) {
  py::list also;
  for (const audit::Operation op : finding.also) also.append(name(op));
  const bool refused = finding.got.kind == Reply::Kind::refusal;
  return py::dict("verdict"_a = name(finding.verdict), "request"_a = members_of(finding.request),
                  "expected"_a = finding.expected, "got"_a = finding.got.values,
                  "refusal"_a = refused ? std::optional(finding.got.message) : std::nullopt,
                  "cause_id"_a = finding.cause_id, "cause"_a = finding.cause, "also"_a = also,
                  "allowed"_a = finding.allowed, "text"_a = to_text(finding));
}

Reply reply_of(const py::object& reply) {
  const auto kind = member<std::string>(reply, "kind");
  if (kind == "unsupported") return {.kind = Reply::Kind::unsupported};
  auto message = member<std::string>(reply, "message");
  if (kind == "malformed") throw audit::BrokenSubject(message);
  if (kind == "refusal") return {.kind = Reply::Kind::refusal, .message = std::move(message)};
  return {.values = member<Values>(reply, "values"),
          .start = member<Values>(reply, "start"),
          .steps = member<std::optional<std::size_t>>(reply, "steps"),
          .costs = member<std::optional<Values>>(reply, "costs")};
}

/// What the subject raises, KeyboardInterrupt included, passes through.
audit::Report run_unlocked(const py::function& subject, const audit::Options& options) {
  const py::gil_scoped_release unlocked;
  const audit::Responder responder = [&](const Request& request) {
    const py::gil_scoped_acquire locked;
    return reply_of(subject(members_of(request)));
  };
  return audit::run(responder, options);
}

}  // namespace

py::dict run_audit(const py::function& subject, const py::object& settings,
                   const std::string& replay) {
  audit::Options options = options_of(settings);
  if (!replay.empty()) options.replay = audit::parse_replay(replay).replay;
  const audit::Report report = run_unlocked(subject, options);
  py::list findings;
  for (const audit::Finding& finding : report.findings) findings.append(members_of(finding));
  return py::dict("findings"_a = findings, "exit_status"_a = exit_status(report),
                  "text"_a = to_text(report), "json"_a = to_json(report),
                  "junit"_a = to_junit(report));
}

}  // namespace lsqed::python
