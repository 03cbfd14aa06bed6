#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/refusal.hpp>
#include <lsqed/symbolic/symbol.hpp>

// Proves a user's function for one number of rows at a time, or finds small numbers that refute it.

namespace lsqed {

/// What a proof of a user's function covers.
struct Coverage {
  std::size_t rows = 17;     ///< Every row count from 1 to this.
  std::size_t features = 1;  ///< Above 1, w and each row of x are a std::array of this size.
  Convention convention = Convention::half_mean;
};

template <class Output, class X, class Y, class W, class B, class Alpha, shown::got Got,
          shown::want Want, shown::difference Difference>
struct CounterExample {
  constexpr operator bool() const {
    static_assert(user::refused<Output>, "lsqed: your function is wrong on this input");
    return true;
  }
};

template <class Rows>
struct CannotRunOnSymbols {
  constexpr operator bool() const {
    static_assert(
        user::refused<Rows>,
        "lsqed: your function cannot run on symbols. It may use std::pow, a comparison or a double "
        "accumulator, divide by data or by zero, or pass the compiler's step limit. "
        "The run-time audit can check it: docs/audit.md");
    return true;
  }
};

namespace user {

/// What the user's function returns, as polynomials.
template <class Operation, std::size_t F>
constexpr Theta<Polynomial, F> polynomials_of(const auto& result) {
  Theta<Polynomial, F> values;
  for (const Symbol& symbol : Operation::template outputs<Symbol, F>(result))
    values.push_back(polynomial_of(symbol));
  return values;
}

/// The outputs of the user's function and of the library's on the same inputs.
template <class Operation, auto Function, Coverage Scope, std::size_t Rows>
struct Trial {
  static constexpr std::size_t f = Scope.features;

  static constexpr Theta<Polynomial, f> got(auto next_value) {
    const Inputs<Symbol, f, Rows> in([&] { return Polynomial(next_value()); });
    return polynomials_of<Operation, f>(Operation::call(Function, in, in.x_span(), in.y_span()));
  }

  /// The variables are a parameter, or clang would run the function again for each of its warnings.
  static constexpr bool gives(const Theta<Polynomial, f>& wanted, FreshVariables fresh = {}) {
    return got(fresh) == wanted;
  }

  static constexpr Theta<Polynomial, f> want(auto next_value) {
    return Operation::want(Inputs<Polynomial, f, Rows>(next_value),
                           scale_of(Scope.convention, Polynomial(Rows)));
  }
};

/// The variables of the parameters and of row i, as a Trial names them.
template <std::size_t F>
constexpr Inputs<Polynomial, F, 1> symbolic_row(std::size_t i) {
  FreshVariables fresh;
  std::size_t drawn = 0;
  return Inputs<Polynomial, F, 1>([&] {
    if (drawn++ == F + 2)
      for (std::size_t passed = 0; passed < i * (F + 1); ++passed) fresh();
    return fresh();
  });
}

template <class Operation, std::size_t F>
inline constexpr auto symbolic_base = base_of<Operation>(symbolic_row<F>(0));

/// The library's result is a base plus the mean of a share from each row. This is the sum of the
/// first shares; a new row count then costs one more row, not all of them again.
template <class Operation, std::size_t F, std::size_t Rows>
inline constexpr Theta<Polynomial, F> symbolic_shares = [] {
  const auto last = share_of<Operation>(symbolic_row<F>(Rows - 1), symbolic_base<Operation, F>);
  if constexpr (Rows == 1)
    return last;
  else
    return symbolic_shares<Operation, F, Rows - 1> + last;
}();

template <class Operation, Coverage Scope, std::size_t Rows>
inline constexpr auto symbolic_want = scale_of(Scope.convention, Polynomial(Rows)) / Rows *
                                          symbolic_shares<Operation, Scope.features, Rows> +
                                      symbolic_base<Operation, Scope.features>;

/// Small whole numbers, as (w…, b, α, x…, y, x…, y, …), growing more varied with the attempt.
struct SmallNumbers {
  std::uint32_t attempt = 0;
  std::uint32_t drawn = 0;

  constexpr int operator()() {
    ++drawn;
    const std::uint32_t mixed =
        (drawn * 2654435761U + attempt * 40503U) * (2 * (drawn + attempt) + 1);
    return 1 + static_cast<int>((mixed >> 16) % (4 + attempt));
  }
};

struct Mismatch {
  std::uint32_t attempt;
  std::size_t output;
  double got, want, difference;
};

/// Polynomials that differ agree at few points, so this ends within an attempt or two.
template <class T>
constexpr Mismatch find_mismatch() {
  const auto value = [](const Polynomial& constant) {
    return constant.evaluate([](Variable) { return 0; });
  };
  for (std::uint32_t attempt = 0; attempt < 12; ++attempt) {
    const auto got = T::got(SmallNumbers{attempt});
    const auto want = T::want(SmallNumbers{attempt});
    for (std::size_t k = 0; k < want.size(); ++k)
      if (got[k] != want[k])
        return {attempt, k, as<double>(value(got[k])), as<double>(value(want[k])),
                as<double>(value(got[k] - want[k]))};
  }
  fail("lsqed: your function is not proved, though no small input refutes it");
}

template <class Operation, std::size_t F, std::size_t Rows, Mismatch M, std::size_t... X,
          std::size_t... Y, std::size_t... W>
constexpr auto counter_example(std::index_sequence<X...> /*x*/, std::index_sequence<Y...> /*y*/,
                               std::index_sequence<W...> /*w*/) {
  constexpr Inputs<int, F, Rows> in(SmallNumbers{M.attempt});
  using Alpha = std::conditional_t<std::is_same_v<Operation, Step>, shown::alpha<in.alpha>, void>;
  return std::type_identity<CounterExample<
      typename Operation::template Output<F, M.output>, shown::x<feature(in.x[X / F], X % F)...>,
      shown::y<in.y[Y]...>, shown::w<feature(in.w, W)...>, shown::b<in.b>, Alpha, shown::got{M.got},
      shown::want{M.want}, shown::difference{M.difference}>>{};
}

/// Both are false where the user's side is not a constant expression.
template <class T, const auto& Want>
concept Agrees = requires { typename std::enable_if_t<T::gives(Want)>; };
template <class T, const auto& Want>
concept Differs = requires { typename std::enable_if_t<!T::gives(Want)>; };

template <class Operation, auto Function, Coverage Scope, std::size_t Rows>
constexpr auto try_rows() {
  using T = Trial<Operation, Function, Scope, Rows>;
  constexpr std::size_t f = Scope.features;
  if constexpr (Agrees<T, symbolic_want<Operation, Scope, Rows>>)
    return std::type_identity<std::true_type>{};
  else if constexpr (Differs<T, symbolic_want<Operation, Scope, Rows>>)
    return counter_example<Operation, f, Rows, find_mismatch<T>()>(
        std::make_index_sequence<Rows * f>{}, std::make_index_sequence<Rows>{},
        std::make_index_sequence<f>{});
  else
    return std::type_identity<CannotRunOnSymbols<shown::rows<Rows>>>{};
}

/// The first refutation from `Rows` up, or true. One row comes last: dividing by m − 1 is better
/// shown by a wrong value than by a division by zero.
template <class Operation, auto Function, Coverage Scope, std::size_t Rows = 2>
constexpr auto try_row_counts() {
  if constexpr (Rows > Scope.rows) {
    return try_rows<Operation, Function, Scope, 1>();
  } else if constexpr (constexpr auto result = try_rows<Operation, Function, Scope, Rows>();
                       std::is_same_v<typename decltype(result)::type, std::true_type>) {
    return try_row_counts<Operation, Function, Scope, Rows + 1>();
  } else {
    return result;
  }
}

}  // namespace user
}  // namespace lsqed
