#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <lsqed/model/results.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/ranges/domain.hpp>
#include <lsqed/ranges/operators.hpp>

// Calls a user's function on values from a domain, in any scalar: ranges, or real numbers.

namespace lsqed::ranged {

/// By their number, the arguments that a function takes.
enum class Form {
  unknown,
  calibration,  ///< f(x)
  fit,          ///< f(x, y)
  prediction,   ///< f(x, w, b)
  sum,          ///< f(x, y, w, b): a cost or a gradient
  step,         ///< f(x, y, w, b, alpha)
};

/// All that the types of a call depend on.
struct CallShape {
  Form form = Form::unknown;
  std::size_t x_width = 1;
  std::size_t w_width = 1;
  std::size_t rows = 1;  ///< The most.

  constexpr bool has_rows() const { return form == Form::fit || form >= Form::sum; }
  constexpr bool has_parameters() const { return form >= Form::prediction; }
  /// Room for (w, b) twice, or for a few sums.
  constexpr std::size_t outputs() const { return 2 * (x_width < w_width ? w_width : x_width) + 6; }
};

/// A span whose commonest members cost the compiler a fifth of the steps.
template <class T>
class Column : public std::span<const T> {
 public:
  constexpr Column(std::span<const T> all)
      : std::span<const T>(all), first_(all.data()), size_(all.size()) {}

  constexpr const T& operator[](std::size_t i) const { return first_[i]; }
  constexpr std::size_t size() const { return size_; }

 private:
  const T* first_;
  std::size_t size_;
};

template <class T, class Element>
using ColumnOf = std::conditional_t<RangedScalar<T>, Column<Element>, std::span<const Element>>;

template <class F>
concept IsFold = requires(F f) { f.start, f.add, f.finish; };

template <class T, class F, CallShape S>
constexpr bool takes() {
  using Row = const user::Row<T, S.x_width>&;
  using X = ColumnOf<T, user::Row<T, S.x_width>>;
  using Y = ColumnOf<T, T>;
  using W = const user::Row<T, S.w_width>&;
  if constexpr (IsFold<F>)  // It takes any number of arguments.
    return S.form ==
           (requires(F f, W w, T m) { f.finish(f.start(w), m); } ? Form::sum : Form::step);
  else if constexpr (S.form == Form::calibration)
    return std::is_invocable_v<F, Row>;
  else if constexpr (S.form == Form::fit)
    return std::is_invocable_v<F, X, Y>;
  else if constexpr (S.form == Form::prediction)
    return std::is_invocable_v<F, Row, W, const T&>;
  else if constexpr (S.form == Form::sum)
    return std::is_invocable_v<F, X, Y, W, const T&>;
  else
    return std::is_invocable_v<F, X, Y, user::Row<T, S.w_width>&, T&, const T&>;
}

/// The longest list of arguments that F takes.
template <class T, class F, CallShape S>
constexpr CallShape shape_taken() {
  if constexpr (S.form == Form::unknown)
    return S;  // NOLINT(bugprone-branch-clone): each branch has its own meaning
  else if constexpr (takes<T, F, S>())
    return {S.form, S.x_width, S.w_width, S.has_rows() ? S.rows : 1};
  else
    return shape_taken<
        T, F, CallShape{Form{static_cast<int>(S.form) - 1}, S.x_width, S.w_width, S.rows}>();
}

/// Calls `take` for each member of a struct: of two, for w and then b; of more, in their order.
template <class Result>
constexpr void each_member(const Result& result, const auto& take) {
  const auto take_each = [&](const auto&... members) { (take(members), ...); };
  if constexpr (std::is_aggregate_v<Result> && requires { Result{{}, {}, {}, {}}; }) {
    const auto& [first, second, third, fourth] = result;
    take_each(first, second, third, fourth);
  } else if constexpr (std::is_aggregate_v<Result> && requires { Result{{}, {}, {}}; }) {
    const auto& [first, second, third] = result;
    take_each(first, second, third);
  } else {
    read_result(result, take);
  }
}

/// Calls `take` for each number in a result.
template <class Result>
constexpr void each_number(const Result& result, const auto& take) {
  const auto take_all = [&](const auto& part) { each_number(part, take); };
  if constexpr (RangedScalar<Result> || BuiltInConstant<Result>) {
    take(result);
  } else if constexpr (Sequence<Result>) {
    for (std::size_t j = 0; j < width(result); ++j) take_all(result[j]);
  } else if constexpr (requires { std::tuple_size<Result>::value; }) {
    using std::get;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (take_all(get<I>(result)), ...);
    }(std::make_index_sequence<std::tuple_size_v<Result>>{});
  } else if constexpr (requires { result.has_value(), *result; }) {
    if (result.has_value()) take_all(*result);
  } else {
    each_member(result, take_all);
  }
}

/// Which argument a value is for.
enum class Argument { x, y, parameter };

/// Rows repeat after so many, which makes a long table cheap.
inline constexpr std::size_t repeat = 13;

/// Fills the last m rows. `draw(range, argument, index)` gives a value.
template <class T, Coverage Scope, std::size_t Count>
constexpr void fill(user::InputRows<T, Scope, Count>& rows, const Domain& domain, std::size_t m,
                    const auto& draw) {
  // A copy of an integer range would be taken for the very same value.
  constexpr bool copies = !RangedScalar<T> || Binary<NumberOf<T>>;
  const std::size_t first = Count - m;
  const std::size_t drawn = copies && m > repeat ? first + repeat : Count;
  for (std::size_t i = first; i < drawn; ++i) {
    const std::size_t place = (i - first) % repeat * (Scope.features + 1);
    std::size_t j = 0;
    auto next = [&](user::Role /*role*/) {
      const std::size_t column = j;
      ++j;
      return draw(domain.x[column], Argument::x, place + column);
    };
    user::draw<T>(rows.x[i], next, user::Role::any);
    rows.y[i] = draw(domain.y, Argument::y, place + j);
  }
  for (std::size_t i = drawn; i < Count; ++i) rows.x[i] = rows.x[i - repeat];
  for (std::size_t i = drawn; i < Count; ++i) rows.y[i] = rows.y[i - repeat];
}

template <class T, std::size_t Width>
constexpr auto parameters(const Domain& domain, const auto& draw) {
  std::size_t drawn = 0;
  return user::ModelArguments<T, Coverage{.features = Width}>([&](user::Role /*role*/) {
    const std::size_t k = drawn;
    ++drawn;
    if (k < Width) return draw(domain.w[k], Argument::parameter, k);
    return draw(k == Width ? domain.b : domain.alpha, Argument::parameter, k);
  });
}

/// Whether a step that gives this result may leave its new w and b in its arguments.
template <class T, class F, CallShape S, class Result>
constexpr bool updates_in_place() {
  using X = ColumnOf<T, user::Row<T, S.x_width>>;
  if constexpr (std::is_void_v<Result> || RangedScalar<Result> || BuiltInConstant<Result>)
    return true;
  else
    return !std::is_invocable_v<F, X, ColumnOf<T, T>, user::Row<T, S.w_width>, T, const T&>;
}

/// Hands `take` what a step returns, such as its loss, and then any w and b that it updated.
template <class T, class F, CallShape S>
constexpr void call_step(const auto& on_rows, auto at, const auto& take) {
  const auto step = [&] { return on_rows(at.w, at.b, std::as_const(at.alpha)); };
  using Result = decltype(step());
  if constexpr (std::is_void_v<Result>)
    step();
  else
    each_number(step(), take);
  if constexpr (updates_in_place<T, F, S, Result>()) each_number(at, take);
}

/// Runs f on m rows, and hands each number of its result to `take`.
template <class T, CallShape S>
constexpr void call(const auto& f, const Domain& domain, std::size_t m, const auto& draw,
                    const auto& take) {
  const auto at = parameters<T, S.w_width>(domain, draw);
  user::InputRows<T, Coverage{.features = S.x_width}, S.rows> rows;
  fill(rows, domain, m, draw);
  if constexpr (S.form == Form::calibration) {
    each_number(f(std::as_const(rows.x[0])), take);
  } else if constexpr (S.form == Form::prediction) {
    each_number(f(std::as_const(rows.x[0]), at.w, at.b), take);
  } else {
    const auto on_columns = [&](ColumnOf<T, user::Row<T, S.x_width>> x, ColumnOf<T, T> y,
                                auto&... rest) { return f(x, y, rest...); };
    const auto on_rows = user::on_rows(on_columns, rows, m);
    if constexpr (S.form == Form::fit)
      each_number(on_rows(), take);
    else if constexpr (S.form == Form::sum)
      each_number(user::Cost::call(on_rows, at), take);
    else
      call_step<T, decltype(f), S>(on_rows, at, take);
  }
}

}  // namespace lsqed::ranged
