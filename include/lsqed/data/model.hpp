#pragma once

#include <cstddef>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/rational.hpp>

namespace lsqed {

/// What the model does with its bias b.
enum class Intercept {
  fitted,     ///< Free, and left out of any penalty.
  none,       ///< Held at zero.
  penalised,  ///< Fitted, and penalised like each entry of w.
};

constexpr std::size_t parameter_count(std::size_t features, Intercept intercept) {
  return features + (intercept == Intercept::none ? 0 : 1);
}

/// How many parameters, from the first, a penalty or a decay reaches.
constexpr std::size_t penalised_count(std::size_t features, Intercept intercept) {
  return features + (intercept == Intercept::penalised ? 1 : 0);
}

/// What is fitted to the rows: J(θ) = (Σ u (θ·z − y)² + λ‖w‖²) / 2Σu.
/// The weights u come with the rows, so that rows can stream; see data/weights.hpp.
class Model {
 public:
  constexpr Model(Intercept intercept = Intercept::fitted) : intercept_(intercept) {}

  constexpr Model(Intercept intercept, const Number auto& ridge)
      : intercept_(intercept), ridge_(ridge) {
    if (ridge_.sign() < 0) fail("lsqed: the ridge penalty must not be negative");
  }

  constexpr Intercept intercept() const { return intercept_; }
  constexpr const Rational& ridge() const { return ridge_; }  ///< λ.

 private:
  Intercept intercept_;
  Rational ridge_;
};

/// Ordinary least squares, with an intercept.
inline constexpr Model ordinary{};

/// `fit(x, y, ridge(0.5))`. This λ is scikit-learn's `alpha`.
constexpr Model ridge(const Number auto& lambda, Intercept intercept = Intercept::fitted) {
  return {intercept, lambda};
}

}  // namespace lsqed
