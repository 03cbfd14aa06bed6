#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/exact/minors.hpp>
#include <lsqed/proof/user/on_symbols.hpp>
#include <lsqed/proof/user/operations.hpp>

// A fit is right when it solves the normal equations, wherever they have one solution.

namespace lsqed::user {

/// The operation of a function that returns the minimiser.
struct ClosedForm {
  static constexpr std::size_t removed_rows = 0;

  template <std::size_t F, std::size_t K>
  using Output = Coefficient<F, K>;

  static constexpr auto call(const auto& f, const auto& at) { return given(f, at.lambda)(); }

  /// Beside the usual forms: an optional one, named members, all of θ in a row, or w alone.
  template <class T, Coverage Scope, class Result>
  static constexpr Outputs<T, Scope> outputs(const Result& result) {
    constexpr std::size_t n = Scope.features + 1;
    Outputs<T, Scope> values;
    if constexpr (requires { result.has_value(); }) {
      if (result.has_value()) return outputs<T, Scope>(*result);
      values = Outputs<T, Scope>(n);
    } else if constexpr (requires { result.slope, result.intercept; }) {
      append_result<Scope>(values, std::pair{result.slope, result.intercept});
    } else if constexpr (std::is_same_v<ValueOf<Result>, T>) {
      for (std::size_t k = 0; k < width(result); ++k) values.push_back(feature(result, k));
      if (values.size() < n) values.push_back(T{});
    } else {
      append_result<Scope>(values, result);
    }
    return values;
  }

  template <class T, Coverage Scope>
  static constexpr Outputs<T, Scope> want(const ObjectiveOf<T, Scope>& j,
                                          const ModelArguments<T, Scope>& /*at*/,
                                          const T& /*scale*/) {
    Outputs<T, Scope> values;
    append_theta<Scope>(values, minimiser(j));
    return values;
  }

  /// Fitted values that are off by e, in root mean square, leave θₖ off by at most e √(H⁻¹)ₖₖ.
  template <Coverage Scope>
  static constexpr Outputs<Wide, Scope> allowed(const ObjectiveOf<Wide, Scope>& j,
                                                const BoundsOf<Scope>& bounds,
                                                const ModelArguments<Wide, Scope>& /*at*/,
                                                Wide /*scale*/, Wide least_condition = 0) {
    const std::size_t n = j.size();
    const Wide volume = determinant(j.hessian, n);
    Theta<Wide, Scope.features> reach(n);
    Wide inflation = 0;  // The trace of the inverse, once H has a diagonal of ones.
    for (std::size_t k = 0; k < n; ++k) {
      const Wide inverse = cofactor(j.hessian, n, k, k) / volume;
      reach[k] = root(inverse);
      inflation += inverse * j.hessian(k, k);
    }
    const Wide condition = root(static_cast<Wide>(n) * inflation) + least_condition;
    const auto theta = minimiser(j);
    const Wide residual = root(2 * magnitude(j.cost(theta)));
    Outputs<Wide, Scope> values;
    append_theta<Scope>(values, bounds.fitted_values(theta, residual, condition).gram * reach);
    return values;
  }

 private:
  template <class T, std::size_t N>
  static constexpr Vector<T, N> minimiser(const Objective<T, N>& j) {
    return adjugate(j.hessian) * j.c / determinant(j.hessian, j.size());
  }
};

template <Coverage Scope>
using SymbolicSums = Symmetric<Polynomial, Scope.features + 2>;

/// The fit is unique exactly when its matrix is positive definite, and then every principal minor
/// is positive. Those are what solvers divide by: Σx², U, UΣx² − (Σx)², a pivot.
template <Coverage Scope>
constexpr void assume_unique(Hypotheses& hypotheses, const SymbolicSums<Scope>& sums) {
  const SymbolicSums<Scope> matrix = symbolic_point<Scope>.penalised(sums);
  for (IndexSet chosen = 1; chosen <= first_indices(Scope.parameters()); ++chosen)
    hypotheses.assume_positive(minor_of(matrix, chosen, chosen));
}

/// Whether (w, b) solves the normal equations of these sums.
template <Coverage Scope>
constexpr bool solves(const Outputs<Symbol, Scope>& theta, const SymbolicSums<Scope>& sums,
                      const Hypotheses& hypotheses) {
  // Both sides are multiplied by every denominator in θ.
  Hypotheses::Divisors common = 1;
  for (const Symbol& value : theta) {
    const Hypotheses::Divisors own = quotient_of(value).divisors;
    if (own == 0) return false;
    common = detail::product(common, own / detail::shared_factor(common, own));
  }
  Polynomial scale = 1;
  hypotheses.multiply(scale, common);
  Outputs<Polynomial, Scope> scaled;
  for (std::size_t k = 0; k < Scope.parameters(); ++k) {
    scaled.push_back(quotient_of(theta[k]).numerator);
    hypotheses.abbreviate(scaled[k]);
    hypotheses.multiply(scaled[k], common / quotient_of(theta[k]).divisors);
  }

  const SymbolicSums<Scope> matrix = symbolic_point<Scope>.penalised(sums);
  for (std::size_t i = 0; i < Scope.parameters(); ++i) {
    Polynomial residual = -matrix(i, Scope.features + 1) * scale;
    for (std::size_t k = 0; k < Scope.parameters(); ++k) residual += matrix(i, k) * scaled[k];
    hypotheses.abbreviate(residual);
    if (residual.terms() != 0) return false;
  }
  return Scope.intercept != Intercept::none || identical(theta[Scope.features], 0);
}

/// Copies a row of polynomials into row i of some symbols.
template <Coverage Scope, std::size_t Count>
constexpr void set_row(InputRows<Symbol, Scope, Count>& rows, std::size_t i,
                       const InputRows<Polynomial, Scope, 1>& row, SymbolTrace* trace) {
  for (std::size_t j = 0; j < Scope.features; ++j)
    entry(rows.x[i], j) = {feature(row.x[0], j), trace};
  rows.y[i] = {row.y[0], trace};
  if constexpr (Scope.weights) rows.u[i] = {row.u[0], trace};
}

}  // namespace lsqed::user
