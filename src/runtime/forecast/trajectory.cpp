#include "runtime/forecast/trajectory.hpp"

#include <algorithm>

#include "runtime/spectrum/modes.hpp"

// Write e = Σ aᵢ qᵢ + rest and Hqᵢ = λᵢ qᵢ + rᵢ, and let f(λ) = (1 − αλ)^N. Only the range of H
// matters, since e lies in it, and there |f| ≤ ρ^N and |f′| ≤ Nαρ^(N−1). The part of qᵢ outside it
// is at most ‖rᵢ‖/λᵢ. So f(H)e differs from Σ aᵢ f(λᵢ) qᵢ by at most
//
//     ρ^N (‖rest‖ + Σ |aᵢ| ‖rᵢ‖ (1/λᵢ + Nα/ρ)).

namespace lsqed::runtime {

Trajectory::Trajectory(const ParameterBlock& block, const BigRational& alpha, std::size_t bits)
    // 1 − αλ needs the bits of λ, however far below 1 a small rate puts them.
    : bits_(bits + bits_in(1 / (alpha * block.hessian.trace()))),
      hessian_(block.hessian.size()),
      coordinates_(block.hessian.size()) {
  const std::size_t n = block.hessian.size();
  for (std::size_t i = 0; i < hessian_.entries.size(); ++i)
    hessian_.entries[i] = Ball(block.hessian.entries[i], bits_);
  Vector<Ball> start(n);
  for (std::size_t k = 0; k < n; ++k) start[k] = Ball(block.error[k], bits_);

  const Modes found = modes(block.hessian, bits);
  const BigRational least_rho(1, BigInteger(1) << 32);  // It is a divisor below.
  const BigRational rho =
      std::max({magnitude(1 - alpha * found.ascending[block.nullity].low()),
                magnitude(1 - alpha * found.ascending.back().high()), least_rho});
  const Ball steepness(alpha / rho, Ball::least_bits);
  for (std::size_t i = block.nullity; i < n; ++i) {
    const Mode& mode = found.ascending[i];
    if (mode.value.sign() <= 0) continue;
    Vector<Ball> q(n);
    for (std::size_t k = 0; k < n; ++k) {
      q[k] = Ball(mode.vector[k], -static_cast<Int128>(found.vector_bits), bits_);
      coordinates_[k].push_back(q[k]);
    }
    const Ball amplitude = dot(q, start);
    const Ball miss = amplitude.bound() * Ball(mode.residual, Ball::least_bits);
    slack_ += miss * Ball(1 / mode.value, Ball::least_bits);
    drift_ += miss * steepness;
    amplitudes_.push_back(amplitude);
    values_.push_back(Ball(mode.value, bits_));
    factors_.push_back(Ball(1 - alpha * mode.value, bits_));
  }
  for (std::size_t k = 0; k < n; ++k)
    slack_ += (start[k] - dot(coordinates_[k], amplitudes_)).bound();
  amplitudes_.push_back(1);
  factors_.push_back(Ball(rho, bits_));
}

Vector<Ball> Trajectory::weights(const BigInteger& steps) const {
  Vector<Ball> result(factors_.size());
  for (std::size_t i = 0; i < result.size(); ++i)
    result[i] = amplitudes_[i] * power(factors_[i], steps);
  return result;
}

Ball Trajectory::error(std::size_t k, const Vector<Ball>& weights, const BigInteger& steps) const {
  const Ball left_out =
      weights[values_.size()] * (slack_ + Ball(steps.mpz(), 0, Ball::least_bits) * drift_);
  return dot(coordinates_[k], weights) + left_out.either_way();
}

Ball Trajectory::excess_cost(const Vector<Ball>& error) const {
  return quadratic_form(hessian_, error) * Ball(1, -1, Ball::least_bits);
}

bool Trajectory::stays_within(const Ball& margin) const {
  // N ρ^N never exceeds 1 / (1 − ρ).
  const Ball gap = 1 - factors_[values_.size()];
  return Ball().below(gap) && (slack_ * gap + drift_).below(margin * gap);
}

}  // namespace lsqed::runtime
