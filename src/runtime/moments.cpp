#include <lsqed/runtime/moments.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "runtime/kernel/product_sums.hpp"
#include "runtime/sources.hpp"

namespace lsqed::runtime {
namespace {

using kernel::ProductSums;

template <Binary T>
[[noreturn]] void refuse(kernel::Cell cell, MatrixView<T> /*y*/, std::size_t /*features*/,
                         std::size_t earlier) {
  throw NonFinite(earlier + cell.row, cell.column);
}

template <Binary T>
[[noreturn]] void refuse(kernel::Cell cell, WeightedView<T> y, std::size_t features,
                         std::size_t earlier) {
  if (cell.column > features && is_finite(y.weights(cell.row, 0)))
    throw BadValue("lsqed: a weight is negative", earlier + cell.row, cell.column);
  refuse(cell, y.values, features, earlier);
}

template <Binary T, class Y>
ProductSums sum_rows(MatrixView<T> x, Y y, Threads threads, std::size_t earlier = 0) {
  const auto columns = sources(x, y);
  ProductSums sums(x.columns + 1);
  const auto refused = sums.add({columns.data(), columns.size()}, x.rows, thread_count(threads, x));
  if (refused) refuse(*refused, y, x.columns, earlier);
  return sums;
}

/// The scales are found from the sums alone, so equal sums give identical Moments.
Moments to_moments(const ProductSums& sums) {
  const std::size_t size = sums.columns() + 1, ones = size - 2, y = size - 1;
  const auto source = [&](std::size_t i) { return i < ones ? i : ones + y - i; };
  Symmetric<BigInteger> scaled(size);
  Symmetric<int> exponent(size);
  std::vector<int> shift(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      exponent(i, j) = sums.sum(source(i), source(j)).read(scaled(i, j).mpz().get_mpz_t());
  }
  const int weight_shift = std::max(0, -exponent(ones, ones));
  for (int& entry : exponent.entries) entry += weight_shift;
  for (std::size_t i = 0; i < size; ++i) {
    if (i == ones) continue;
    shift[i] = std::max({0, (1 - exponent(i, i)) / 2, -exponent(i, ones)});
    for (std::size_t j = 0; j < i; ++j) shift[i] = std::max(shift[i], -exponent(i, j) - shift[j]);
  }

  Vector<BigInteger> scale(size);
  for (std::size_t i = 0; i < size; ++i) {
    scale[i] = BigInteger(1) << static_cast<std::size_t>(shift[i]);
    for (std::size_t j = 0; j <= i; ++j) {
      const int left = exponent(i, j) + shift[i] + shift[j];
      scaled(i, j).mpz() <<= static_cast<mp_bitcnt_t>(left);
    }
  }
  return {std::move(scaled), std::move(scale), sums.rows() - sums.weightless_rows(),
          BigInteger(1) << static_cast<std::size_t>(weight_shift)};
}

void merge(ProductSums& sums, const ProductSums& more) {
  if (sums.columns() != more.columns()) fail("lsqed: rows have different numbers of features");
  sums += more;
}

}  // namespace

BadValue::BadValue(const char* cause, std::size_t at_row, std::size_t at_column)
    : Error(cause),
      row(at_row),
      column(at_column),
      message_(cause + (" in row " + std::to_string(row)) + ", column " + std::to_string(column) +
               " of [x, y], counting from 0") {}

NonFinite::NonFinite(std::size_t at_row, std::size_t at_column)
    : BadValue("lsqed: a value is NaN or infinite", at_row, at_column) {}

Moments moments(MatrixView<double> x, MatrixView<double> y, Threads threads) {
  return to_moments(sum_rows(x, y, threads));
}

Moments moments(MatrixView<float> x, MatrixView<float> y, Threads threads) {
  return to_moments(sum_rows(x, y, threads));
}

Moments moments(MatrixView<double> x, WeightedView<double> y, Threads threads) {
  return to_moments(sum_rows(x, y, threads));
}

Moments moments(MatrixView<float> x, WeightedView<float> y, Threads threads) {
  return to_moments(sum_rows(x, y, threads));
}

Accumulator::Accumulator(std::size_t features)
    : sums_(std::make_unique<ProductSums>(features + 1)) {}
Accumulator::Accumulator(Accumulator&& other) noexcept = default;
Accumulator& Accumulator::operator=(Accumulator&& other) noexcept = default;
Accumulator::~Accumulator() = default;

void Accumulator::add(MatrixView<double> x, MatrixView<double> y, Threads threads) {
  merge(*sums_, sum_rows(x, y, threads, rows()));
}

void Accumulator::add(MatrixView<float> x, MatrixView<float> y, Threads threads) {
  merge(*sums_, sum_rows(x, y, threads, rows()));
}

void Accumulator::add(MatrixView<double> x, WeightedView<double> y, Threads threads) {
  merge(*sums_, sum_rows(x, y, threads, rows()));
}

void Accumulator::add(MatrixView<float> x, WeightedView<float> y, Threads threads) {
  merge(*sums_, sum_rows(x, y, threads, rows()));
}

Accumulator& Accumulator::operator+=(const Accumulator& other) {
  merge(*sums_, ProductSums(*other.sums_));  // A copy, in case they are one.
  return *this;
}

std::size_t Accumulator::rows() const { return sums_->rows(); }

Moments Accumulator::moments() const { return to_moments(*sums_); }

}  // namespace lsqed::runtime
