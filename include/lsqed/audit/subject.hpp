#pragma once

#include <concepts>
#include <cstddef>
#include <exception>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include <lsqed/audit/audit.hpp>
#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/concepts.hpp>

// The audit's front door for C++: plain callables in, a report out.

namespace lsqed::audit {

/// Throw this to decline a request. Any other exception is a refusal.
struct Unsupported {};

/// A (w, b) or a (dw, db). Any pair, tuple or struct of two members converts to it.
struct Answer {
  Values values;
  Values start;

  template <class W, class B>
  Answer(const W& w, const B& b) {
    for (std::size_t j = 0; j < width(w); ++j) values.push_back(static_cast<double>(feature(w, j)));
    values.push_back(static_cast<double>(b));
  }

  template <class Pair>
    requires std::is_class_v<Pair>
  Answer(const Pair& pair) {
    const auto& [w, b] = pair;
    *this = Answer(w, b);
  }

  /// For a trainer that picks its own start.
  Answer started_from(const Answer& own_start) && {
    start = own_start.values;
    return std::move(*this);
  }
};

/// Any subset of the five operations. A `Row` is a T for code that takes one feature, and a
/// std::vector<T> for code that takes several; w has the same type.
template <Binary T = double, class Row = T>
  requires std::same_as<Row, T> || std::same_as<Row, std::vector<T>>
struct Subject {
  using X = const std::vector<Row>&;
  using Y = const std::vector<T>&;

  std::function<double(X x, Y y, const Row& w, T b)> cost{};
  std::function<Answer(X x, Y y, const Row& w, T b)> gradient{};
  std::function<Answer(X x, Y y, const Row& w, T b, T alpha, std::size_t steps)> descend{};
  std::function<Answer(X x, Y y)> fit{};
  std::function<std::vector<T>(X x, Y y, X at)> predict{};
};

template <Binary T = double>
using MultiSubject = Subject<T, std::vector<T>>;

namespace detail {

template <class Row>
Row to_row(const Values& values, std::size_t count) {
  if constexpr (Sequence<Row>)
    return Row(values.data(), values.data() + count);
  else
    return static_cast<Row>(values.front());
}

template <class Row>
std::vector<Row> to_rows(const Rows& rows) {
  std::vector<Row> result;
  result.reserve(rows.size());
  for (const Values& row : rows) result.push_back(to_row<Row>(row, row.size()));
  return result;
}

template <class Callable>
const Callable& provided(const Callable& callable) {
  if (!callable) throw Unsupported{};
  return callable;  // NOLINT(*-const-ref-from-parameter): always a member of the subject
}

template <Binary T, class Row>
Reply call(const Subject<T, Row>& subject, const Request& request) {
  if (!Sequence<Row> && request.features() != 1) return {.kind = Reply::Kind::unsupported};
  const auto reply = [](Answer answer) {
    return Reply{.values = std::move(answer.values), .start = std::move(answer.start)};
  };
  const std::vector<Row> x = to_rows<Row>(request.x);
  const std::vector<T> y(request.y.begin(), request.y.end());
  if (request.op == Operation::fit) return reply(provided(subject.fit)(x, y));
  if (request.op == Operation::predict) {
    const std::vector<T> predictions = provided(subject.predict)(x, y, to_rows<Row>(request.at));
    return {.values = Values(predictions.begin(), predictions.end())};
  }
  const Row w = to_row<Row>(request.theta, request.features());
  const auto b = static_cast<T>(request.theta.back());
  if (request.op == Operation::cost) return {.values = {provided(subject.cost)(x, y, w, b)}};
  if (request.op == Operation::gradient) return reply(provided(subject.gradient)(x, y, w, b));
  return reply(provided(subject.descend)(x, y, w, b, static_cast<T>(request.alpha), request.steps));
}

}  // namespace detail

template <Binary T, class Row>
Responder responder(Subject<T, Row> subject) {
  return [subject = std::move(subject)](const Request& request) -> Reply {
    try {
      return detail::call(subject, request);
    } catch (const Unsupported&) {
      return {.kind = Reply::Kind::unsupported};
    } catch (const std::exception& refusal) {
      return {.kind = Reply::Kind::refusal, .message = refusal.what()};
    } catch (...) {
      return {.kind = Reply::Kind::refusal, .message = "an exception of unknown type"};
    }
  };
}

/// Audits C++ code, which is held to the precision of its interface.
template <Binary T, class Row>
Report run(const Subject<T, Row>& subject, Options options = {}) {
  if (!options.precision)
    options.precision = std::same_as<T, float> ? Precision::binary32 : Precision::binary64;
  return run(responder(subject), options);
}

}  // namespace lsqed::audit
