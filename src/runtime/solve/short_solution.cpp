#include "runtime/solve/short_solution.hpp"

#include <algorithm>
#include <utility>

namespace lsqed::runtime::solve {
namespace {

bool reaches_zero(const FixedInterval& interval) { return interval.low <= 0 && interval.high >= 0; }

/// The fraction of least denominator in interval · unit, from the ends' continued fractions.
BigRational simplest(const FixedInterval& interval, const BigRational& unit) {
  if (reaches_zero(interval)) return 0;
  if (interval.high < 0) return -simplest({-interval.high, -interval.low}, unit);
  Fraction<BigInteger> low{BigInteger(interval.low) * unit.numerator(), unit.denominator()};
  Fraction<BigInteger> high{BigInteger(interval.high) * unit.numerator(), unit.denominator()};
  Fraction<BigInteger> last{1, 0};
  Fraction<BigInteger> before{0, 1};
  for (;;) {
    const BigInteger whole = high.numerator / high.denominator;
    const bool is_inside = whole * low.denominator >= low.numerator;
    const BigInteger term = is_inside ? (low.numerator - 1) / low.denominator + 1 : whole;
    Fraction<BigInteger> next{term * last.numerator + before.numerator,
                              term * last.denominator + before.denominator};
    if (is_inside) return next;
    before = std::exchange(last, std::move(next));
    Fraction<BigInteger> above{low.denominator, low.numerator - whole * low.denominator};
    low = {high.denominator, high.numerator - whole * high.denominator};
    high = std::move(above);
  }
}

}  // namespace

void ShortSolution::put_into(Elimination<BigInteger, dynamic>& swept) const {
  const std::size_t y = swept.entries.size() - 1;
  for (std::size_t k = 0; k < numerators.size(); ++k) {
    swept.entries(k, k) = swept.entries(k, k) * denominator;
    swept.entries(k, y) = numerators[k] * swept.denominator;
  }
  swept.entries(y, y) = squares * swept.denominator;
  swept.denominator = swept.denominator * denominator;
}

std::optional<ShortSolution> short_solution(const Moments& data, const SolutionEnclosure& bounds,
                                            std::span<const std::size_t> order,
                                            std::size_t precision) {
  if (!reaches_zero(bounds.squared_residuals) &&
      std::ranges::none_of(bounds.solution, reaches_zero))
    return std::nullopt;
  const std::size_t n = bounds.solution.size(), y = data.target();
  Vector<BigRational> guess(n);
  BigInteger shared = 1;
  for (std::size_t k = 0; k < n; ++k) {
    // It is in the data's own units that the coefficients are short.
    const BigRational to_data(data.scale(k), data.scale(y));
    const BigRational unit(BigInteger(1) << order[y], BigInteger(1) << (order[k] + precision));
    const BigRational coefficient = simplest(bounds.solution[k], unit * to_data);
    shared = shared * missing_factor(shared, coefficient.denominator());
    if (shared.bit_length() > 2 * precision) return std::nullopt;
    guess[k] = coefficient / to_data;
  }

  ShortSolution result{Vector<BigInteger>(n), 0, common_denominator(guess)};
  for (std::size_t k = 0; k < n; ++k)
    result.numerators[k] = (guess[k] * result.denominator).numerator();
  const auto left_in = [&](std::size_t row) {
    BigInteger rest = result.denominator * data.scaled()(row, y);
    for (std::size_t k = 0; k < n; ++k) rest -= data.scaled()(row, k) * result.numerators[k];
    return rest;
  };
  for (std::size_t row = 0; row < n; ++row)
    if (left_in(row).sign() != 0) return std::nullopt;
  result.squares = left_in(y);
  return result;
}

}  // namespace lsqed::runtime::solve
