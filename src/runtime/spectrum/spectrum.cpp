#include <lsqed/runtime/spectrum.hpp>

#include <algorithm>
#include <cmath>

#include <lsqed/model/objective.hpp>
#include <lsqed/runtime/fit.hpp>

#include "runtime/spectrum/modes.hpp"

namespace lsqed::runtime {
namespace {

/// Rounds a figure made of two eigenvalues, each known to within `radius`.
class Rounder {
 public:
  Rounder(const Hessian& hessian, const BigRational& radius)
      : hessian_(hessian), known_bits_(bits_in(1 / radius)) {}

  bool settle(Enclosure& figure, const BigRational& low, const BigRational& high) const {
    figure = {low, high, as<double>(low)};
    const auto above = as<double>(high);
    if (figure.nearest == above) return true;
    if (std::nextafter(figure.nearest, above) != above) return false;
    const BigRational top = is_finite(above) ? BigRational(above) : power(BigRational(2), 1024);
    const BigRational tie = (BigRational(figure.nearest) + top) / 2;
    figure.nearest = as<double>(tie);
    return must_equal(tie);
  }

 private:
  /// With denominators cleared, figure − tie is an algebraic integer of degree at most n² whose
  /// conjugates are below some B. Their product is whole, so it is zero or at least B^(1−n²).
  bool must_equal(const BigRational& tie) const {
    const BigRational bound = 4 * BigRational(tie.numerator() + tie.denominator()) *
                              common_denominator(hessian_.entries) * (hessian_.trace() + 1);
    return known_bits_ > (square(hessian_.size()) + 1) * (bits_in(bound) + 2);
  }

  const Hessian& hessian_;
  std::size_t known_bits_;
};

std::optional<Spectrum> round_all(const Hessian& hessian, const Mode& least, const Mode& most) {
  if (least.low().sign() <= 0 || most.low().sign() <= 0) return std::nullopt;
  const Rounder rounder(hessian, std::max(least.radius, most.radius));
  Spectrum s;
  if (rounder.settle(s.largest, most.low(), most.high()) &&
      rounder.settle(s.smallest, least.low(), least.high()) &&
      rounder.settle(s.condition, most.low() / least.high(), most.high() / least.low()) &&
      rounder.settle(s.alpha_limit, 2 / most.high(), 2 / most.low()) &&
      rounder.settle(s.alpha_best, 2 / (least.high() + most.high()),
                     2 / (least.low() + most.low())))
    return s;
  return std::nullopt;
}

/// Bounds that only agree on an infinity or a zero are not yet close.
bool is_close(const Mode& mode) { return bits_in(mode.value / mode.radius) >= 56; }

/// The ratio of diagonal entries is a lower bound on the condition number.
std::size_t bits_of_spread(const Hessian& hessian) {
  std::size_t spread = 0;
  const BigRational trace = hessian.trace();
  for (std::size_t k = 0; k < hessian.size(); ++k)
    if (hessian(k, k).sign() != 0) spread = std::max(spread, bits_in(trace / hessian(k, k)));
  return spread;
}

}  // namespace

std::optional<Spectrum> spectrum(const Hessian& hessian, std::size_t rank) {
  if (rank > hessian.size() || (rank == 0) != (hessian.trace().sign() == 0))
    fail("lsqed: that is not the rank of this Hessian");
  if (rank == 0) return std::nullopt;
  for (std::size_t bits = rough_bits;;) {
    const Modes found = modes(hessian, bits);
    const Mode& least = found.ascending[hessian.size() - rank];
    if (least.value.sign() > 0 && is_close(least))
      if (auto result = round_all(hessian, least, found.ascending.back())) return result;
    bits = working_precision(bits == rough_bits ? 160 + bits_of_spread(hessian) : 2 * bits);
  }
}

std::optional<Spectrum> spectrum(const Quadratic& quadratic) {
  return spectrum(objective(quadratic).hessian, fit(quadratic).rank);
}

Stability stability(const Hessian& hessian, const std::optional<Spectrum>& spectrum,
                    const BigRational& alpha) {
  if (alpha.sign() <= 0) fail("lsqed: the learning rate must be positive");
  if (!spectrum || alpha < spectrum->alpha_limit.low) return Stability::stable;
  if (alpha > spectrum->alpha_limit.high) return Stability::diverges;
  // A rate that is not on the boundary is seldom closer to it than its own last digit.
  const Modes found = modes(hessian, working_precision(160 + alpha.numerator().bit_length()));
  if (alpha * found.ascending.back().high() < 2) return Stability::stable;
  if (alpha * found.ascending.back().low() > 2) return Stability::diverges;
  return lsqed::stability(hessian, alpha);
}

}  // namespace lsqed::runtime
