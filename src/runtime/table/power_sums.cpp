#include "runtime/table/power_sums.hpp"

#include <algorithm>
#include <utility>

namespace lsqed::runtime {
namespace {

void add_product(mpz_class& sum, const mpz_class& a, const mpz_class& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

}  // namespace

PowerSums::PowerSums(std::size_t x_columns, std::size_t degree, int radix)
    : radix_powers_{1, radix}, products_(x_columns * degree + 2) {
  const auto add_column = [&](std::size_t first, std::size_t count) {
    const std::vector<mpz_class> zeros(2 * count);
    columns_.push_back({first, count, 0, zeros, zeros});
  };
  for (std::size_t j = 0; j < x_columns; ++j) add_column(j * degree, degree);
  add_column(x_columns * degree + 1, 1);
}

const mpz_class& PowerSums::radix_to(std::size_t exponent) {
  while (radix_powers_.size() <= exponent) {
    mpz_class next = radix_powers_.back() * radix_powers_[1];
    radix_powers_.push_back(std::move(next));
  }
  return radix_powers_[exponent];
}

void PowerSums::add(std::span<const Decimal> row, const Fraction<BigInteger>& weight) {
  for (std::size_t j = 0; j < row.size(); ++j) {
    mpz_class& digits = columns_[j].digits;
    if (row[j].digits <= Decimal::short_digits)
      digits = row[j].significand;
    else
      digits = row[j].long_significand<BigInteger>().mpz();
    if (row[j].negative) digits = -digits;
    raise(columns_[j], row[j].exponent);
  }
  add_products(weight);
}

void PowerSums::add(std::span<const double> row, const Fraction<BigInteger>& weight) {
  for (std::size_t j = 0; j < row.size(); ++j) {
    const Dyadic parts = decompose(row[j]);
    columns_[j].digits = parts.mantissa;
    raise(columns_[j], parts.exponent);
  }
  add_products(weight);
}

/// The column's value is its digits times radix^exponent.
void PowerSums::raise(Column& column, int exponent) {
  const int gap = exponent + static_cast<int>(column.places);
  if (gap < 0) refine(column, static_cast<std::size_t>(-gap));
  column.gap = static_cast<std::size_t>(std::max(gap, 0));
  column.powers[0] = column.digits * radix_to(column.gap);
  for (std::size_t k = 1; k < column.powers.size(); ++k)
    column.powers[k] = column.powers[k - 1] * column.powers[0];
}

void PowerSums::refine(Column& column, std::size_t more_places) {
  column.places += more_places;
  mpz_class factor = 1;
  for (std::size_t k = 0; k < column.sums.size(); ++k) {
    factor *= radix_to(more_places);
    column.sums[k] *= factor;
    for (std::size_t i = 0; k < column.degree && i < products_.size(); ++i)
      products_(column.first + k, i).mpz() *= factor;
  }
}

void PowerSums::refine_weights(const BigInteger& denominator) {
  if (mpz_divisible_p(weight_scale_.mpz().get_mpz_t(), denominator.mpz().get_mpz_t()) != 0) return;
  const BigInteger factor = missing_factor(weight_scale_, denominator);
  weight_scale_ = weight_scale_ * factor;
  products_ = factor * std::move(products_);
  for (Column& column : columns_)
    for (mpz_class& sum : column.sums) sum *= factor.mpz();
}

void PowerSums::add_products(const Fraction<BigInteger>& weight) {
  if (weight.numerator.sign() == 0) return;
  ++rows_;
  refine_weights(weight.denominator);
  weight_ = weight_scale_.mpz() / weight.denominator.mpz() * weight.numerator.mpz();
  const std::size_t ones = products_.size() - 2;
  products_(ones, ones).mpz() += weight_;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    Column& a = columns_[i];
    for (std::size_t k = 0; k < a.sums.size(); ++k) add_product(a.sums[k], a.powers[k], weight_);
    for (std::size_t p = 0; p < a.degree && i != 0; ++p) {
      term_ = a.powers[p] * weight_;
      for (const Column& b : std::span(columns_).first(i)) {
        if (add_if_far(a, b)) continue;
        for (std::size_t q = 0; q < b.degree; ++q)
          add_product(products_(a.first + p, b.first + q).mpz(), term_, b.powers[q]);
      }
    }
  }
}

/// Values far above their units are long only by two powers of the radix, whose product is known.
bool PowerSums::add_if_far(const Column& a, const Column& b) {
  constexpr std::size_t far = 100;
  if (a.degree != 1 || b.degree != 1 || std::min(a.gap, b.gap) < far) return false;
  short_term_ = a.digits * b.digits;
  if (weight_ != 1) short_term_ *= weight_;
  add_product(products_(a.first, b.first).mpz(), radix_to(a.gap + b.gap), short_term_);
  return true;
}

Moments PowerSums::take() {
  const std::size_t size = products_.size(), ones = size - 2;
  Symmetric<BigInteger> sums = std::exchange(products_, Symmetric<BigInteger>(size));
  Vector<BigInteger> scale(size);
  scale[ones] = 1;
  for (Column& column : columns_) {
    const BigInteger unit(radix_to(std::exchange(column.places, 0)));
    for (std::size_t p = 0; p < column.degree; ++p) {
      scale[column.first + p] = power(unit, p + 1);
      sums(column.first + p, ones).mpz() = column.sums[p];
      for (std::size_t q = 0; q <= p; ++q)
        sums(column.first + p, column.first + q).mpz() = column.sums[p + q + 1];
    }
    for (mpz_class& sum : column.sums) sum = 0;
  }
  return {std::move(sums), std::move(scale), std::exchange(rows_, 0),
          std::exchange(weight_scale_, 1)};
}

}  // namespace lsqed::runtime
