#pragma once

#include <lsqed/data/table/skipped.hpp>
#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/decimal.hpp>

// Whether a number is the sum, mean or standard deviation of others. Doubles are enough here, as
// the answer is only ever a refusal.

namespace lsqed::table {

inline constexpr double decimal_tolerance = 1e-12;

/// A number as it was written. All zero for one too long, large or small to be a summary.
struct Figure {
  double value;
  double unit;  ///< Of its last digit.
  int digits;
};

constexpr Figure figure_of(const Decimal& number) {
  constexpr int widest = 2 * Decimal::short_digits;
  const int order = number.exponent < 0 ? -number.exponent : number.exponent;
  if (number.digits > Decimal::short_digits || order > widest) return {};
  const int half = order / 2;
  const double scale = static_cast<double>(lsqed::detail::powers_of_ten[half]) *
                       static_cast<double>(lsqed::detail::powers_of_ten[order - half]);
  const double unit = number.exponent < 0 ? 1 / scale : scale;
  const double size = static_cast<double>(number.significand) * unit;
  return {number.negative ? -size : size, unit, number.digits};
}

/// One column of some rows.
struct Statistics {
  double count;
  double sum;
  double squares;
  DroppedValues dropped;

  constexpr void add(double value, double times = 1) {
    count += times;
    sum += times * value;
    squares += times * value * value;
  }

  /// Σ (value − mean)².
  constexpr double scatter() const { return squares - sum * sum / count; }
};

/// Compares a figure with the statistics of a column.
struct Agreement {
  double tolerance;      ///< Relative, for the error of the sums themselves.
  bool rounded = false;  ///< Whether the figure may be off by half its unit.

  constexpr double slack(const Figure& figure) const {
    return 2 * tolerance * magnitude(figure.value) + (rounded ? figure.unit / 2 : 0);
  }

  constexpr bool near(const Figure& figure, double value) const {
    return figure.unit != 0 && magnitude(figure.value - value) <= slack(figure);
  }

  constexpr bool is_sum(const Figure& figure, const Statistics& column) const {
    return near(figure, column.sum) ||
           (column.dropped.count != 0 && near(figure, column.sum + column.dropped.sum()));
  }

  constexpr bool is_mean(const Figure& figure, const Statistics& column) const {
    const auto dropped = static_cast<double>(column.dropped.count);
    return near(figure, column.sum / column.count) ||
           (dropped != 0 &&
            near(figure, (column.sum + column.dropped.sum()) / (column.count + dropped)));
  }

  /// Of a sample or of a population.
  constexpr bool is_deviation(const Figure& figure, const Statistics& column) const {
    const auto is_root_of = [&](double variance) {
      return square(figure.value - slack(figure)) <= variance &&
             variance <= square(figure.value + slack(figure));
    };
    return figure.value > 0 && (is_root_of(column.scatter() / (column.count - 1)) ||
                                is_root_of(column.scatter() / column.count));
  }
};

}  // namespace lsqed::table
