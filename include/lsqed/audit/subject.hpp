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
#include <lsqed/model/results.hpp>

// The audit's front door for C++: plain callables in, a report out.

namespace lsqed::audit {

/// Throw this to decline a request. Any other exception is a refusal.
struct Unsupported {};

/// A (w, b) or a (dw, db). Any pair, tuple or struct of two members converts to it, and members
/// with those names are read by name.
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
    read_result(pair, [&](const auto& value) { values.push_back(static_cast<double>(value)); });
  }

  /// For a trainer that picks its own start.
  Answer started_from(const Answer& own_start) && {
    start = own_start.values;
    return std::move(*this);
  }
};

/// What `Options::with` adds to a request. A function may take it as a last argument.
template <Binary T = double>
struct Extras {
  std::vector<T> weights{};
  T ridge = 0;
  T decay = 0;
  T momentum = 0;
  bool nesterov = false;
  std::size_t batch = 0;
};

/// A function of some arguments, and perhaps of the Extras after them; or none.
template <Binary T, class Result, class... Arguments>
class Callable {
 public:
  Callable() = default;
  Callable(std::nullptr_t) {}

  template <std::invocable<Arguments...> Function>
    requires(!std::same_as<Function, Callable>)
  Callable(Function function)
      : function_([function = std::move(function)](Arguments... arguments,
                                                   const Extras<T>& /*extras*/) mutable -> Result {
          return function(arguments...);
        }) {}

  template <std::invocable<Arguments..., const Extras<T>&> Function>
    requires(!std::invocable<Function, Arguments...>)
  Callable(Function function) : function_(std::move(function)) {}

  explicit operator bool() const { return static_cast<bool>(function_); }

  /// Declines the request if there is no function.
  Result operator()(Arguments... arguments, const Extras<T>& extras = {}) const {
    if (!function_) throw Unsupported{};
    return function_(arguments..., extras);
  }

 private:
  std::function<Result(Arguments..., const Extras<T>&)> function_;
};

/// Any subset of the five operations. A `Row` is a T for code that takes one feature, and a
/// std::vector<T> for code that takes several; w has the same type.
template <Binary T = double, class Row = T>
  requires std::same_as<Row, T> || std::same_as<Row, std::vector<T>>
struct Subject {
  using X = const std::vector<Row>&;
  using Y = const std::vector<T>&;

  Callable<T, double, X, Y, const Row&, T> cost{};                     ///< (x, y, w, b)
  Callable<T, Answer, X, Y, const Row&, T> gradient{};                 ///< (x, y, w, b)
  Callable<T, Answer, X, Y, const Row&, T, T, std::size_t> descend{};  ///< (…, alpha, steps)
  Callable<T, Answer, X, Y> fit{};                                     ///< (x, y)
  Callable<T, std::vector<T>, X, Y, X> predict{};                      ///< (x, y, at)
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

template <Binary T>
Extras<T> extras_of(const Request& request) {
  const UpdateRule<T> rule = as<T>(request.rule());
  return {{request.weights.begin(), request.weights.end()},
          static_cast<T>(request.ridge.value_or(0)),
          rule.decay,
          rule.momentum,
          rule.nesterov,
          rule.batch};
}

template <Binary T, class Row>
Reply call(const Subject<T, Row>& subject, const Request& request) {
  if (!Sequence<Row> && request.features() != 1) return {.kind = Reply::Kind::unsupported};
  const auto reply = [](Answer answer) {
    return Reply{.values = std::move(answer.values), .start = std::move(answer.start)};
  };
  const std::vector<Row> x = to_rows<Row>(request.x);
  const std::vector<T> y(request.y.begin(), request.y.end());
  const Extras<T> extras = extras_of<T>(request);
  const auto w = [&] { return to_row<Row>(request.theta, request.features()); };
  const auto b = [&] { return static_cast<T>(request.theta.back()); };
  const auto alpha = static_cast<T>(request.alpha);
  switch (request.op) {
    case Operation::cost: return {.values = {subject.cost(x, y, w(), b(), extras)}};
    case Operation::gradient: return reply(subject.gradient(x, y, w(), b(), extras));
    case Operation::descend:
      return reply(subject.descend(x, y, w(), b(), alpha, request.steps, extras));
    case Operation::fit: return reply(subject.fit(x, y, extras));
    case Operation::predict: break;
  }
  const std::vector<T> predictions = subject.predict(x, y, to_rows<Row>(request.at), extras);
  return {.values = Values(predictions.begin(), predictions.end())};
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
  options.precision = options.precision.value_or(precision_of<T>);
  return run(responder(subject), options);
}

}  // namespace lsqed::audit
