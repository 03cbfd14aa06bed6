#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/model/cost.hpp>
#include <lsqed/proof/rounding.hpp>
#include <lsqed/reference/bounds.hpp>

// Holds a proved rounding bound against the documented one of reference/bounds.hpp.
//
// The documented bound depends on the data, and grows with each of rms(x), rms(y), |w|, |b|, α and
// the cost. On a domain of positive ranges it is therefore least at their low ends. A proved bound
// below that value is below the documented bound of every input in the domain.

namespace lsqed::proofs {

inline constexpr auto own_cost = [](auto x, auto y, auto w, auto b) { return cost(x, y, w, b); };
inline constexpr auto own_gradient = [](auto x, auto y, auto w, auto b) {
  return gradient(x, y, w, b);
};
inline constexpr auto own_step = [](auto x, auto y, auto w, auto b, auto alpha) {
  return step(x, y, w, b, alpha);
};

/// The least documented bound of each output, on m rows of a domain.
template <class Operation, Binary F, Domain Inputs>
constexpr auto least_documented(std::size_t m) {
  constexpr Coverage scope{.features = Inputs.x_width()};
  // Leaves room for the rounding of the ends to F, and for that of the documented formulas.
  constexpr Wide shrink = 1 - 1e-6L;
  const auto lowest = [](const ranged::InputRange& range, ranged::Argument /*argument*/,
                         std::size_t /*index*/) {
    if (range.low <= 0) fail("the ranges must be positive");
    return range.low * shrink;
  };
  const auto at = ranged::parameters<Wide, scope.features>(Inputs, lowest);
  user::InputRows<Wide, scope, 1> row;
  ranged::fill(row, Inputs, 1, lowest);
  const auto j = at.objective(row.sums(), 1);
  const user::BoundsOf<scope> bounds(j, {m, static_cast<Wide>(m)}, precision_of<F>);
  if constexpr (std::is_same_v<Operation, user::Cost>) {
    // The tighter of the two bounds, for a stable method, at the least residual there can be.
    Wide residual = at.b - Inputs.y.high / shrink;
    for (std::size_t k = 0; k < scope.features; ++k)
      residual += feature(at.w, k) * feature(row.x[0], k);
    const Wide least_cost = residual > 0 ? square(residual) / 2 : 0;
    return Vector<Wide, 1>{bounds.cost(at.theta(), least_cost, 1).stable};
  } else {
    return Operation::allowed(j, bounds, at, 1);
  }
}

/// The largest proved bound on m rows, as a share of the documented one.
template <class Operation, class Job, Domain Inputs, std::size_t M>
inline constexpr Wide share_at = [] {
  const auto documented = least_documented<Operation, typename Job::Number, Inputs>(M);
  Wide share = 0;
  for (std::size_t k = 0; k < documented.size(); ++k)
    share = std::max(share, ranged::on_ranges<Job, M>().outputs[k].error / documented[k]);
  return share;
}();

/// The same over every row count. Up to 1, the function meets the documented bound.
template <class Operation, auto Function, Binary F, Domain Inputs>
inline constexpr Wide share_of_documented = []<std::size_t... I>(std::index_sequence<I...>) {
  using Job = ranged::RoundingJob<Function, F, Inputs>;
  static_assert(ranged::HasBounds<Job>());
  return std::max({share_at<Operation, Job, Inputs, Inputs.rows[I]>...});
}(std::make_index_sequence<Inputs.rows.size()>{});

}  // namespace lsqed::proofs
