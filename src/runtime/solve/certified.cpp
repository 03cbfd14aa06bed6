#include "runtime/solve/certified.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "runtime/solve/enclosure.hpp"
#include "runtime/solve/short_solution.hpp"

namespace lsqed::runtime::solve {
namespace {

using kernel::Estimate;

/// `==` would confuse the two zeros, and under denormals-are-zero all that is near them.
std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }

std::vector<std::uint64_t> bits(const Fit& fit) {
  std::vector<std::uint64_t> all{bits(fit.b), bits(fit.cost), bits(fit.r_squared.value_or(0)),
                                 bits(fit.residual_sd.value_or(0))};
  for (const double w : fit.w) all.push_back(bits(w));
  if (fit.standard_errors) {
    for (const double w : fit.standard_errors->w) all.push_back(bits(w));
    all.push_back(bits(fit.standard_errors->b));
  }
  return all;
}

int bit_length(UInt128 value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  return high != 0 ? 128 - std::countl_zero(high)
                   : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

/// a · b / 2^128, less than 3 short.
Int128 high_product(Int128 a, Int128 b) {
  const auto a_high = static_cast<std::int64_t>(a >> 64),
             b_high = static_cast<std::int64_t>(b >> 64);
  return Int128{a_high} * b_high + (a_high * Int128{static_cast<std::uint64_t>(b)} >> 64) +
         (b_high * Int128{static_cast<std::uint64_t>(a)} >> 64);
}

/// top / bottom · 2^exponent, each within 2^error_bits of the truth, if that settles its rounding.
std::optional<double> settled_quotient(Int128 top, Int128 bottom, int error_bits, int exponent) {
  const auto size = static_cast<UInt128>(magnitude(top));
  const int top_bits = bit_length(size), bottom_bits = bit_length(static_cast<UInt128>(bottom));
  const int doubt = std::max(0, error_bits + 66 - std::min(top_bits, bottom_bits));
  if (bottom < 0 || doubt > 10) return std::nullopt;
  // The quotient is in (2^60, 2^62). The errors move it by 2^doubt / 4, the short divisor by 1/2.
  const auto divisor = static_cast<std::uint64_t>(bottom >> (bottom_bits - 64));
  const auto quotient = static_cast<std::uint64_t>((size << (125 - top_bits)) / divisor);
  exponent += top_bits - bottom_bits - 61;
  const auto low = round_bits<double>(top < 0, quotient - (1U << doubt), true, exponent);
  const auto high = round_bits<double>(top < 0, quotient + (1U << doubt), true, exponent);
  return bits(low) == bits(high) ? std::optional(low) : std::nullopt;
}

}  // namespace

std::size_t determinant_bits(const Quadratic& quadratic) {
  std::size_t total = 0;
  for (std::size_t k = 0; k < quadratic.sums().target(); ++k)
    total += quadratic.sums().scaled()(k, k).bit_length();
  return total;
}

// An attempt grows with the square of its limbs, and the exact solution with the determinant.
std::vector<std::size_t> precisions_to_try(const Quadratic& quadratic) {
  std::vector<std::size_t> all;
  if (quadratic.features() <= 3 || quadratic.rank_bound() < quadratic.size()) return all;
  const std::size_t limit = determinant_bits(quadratic) / 128;
  for (std::size_t precision = 128; square(precision / 64) <= limit; precision *= 2)
    all.push_back(precision);
  return all;
}

std::optional<std::array<Equations, 2>> bracket(const Quadratic& quadratic, std::size_t precision) {
  const Moments& data = quadratic.sums();
  const std::size_t n = quadratic.size(), y = data.target();
  // Column i is divided by 2^order[i], which brings its sum of squares just below 1.
  std::vector<std::size_t> order(y + 1);
  Symmetric<BigInteger> sums(y + 1);
  for (std::size_t i = 0; i <= y; ++i) {
    order[i] = (data.scaled()(i, i).bit_length() + 1) / 2;
    for (std::size_t j = 0; j <= i; ++j)
      sums(i, j) = data.scaled()(i, j) << precision >> (order[i] + order[j]);
  }
  const auto bounds = enclose(sums, n, precision, 1);
  if (!bounds) return std::nullopt;

  const std::optional<ShortSolution> exact = short_solution(data, *bounds, order, precision);

  // Each figure is monotonic in these entries, so their ends bracket it. R² takes a penalty
  // off the least sum of squares, so the low end of that sum goes with the larger coefficients.
  const std::size_t shift = 2 * std::ranges::max(order);
  const auto swept_at = [&](const mpz_class FixedInterval::* end) {
    Elimination<BigInteger, dynamic> swept{Symmetric<BigInteger>(y + 1),
                                           BigInteger(1) << (precision + shift)};
    for (std::size_t k = 0; k < n; ++k) {
      const auto& [low, high] = bounds->solution[k];
      const bool takes_high = (end == &FixedInterval::low) == (sgn(high) > 0);
      swept.entries(k, y).mpz() = (takes_high ? high : low) << (shift + order[y] - order[k]);
      swept.entries(k, k).mpz() = -(bounds->inverse_diagonal[k].*end) << (shift - 2 * order[k]);
    }
    swept.entries(y, y).mpz() = bounds->squared_residuals.*end << (shift + 2 * order[y]);
    if (exact) exact->put_into(swept);
    return swept;
  };
  Vector<bool> independent(n);
  std::ranges::fill(independent, true);
  return std::array{Equations(quadratic, swept_at(&FixedInterval::low), independent),
                    Equations(quadratic, swept_at(&FixedInterval::high), independent)};
}

std::optional<Fit> certified_fit(const Quadratic& quadratic, std::size_t precision) {
  const auto ends = bracket(quadratic, precision);
  if (!ends) return std::nullopt;
  Fit low = rounded_fit<double>(ends->front(), least_norm_minimum);
  if (bits(low) != bits(rounded_fit<double>(ends->back(), least_norm_minimum))) return std::nullopt;
  return low;
}

/// Cramer's rule in machine words, since a short line takes less time to sum than GMP to start.
std::optional<Coefficients> certified_line(const Estimate& sums) {
  const Int128 xx = sums.sum(0, 0), x = sums.sum(1, 0), m = sums.sum(1, 1);
  const Int128 xy = sums.sum(2, 0), y = sums.sum(2, 1);
  // A difference of two products errs by four times a factor's error, in units four times as large.
  constexpr int error_bits = Estimate::error_bits + 1;
  const Int128 determinant = high_product(xx, m) - high_product(x, x);
  const auto w = settled_quotient(high_product(xy, m) - high_product(x, y), determinant, error_bits,
                                  sums.exponent(2) - sums.exponent(0));
  const auto b = settled_quotient(high_product(xx, y) - high_product(x, xy), determinant,
                                  error_bits, sums.exponent(2) - sums.exponent(1));
  if (!w || !b) return std::nullopt;
  return Coefficients{{*w}, *b, true};
}

}  // namespace lsqed::runtime::solve
