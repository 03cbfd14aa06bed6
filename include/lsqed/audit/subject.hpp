#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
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

/// The type of w, b and the settings, for data of type T.
template <Datum T>
using ParameterFor = std::conditional_t<Binary<T>, T, double>;

/// A (w, b) or a (dw, db). Any pair, tuple or struct of two members converts to it, and members
/// with those names are read by name.
struct Answer {
  Values values;
  Values start;
  std::optional<std::size_t> steps;
  std::optional<Values> costs;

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

  /// For a trainer that stops early, or takes a fixed number of steps.
  Answer after(std::size_t steps_taken) && {
    steps = steps_taken;
    return std::move(*this);
  }

  /// For a trainer that keeps the cost after each step.
  template <Sequence History>
  Answer with_costs(const History& history) && {
    costs.emplace(std::begin(history), std::end(history));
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

/// Any subset of the operations. A `Row` is a T for code that takes one feature, and a
/// std::vector<T> for code that takes several; w has the same shape.
template <Datum T = double, class Row = T>
  requires std::same_as<Row, T> || std::same_as<Row, std::vector<T>>
struct Subject {
  using R = ParameterFor<T>;
  using Slopes = std::conditional_t<Sequence<Row>, std::vector<R>, R>;
  using X = const std::vector<Row>&;
  using Y = const std::vector<T>&;
  using W = const Slopes&;

  Callable<R, double, X, Y, W, R> cost{};                              ///< (x, y, w, b)
  Callable<R, Answer, X, Y, W, R> gradient{};                          ///< (x, y, w, b)
  Callable<R, Answer, X, Y, W, R, R, std::size_t> descend{};           ///< (…, alpha, steps)
  Callable<R, Answer, X, Y> fit{};                                     ///< (x, y)
  Callable<R, std::vector<R>, X, Y, X> predict{};                      ///< (x, y, at)
  Callable<R, Answer, X, Y, std::size_t> window{};                     ///< (x, y, size)
  Callable<R, Answer, X, Y, const std::vector<std::size_t>&> merge{};  ///< (x, y, parts)
};

template <Datum T = double>
using MultiSubject = Subject<T, std::vector<T>>;

namespace detail {

template <class Row>
Row to_row(std::span<const double> values) {
  if constexpr (Sequence<Row>)
    return Row(values.begin(), values.end());
  else
    return static_cast<Row>(values.front());
}

template <class Row>
std::vector<Row> to_rows(const PackedRows& rows) {
  std::vector<Row> result;
  result.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) result.push_back(to_row<Row>(rows[i]));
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

template <Datum T, class Row>
Reply call(const Subject<T, Row>& subject, const Request& request) {
  using R = ParameterFor<T>;
  using Slopes = typename Subject<T, Row>::Slopes;
  if (!Sequence<Row> && request.features() != 1) return {.kind = Reply::Kind::unsupported};
  const auto reply = [](Answer answer) {
    return Reply{.values = std::move(answer.values),
                 .start = std::move(answer.start),
                 .steps = answer.steps,
                 .costs = std::move(answer.costs)};
  };
  const std::vector<Row> x = to_rows<Row>(request.x);
  const std::vector<T> y(request.y.begin(), request.y.end());
  const Extras<R> extras = extras_of<R>(request);
  const auto w = [&] { return to_row<Slopes>(std::span(request.theta).first(request.features())); };
  const auto b = [&] { return static_cast<R>(request.theta.back()); };
  const auto alpha = static_cast<R>(request.alpha);
  switch (request.op) {
    case Operation::cost: return {.values = {subject.cost(x, y, w(), b(), extras)}};
    case Operation::gradient: return reply(subject.gradient(x, y, w(), b(), extras));
    case Operation::descend:
      return reply(subject.descend(x, y, w(), b(), alpha, request.steps, extras));
    case Operation::fit: return reply(subject.fit(x, y, extras));
    case Operation::window: return reply(subject.window(x, y, request.size, extras));
    case Operation::merge: return reply(subject.merge(x, y, request.parts, extras));
    case Operation::predict: break;
  }
  const std::vector<R> predictions = subject.predict(x, y, to_rows<Row>(request.at), extras);
  return {.values = Values(predictions.begin(), predictions.end())};
}

/// The operations that have a function.
template <Datum T, class Row>
std::vector<Operation> offered_by(const Subject<T, Row>& subject) {
  std::vector<Operation> ops;
  const auto note = [&](Operation op, const auto& function) {
    if (function) ops.push_back(op);
  };
  note(Operation::cost, subject.cost);
  note(Operation::gradient, subject.gradient);
  note(Operation::descend, subject.descend);
  note(Operation::fit, subject.fit);
  note(Operation::predict, subject.predict);
  note(Operation::window, subject.window);
  note(Operation::merge, subject.merge);
  return ops;
}

/// The limits, as far as T holds them.
template <std::integral T>
Limits for_integers(Limits limits) {
  const auto low = static_cast<double>(std::numeric_limits<T>::min());
  const auto high = static_cast<double>(std::numeric_limits<T>::max());
  const Range usual = std::is_signed_v<T> ? sixteen_bits : Range{0, 2 * sixteen_bits.high + 1};
  const Range range =
      limits.range.value_or(Range{std::max(low, usual.low), std::min(high, usual.high)});
  if (range.low < low || range.high > high)
    throw std::invalid_argument("lsqed: the range must be one that the integer type can hold");
  limits.range = range;
  limits.integers = true;
  return limits;
}

}  // namespace detail

template <Datum T, class Row>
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

/// Audits C++ code, which is held to the precision of its interface, or to its integers.
template <Datum T, class Row>
Report run(const Subject<T, Row>& subject, Options options = {}) {
  if constexpr (Binary<T>)
    options.precision = options.precision.value_or(precision_of<T>);
  else
    options.limits = detail::for_integers<T>(options.limits);
  if (options.ops.empty() && (subject.window || subject.merge))
    options.ops = detail::offered_by(subject);
  return run(responder(subject), options);
}

}  // namespace lsqed::audit
