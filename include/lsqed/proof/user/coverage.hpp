#pragma once

#include <cstddef>

#include <lsqed/data/dataset.hpp>
#include <lsqed/model/convention.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/reference/precision.hpp>

namespace lsqed {

/// What a user's function is for, and what its proof covers. With every member set, a step is
///
///     f(x, y, u, w, b, vw, vb, alpha, lambda, decay, beta, update)
///
/// and each argument past x, y, w, b and alpha is there only when its member asks for it.
struct Coverage {
  std::size_t rows = 17;     ///< Every row count from 1 to this is proved.
  std::size_t features = 1;  ///< Above 1, w and each row of x are a std::array of this size.
  Convention convention = Convention::half_mean;
  std::size_t max_rows = dynamic;             ///< The most rows that the code is meant to take.
  Precision precision = Precision::binary64;  ///< Whether it is meant for double or for float.

  bool weights = false;                     ///< It takes u, a weight for each row.
  bool ridge = false;                       ///< It takes lambda.
  Intercept intercept = Intercept::fitted;  ///< With `none`, b is 0 and db is not looked at.

  bool decay = false;     ///< A step takes decay.
  bool momentum = false;  ///< A step takes vw, vb and beta, and returns {w, b, vw, vb}.
  bool nesterov = false;  ///< The same, by Nesterov's rule.
  std::size_t batch = 0;  ///< A step uses so many rows, and takes the number of the update from 0.

  double lambda = 0;             ///< The ridge of a fit that has it written in, and takes none.
  bool every_row_count = false;  ///< Nothing less than a proof by induction will do.

  constexpr bool has_penalty() const { return ridge || lambda != 0; }
  constexpr bool has_velocity() const { return momentum || nesterov; }
  constexpr std::size_t parameters() const { return parameter_count(features, intercept); }
  constexpr std::size_t penalised() const { return penalised_count(features, intercept); }

  /// Whether a positive ridge makes the fit unique before the first row.
  constexpr bool always_unique() const { return has_penalty() && penalised() == parameters(); }

  /// On fewer rows no fit is unique.
  constexpr std::size_t fewest_rows() const { return has_penalty() ? 1 : parameters(); }

  /// m rows, or as many as the code takes.
  constexpr std::size_t at_most(std::size_t m) const { return m < max_rows ? m : max_rows; }

  constexpr RowRange rows_of(std::size_t update, std::size_t m) const {
    return UpdateRule<>{.batch = batch}.rows_of(update, m);
  }

  /// The updates that are tried on m rows: a pass, and the first of the next.
  constexpr std::size_t updates(std::size_t m) const {
    return batch == 0 ? 1 : UpdateRule<>{.batch = batch}.batches(m) + 1;
  }
};

namespace user {

/// `scope`, for a function that takes the model of this Dataset, or of these Moments.
template <class Data>
constexpr Coverage coverage_for(const Data& data, Coverage scope = {}) {
  if constexpr (requires { data.model; }) {
    scope.features = width(data.x[0]);
    scope.weights = scope.weights || is_weighted<ElementOf<decltype(data.y)>>;
    scope.ridge = scope.ridge || data.model.ridge().sign() != 0;
    scope.intercept = data.model.intercept();
  } else {
    scope.features = data.features();
    scope.intercept = Intercept::fitted;
  }
  return scope;
}

}  // namespace user
}  // namespace lsqed
