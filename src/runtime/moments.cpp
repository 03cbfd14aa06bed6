#include <lsqed/runtime/moments.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/kernel/product_sums.hpp"
#include "runtime/sources.hpp"

namespace lsqed::runtime {
namespace {

using kernel::ProductSums;

[[noreturn]] void refuse(const Sources& all, kernel::Cell cell, std::size_t features,
                         std::size_t earlier) {
  const std::optional<Dyadic> value = all[cell.column].exact(cell.row);
  if (!value || cell.column <= features) throw NonFinite(earlier + cell.row, cell.column);
  throw BadValue(value->mantissa < 0 ? "lsqed: a weight is negative"
                                     : "lsqed: a weight is an integer above 2^53",
                 earlier + cell.row, cell.column);
}

ProductSums sum_rows(const Columns& x, const Response& y, Threads threads, std::size_t earlier) {
  const Sources all = sources(x, y);
  ProductSums sums(x.columns() + 1);
  const auto refused = sums.add({all.data(), all.size()}, x.rows(), thread_count(threads, x));
  if (refused) refuse(all, *refused, x.columns(), earlier);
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
  return {std::move(scaled), std::move(scale), sums.counted_rows(),
          BigInteger(1) << static_cast<std::size_t>(weight_shift)};
}

void require_width(const ProductSums& sums, std::size_t features) {
  if (sums.columns() != features + 1) fail("lsqed: rows have different numbers of features");
}

/// False if the piece is not one row, or has to be refused.
bool take_one_row(ProductSums& sums, const Columns& x, const Response& y, int sign) {
  require_width(sums, x.columns());
  if (x.rows() != 1) return false;
  const Sources all = sources(x, y);
  return sums.add_row({all.data(), all.size()}, sign);
}

[[noreturn]] void refuse_removal() { fail("lsqed: rows were removed that had not been added"); }

/// What the sums of any rows satisfy, as far as one or two columns at a time can show it.
bool could_be_of_rows(const Moments& data) {
  const Symmetric<BigInteger>& sums = data.scaled();
  if ((sums(data.ones(), data.ones()).sign() == 0) != (data.rows() == 0)) return false;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (sums(i, i).sign() < 0 || (data.rows() == 0 && sums(i, i).sign() != 0)) return false;
    for (std::size_t j = 0; j < i; ++j)
      if (square(sums(i, j)) > sums(i, i) * sums(j, j)) return false;
  }
  return true;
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

Moments moments(const Columns& x, const Response& y, Threads threads) {
  return to_moments(sum_rows(x, y, threads, 0));
}

Accumulator::Accumulator(std::size_t features)
    : sums_(std::make_unique<ProductSums>(features + 1)) {}
Accumulator::Accumulator(Accumulator&& other) noexcept = default;
Accumulator& Accumulator::operator=(Accumulator&& other) noexcept = default;
Accumulator::~Accumulator() = default;

void Accumulator::add(const Columns& x, const Response& y, Threads threads) {
  if (!take_one_row(*sums_, x, y, 1)) *sums_ += sum_rows(x, y, threads, rows());
}

void Accumulator::remove(const Columns& x, const Response& y, Threads threads) {
  has_removed_ = true;
  if (take_one_row(*sums_, x, y, -1)) return;
  ProductSums fewer = sum_rows(x, y, threads, 0);
  if (fewer.counted_rows() > sums_->counted_rows()) refuse_removal();
  if (fewer.weightless_rows() > sums_->weightless_rows()) refuse_removal();
  *sums_ -= std::move(fewer);
}

Accumulator& Accumulator::operator+=(const Accumulator& other) {
  require_width(*sums_, other.sums_->columns() - 1);
  *sums_ += ProductSums(*other.sums_);  // A copy, in case they are one.
  has_removed_ = has_removed_ || other.has_removed_;
  return *this;
}

std::size_t Accumulator::rows() const { return sums_->rows(); }

Moments Accumulator::moments() const {
  Moments result = to_moments(*sums_);
  if (has_removed_ && !could_be_of_rows(result)) refuse_removal();
  return result;
}

}  // namespace lsqed::runtime
