#include "runtime/claim/nearest_minimiser.hpp"

#include <algorithm>
#include <cstddef>

#include <lsqed/reference/minimisers.hpp>

#include "runtime/solve/exact.hpp"

namespace lsqed::runtime {
namespace {

using ExactPoint = Vector<BigRational>;

/// Up to here, work that grows with the square of the number of flat directions beats a new solve.
constexpr std::size_t few_flat_directions = 4;

/// The least-squares θ that makes Σ (θₖ / unitsₖ)² least.
ExactPoint least_in_units(const Moments& data, Intercept intercept, ExactPoint units) {
  // The column of ones has to stay as it is, and only the ratios of the units matter.
  units = units / units[units.size() - 1];
  Symmetric<BigInteger> sums = data.scaled();
  Vector<BigInteger> scale;
  for (std::size_t j = 0; j < sums.size(); ++j) scale.push_back(data.scale(j));
  for (std::size_t k = 0; k < units.size(); ++k) {
    for (std::size_t j = 0; j < sums.size(); ++j) sums(k, j) = sums(k, j) * units[k].numerator();
    sums(k, k) = sums(k, k) * units[k].numerator();
    scale[k] = scale[k] * units[k].denominator();
  }
  ExactPoint theta = solve::least_norm_minimiser({data.with_columns(sums, scale), intercept});
  for (std::size_t k = 0; k < units.size(); ++k) theta[k] *= units[k];
  return theta;
}

}  // namespace

Moments of_residuals(const Moments& data, const ExactPoint& theta) {
  const std::size_t y = data.target();
  ExactPoint mix(y + 1);
  Vector<BigInteger> scale;
  for (std::size_t j = 0; j < theta.size(); ++j) mix[j] = -theta[j] / data.scale(j);
  for (std::size_t j = 0; j < y; ++j) scale.push_back(data.scale(j));
  mix[y] = BigRational(1, data.scale(y));
  scale.push_back(common_denominator(mix));

  Vector<BigInteger> whole;
  for (const BigRational& entry : mix) whole.push_back((entry * scale[y]).numerator());
  Symmetric<BigInteger> sums = data.scaled();
  const Vector<BigInteger> products = sums * whole;
  for (std::size_t j = 0; j < y; ++j) sums(j, y) = products[j];
  sums(y, y) = dot(whole, products);
  return data.with_columns(sums, scale);
}

ExactPoint nearest_minimiser(const Moments& data, const Minimum& least, const ExactPoint& point) {
  if (point.size() != least.theta.size()) fail("lsqed: w needs one entry for each feature");
  if (is_zero(point)) return least.theta;
  if (least.flat.size() <= few_flat_directions) return least.nearest_to(point);
  return point + solve::least_norm_minimiser({of_residuals(data, point), least.intercept});
}

std::optional<ExactPoint> minimiser_within(const Moments& data, const Minimum& least,
                                           const ExactPoint& centre, const ExactPoint& margins) {
  // Lawson's way is quick but need not end: project, and weigh the coordinates that stray more.
  const Moments residuals = of_residuals(data, centre);
  ExactPoint units = margins;
  for (int round = 0; round < 40 && least.flat.size() > few_flat_directions; ++round) {
    const ExactPoint move = least_in_units(residuals, least.intercept, units);
    double distance = 0, corner = 0;
    bool inside = true;
    for (std::size_t k = 0; k < move.size(); ++k) {
      if (!is_free(least, k)) continue;
      distance += square(as<double>(move[k] / units[k]));
      corner += square(as<double>(margins[k] / units[k]));
      if (magnitude(move[k]) <= margins[k]) continue;
      inside = false;
      units[k] /= 2;
    }
    if (inside) return centre + move;
    // The nearest minimiser is further away than any corner of the box, by far more than rounding.
    if (distance > 1.001 * corner) return std::nullopt;
  }
  ExactPoint free_centre = centre;
  for (std::size_t k = 0; k < centre.size(); ++k)
    if (!is_free(least, k)) free_centre[k] = least.theta[k];
  return lsqed::minimiser_within(least, free_centre, margins);
}

bool is_free(const Minimum& least, std::size_t k) {
  return std::ranges::any_of(least.flat,
                             [&](const ExactPoint& flat) { return flat[k].sign() != 0; });
}

}  // namespace lsqed::runtime
