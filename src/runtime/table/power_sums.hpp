#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <span>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

/// Exact moments of rows whose values, or the powers of them, are too long for the SIMD kernel.
/// Products of two powers of one column are summed once for each total degree.
class PowerSums {
 public:
  /// For rows of decimals if `radix` is 10, and of doubles if it is 2.
  PowerSums(std::size_t x_columns, std::size_t degree, int radix);

  /// Adds a row (x, y) with a weight that is not negative.
  void add(std::span<const Decimal> row, const Fraction<BigInteger>& weight = unit_weight);
  void add(std::span<const double> row, const Fraction<BigInteger>& weight = unit_weight);

  std::size_t rows() const { return rows_; }

  /// The moments since the last call.
  Moments take();

 private:
  static inline const Fraction<BigInteger> unit_weight{1};

  struct Column {
    std::size_t first, degree;      ///< Where its powers stand in the moments, and how many do.
    std::size_t places = 0;         ///< Its values are whole numbers of radix^−places.
    std::vector<mpz_class> powers;  ///< Of the value in this row, from the first to twice `degree`.
    std::vector<mpz_class> sums;    ///< Of those, over the rows.
    mpz_class digits{};             ///< The value in this row is digits · radix^gap.
    std::size_t gap = 0;
  };

  const mpz_class& radix_to(std::size_t exponent);
  void raise(Column& column, int exponent);
  void refine(Column& column, std::size_t more_places);
  void add_products(const Fraction<BigInteger>& weight);
  bool add_if_far(const Column& a, const Column& b);
  void refine_weights(const BigInteger& denominator);

  std::vector<Column> columns_;
  std::vector<mpz_class> radix_powers_;
  Symmetric<BigInteger> products_;  ///< Of different columns; the rest is filled in at the end.
  BigInteger weight_scale_ = 1;
  mpz_class weight_;             ///< The row's, at that scale.
  mpz_class term_, short_term_;  ///< Room for products with it.
  std::size_t rows_ = 0;
};

}  // namespace lsqed::runtime
