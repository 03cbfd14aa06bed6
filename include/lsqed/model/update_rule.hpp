#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <lsqed/model/cost.hpp>
#include <lsqed/model/penalty.hpp>

namespace lsqed {

/// Where descent is between two updates. The velocity starts at zero.
template <Field T, std::size_t N>
struct DescentState {
  Vector<T, N> theta;
  Vector<T, N> velocity;

  constexpr DescentState(const Vector<T, N>& start) : theta(start), velocity(start.size()) {}
  constexpr DescentState(Vector<T, N> position, Vector<T, N> speed)
      : theta(std::move(position)), velocity(std::move(speed)) {}

  friend bool operator==(const DescentState&, const DescentState&) = default;
};

/// How a gradient becomes a move, as in PyTorch's SGD. The default is plain descent.
template <class T = double>
struct UpdateRule {
  T momentum{};           ///< β, in [0, 1).
  bool nesterov = false;  ///< Whether the move looks ahead along the new velocity.
  T decay{};              ///< δ ≥ 0. It adds δw to the gradient, whatever the scale of the cost.
  std::size_t batch = 0;  ///< The rows in each update, taken in order; 0 means all.

  /// The rows of update number `update`, from 0. The last batch of a pass may be short.
  constexpr RowRange rows_of(std::uint64_t update, std::size_t m) const {
    const std::size_t first = static_cast<std::size_t>(update % batches(m)) * batch;
    const bool is_last = batch == 0 || m - first < batch;
    return {first, is_last ? m : first + batch};
  }

  /// How many updates make one pass over m rows.
  constexpr std::size_t batches(std::size_t m) const {
    return batch == 0 ? 1 : (m - 1) / batch + 1;
  }

  /// One update from the gradient g of the cost. Decay reaches the first `decayed` parameters.
  template <std::size_t N>
  constexpr DescentState<T, N> step(const DescentState<T, N>& state, Vector<T, N> g, const T& alpha,
                                    std::size_t decayed) const {
    if (decay != T{}) g = g + Penalty<T>{decay, decayed}.pull(state.theta);
    if (momentum == T{}) return {descent_step(state.theta, g, alpha), g};
    const Vector<T, N> velocity = momentum * state.velocity + g;
    if (nesterov) return {descent_step(state.theta, g + momentum * velocity, alpha), velocity};
    return {descent_step(state.theta, velocity, alpha), velocity};
  }

  /// On all the rows, this rule converges at α exactly when plain descent does at the rate
  /// returned, on the cost with the decay in it.
  constexpr T plain_rate(const T& alpha) const {
    if (nesterov) return alpha * (1 + 2 * momentum) / (1 + momentum);
    return alpha / (1 + momentum);
  }

  friend bool operator==(const UpdateRule&, const UpdateRule&) = default;
};

/// A rule in another scalar. Settings outside their range are an error.
template <Field T, Number V>
constexpr UpdateRule<T> as(const UpdateRule<V>& rule) {
  if (sign_of(rule.momentum) < 0 || !(rule.momentum < 1))
    fail("lsqed: the momentum must be at least 0 and below 1");
  if (sign_of(rule.decay) < 0) fail("lsqed: the decay must not be negative");
  return {as<T>(rule.momentum), rule.nesterov, as<T>(rule.decay), rule.batch};
}

}  // namespace lsqed
