#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/exact/shown.hpp>
#include <lsqed/model/results.hpp>
#include <lsqed/proof/user/inputs.hpp>
#include <lsqed/reference/bounds.hpp>

// The functions that a user can have proved. Each says how it is called, what it must
// return, and how far rounding may take it from that. `scale` is that of the convention.

namespace lsqed::user {

/// The numbers of a result: the cost; (dw, db); or (w, b), and then any (vw, vb).
template <class T, Coverage Scope>
using Outputs = Vector<T, (Scope.has_velocity() ? 2 : 1) * (Scope.features + 1)>;

template <class T, Coverage Scope>
using ObjectiveOf = Objective<T, Scope.features + 1>;

template <Coverage Scope>
using BoundsOf = RoundingBounds<Scope.features + 1>;

/// Appends a {w, b} or a {dw, db}.
template <Coverage Scope, class T, std::size_t N>
constexpr void append_result(Vector<T, N>& outputs, const auto& result) {
  const std::size_t before = outputs.size();
  read_result(result, [&](const auto& value) { outputs.push_back(static_cast<T>(value)); });
  if (outputs.size() != before + Scope.features + 1)
    fail("lsqed: the result needs one weight for each feature");
}

/// Appends a θ, with 0 for a b that it does not have.
template <Coverage Scope, class T, std::size_t N>
constexpr void append_theta(Vector<T, N>& outputs, const Theta<T, Scope.features>& theta) {
  for (const T& value : theta) outputs.push_back(value);
  if constexpr (Scope.intercept == Intercept::none) outputs.push_back(T{});
}

template <std::size_t F, std::size_t K>
using Coefficient = std::conditional_t<K == F, shown::bias, shown::weight<static_cast<int>(K)>>;

struct Cost {
  template <std::size_t F, std::size_t K>
  using Output = shown::cost;

  static constexpr auto call(const auto& f, const auto& at) {
    if constexpr (std::is_same_v<decltype(at.lambda), Absent>)
      return f(at.w, at.b);
    else
      return f(at.w, at.b, at.lambda);
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> outputs(const auto& result) {
    return {static_cast<T>(result)};
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> want(const ObjectiveOf<T, Scope>& j,
                                          const ModelArguments<T, Scope>& at, const T& scale) {
    return {scale * j.cost(at.theta())};
  }

  template <Coverage Scope>
  static constexpr Outputs<Wide, Scope> allowed(const ObjectiveOf<Wide, Scope>& j,
                                                const BoundsOf<Scope>& bounds,
                                                const ModelArguments<Wide, Scope>& at, Wide scale) {
    return {bounds.cost(at.theta(), magnitude(j.cost(at.theta())), scale).gram};
  }
};

struct Gradient : Cost {
  template <std::size_t F, std::size_t K>
  using Output = Coefficient<F, K>;

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> outputs(const auto& result) {
    Outputs<T, Scope> values;
    append_result<Scope>(values, result);
    if constexpr (Scope.intercept == Intercept::none) values[Scope.features] = T{};
    return values;
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> want(const ObjectiveOf<T, Scope>& j,
                                          const ModelArguments<T, Scope>& at, const T& scale) {
    return of<T, Scope>(scaled_gradient(j, at, scale));
  }

  template <Coverage Scope>
  static constexpr Outputs<Wide, Scope> allowed(const ObjectiveOf<Wide, Scope>& /*j*/,
                                                const BoundsOf<Scope>& bounds,
                                                const ModelArguments<Wide, Scope>& at, Wide scale) {
    return of<Wide, Scope>(bounds.gradient(at.theta(), scale));
  }

  template <class T, Coverage Scope>
  static constexpr auto scaled_gradient(const ObjectiveOf<T, Scope>& j,
                                        const ModelArguments<T, Scope>& at, const T& scale) {
    if constexpr (Scope.convention == Convention::half_mean)
      return j.gradient(at.theta());
    else
      return scale * j.gradient(at.theta());
  }

 private:
  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> of(const Theta<T, Scope.features>& gradient) {
    Outputs<T, Scope> values;
    append_theta<Scope>(values, gradient);
    return values;
  }
};

struct Step {
  template <std::size_t F, std::size_t K>
  using Output =
      std::conditional_t<K <= F, Coefficient<F, K>, shown::velocity<Coefficient<F, K % (F + 1)>>>;

  /// A step that returns nothing has updated its arguments in place.
  template <class T, Coverage Scope>
  static constexpr auto call(const auto& f, const ModelArguments<T, Scope>& from) {
    ModelArguments<T, Scope> at = from;
    const auto from_state = given(given(given(given(f, at.w), at.b), at.vw), at.vb);
    const auto with_rates = given(given(given(from_state, from.alpha), from.lambda), from.decay);
    const auto step = given(given(with_rates, from.beta), from.update);
    if constexpr (std::is_void_v<decltype(step())>) {
      step();
      return at;
    } else {
      return step();
    }
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> outputs(const auto& result) {
    Outputs<T, Scope> values;
    if constexpr (!Scope.has_velocity()) {
      append_result<Scope>(values, result);
    } else if constexpr (requires { result.w, result.b, result.vw, result.vb; }) {
      append_result<Scope>(values, result);
      append_result<Scope>(values, std::pair{result.vw, result.vb});
    } else {
      const auto& [w, b, vw, vb] = result;
      append_result<Scope>(values, std::pair{w, b});
      append_result<Scope>(values, std::pair{vw, vb});
    }
    return values;
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> want(const ObjectiveOf<T, Scope>& j,
                                          const ModelArguments<T, Scope>& at, const T& scale) {
    const auto g = Gradient::scaled_gradient(j, at, scale);
    return of<T, Scope>(at.rule().step(at.state(), g, at.alpha, Scope.penalised()));
  }

  template <Coverage Scope>
  static constexpr Outputs<Wide, Scope> allowed(const ObjectiveOf<Wide, Scope>& /*j*/,
                                                const BoundsOf<Scope>& bounds,
                                                const ModelArguments<Wide, Scope>& at, Wide scale) {
    return of<Wide, Scope>(bounds.step(at.state(), at.rule(), at.alpha, scale, Scope.penalised()));
  }

 private:
  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> of(const DescentState<T, Scope.features + 1>& state) {
    Outputs<T, Scope> values;
    append_theta<Scope>(values, state.theta);
    if constexpr (Scope.has_velocity()) append_theta<Scope>(values, state.velocity);
    return values;
  }
};

/// An operation whose result is the minimiser. Its function is not given w and b.
template <class Operation>
concept Fitting = requires { Operation::removed_rows; };

/// The rows, of m, that the result depends on.
template <class Operation>
constexpr RowRange rows_used(Coverage scope, std::size_t update, std::size_t m) {
  if constexpr (Fitting<Operation>)
    return {Operation::removed_rows, m};
  else
    return scope.rows_of(update, m);
}

/// Whether there is one right result on m rows, for some data at least.
template <class Operation>
constexpr bool has_answer(Coverage scope, std::size_t m) {
  return !Fitting<Operation> || rows_used<Operation>(scope, 0, m).size() >= scope.fewest_rows();
}

/// The one runner: what a user's function returns on the last m rows, in any scalar.
template <class Operation, class T, Coverage Scope, std::size_t Count>
constexpr Outputs<T, Scope> run(const auto& f, const ModelArguments<T, Scope>& at,
                                const InputRows<T, Scope, Count>& rows, std::size_t m = Count) {
  return Operation::template outputs<T, Scope>(Operation::call(on_rows(f, rows, m), at));
}

/// What it must return, from the sums over the m rows that it uses.
template <class Operation, class T, Coverage Scope>
constexpr Outputs<T, Scope> wanted(const ModelArguments<T, Scope>& at,
                                   const Symmetric<T, Scope.features + 2>& sums, const T& m,
                                   const T& total) {
  return Operation::want(at.objective(sums, total), at, scale_of(Scope.convention, m, total));
}

}  // namespace lsqed::user
