#include "runtime/kernel/block.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace lsqed::runtime::kernel {
namespace {

// Doubles are examined through their bits, which no floating-point mode can affect.
std::uint64_t magnitude(double x) { return std::bit_cast<std::uint64_t>(x) << 1 >> 1; }
int binade(double x) { return static_cast<int>(magnitude(x) >> 52) - 1023; }

void add_product(double x, double y, LongSum& sum) {
  if (magnitude(x) == 0 || magnitude(y) == 0) return;
  const auto split = [](double value) {
    const int exponent = std::max(binade(value), -1022);
    const auto mantissa =
        static_cast<std::int64_t>(magnitude(value)) - (std::int64_t{exponent + 1022} << 52);
    return std::pair{std::bit_cast<std::int64_t>(value) < 0 ? -mantissa : mantissa, exponent - 52};
  };
  const auto [a, a_exponent] = split(x);
  const auto [b, b_exponent] = split(y);
  sum.add(Int128{a} * b, a_exponent + b_exponent);
}

}  // namespace

void Block::load(const Simd& simd, const SourceColumn& source, std::size_t column,
                 std::size_t first, std::size_t end) {
  const std::size_t rows = std::min(block_rows, end - first);
  rows_ = padded(rows);
  values_ = source.read(simd, first, rows, 0, copy_);
  ahead_ = source.to_prefetch(first + block_rows, block_rows, column, end);
}

void Block::measure(const Simd& simd) {
  extent_ = simd.extent(values_, rows_);
  has_digits_ = false;
}

bool Block::measure_top(const Simd& simd) {
  extent_.top = std::max(simd.typical_top(values_, rows_), -max_top);
  return extent_.top <= max_top;
}

const char* Block::take_ahead() {
  return std::exchange(ahead_, reinterpret_cast<const char*>(values_));
}

void Block::load_ones(std::size_t rows) {
  static constexpr auto ones = [] {
    std::array<double, block_rows> all{};
    all.fill(1);
    return all;
  }();
  rows_ = padded(rows);  // The other factor is zero in the padding.
  has_digits_ = false;
  values_ = ones.data();
  ahead_ = reinterpret_cast<const char*>(values_);
  extent_ = {1, 0, 1};
}

void Block::separate(const Simd& simd, bool want_fixed_point) {
  is_fixed_point_ = false;
  bulk_ = nullptr;
  if (simd.add_products == nullptr || std::abs(extent_.top) > max_top) return;
  const int bottom = extent_.top - max_binades;
  const int fixed_point_bottom = extent_.top - fixed_point_bits + extent_.precision - 1;
  is_fixed_point_ = want_fixed_point && clear_below(std::max(bottom, fixed_point_bottom), 8);
  if (!is_fixed_point_) clear_below(bottom, std::size(outliers_));
}

bool Block::clear_below(int bottom, std::size_t max_outliers) {
  outlier_count_ = 0;
  if (extent_.bottom < bottom) {
    // One comparison: zero wraps round to the largest magnitude.
    const std::uint64_t limit = (static_cast<std::uint64_t>(bottom + 1023) << 52) - 1;
    for (std::size_t i = 0; i < rows_; ++i) {
      if (magnitude(values_[i]) - 1 >= limit) [[likely]]
        continue;
      if (outlier_count_ == max_outliers) return false;
      outliers_[outlier_count_] = static_cast<std::uint16_t>(i);
      ++outlier_count_;
    }
    std::copy_n(values_, rows_, cleared_);
    for (const std::size_t i : outliers()) cleared_[i] = 0;
  }
  bulk_ = outlier_count_ == 0 ? values_ : cleared_;
  bulk_extent_ = {extent_.top, std::max(extent_.bottom, bottom), extent_.precision};
  return true;
}

std::optional<FixedPointColumn> Block::fixed_point(std::size_t index) const {
  if (!is_fixed_point_ || extent_.precision == 0) return std::nullopt;
  return FixedPointColumn{bulk_, extent_.top, ahead_, index};
}

std::size_t Block::first_non_finite() const {
  const auto* const found =
      std::find_if(values_, values_ + rows_, [](double x) { return binade(x) == 1024; });
  return static_cast<std::size_t>(found - values_);
}

const Digits& Block::digits(const Simd& simd) {
  if (!has_digits_) simd.to_digits(values_, extent_, rows_, digits_);
  has_digits_ = true;
  return digits_;
}

void Block::add_products(const Simd& simd, Block& other, LongSum& sum) {
  if (extent_.precision == 0 || other.extent_.precision == 0) return;
  if (bulk_ != nullptr && other.bulk_ != nullptr) {
    if (!is_fixed_point_ || !other.is_fixed_point_) {
      simd.add_products(bulk_, bulk_extent_, other.bulk_, other.bulk_extent_, rows_,
                        other.take_ahead(), sum);
    }
    for (const std::size_t i : outliers()) add_product(values_[i], other.values_[i], sum);
    for (const std::size_t i : other.outliers()) add_product(bulk_[i], other.values_[i], sum);
    return;
  }
  const Digits& x = digits(simd);
  const Digits& y = other.digits(simd);
  sum.add_terms(
      x.first + y.first, x.last + y.last, rows_,
      [&](std::size_t i) { return x.offsets[i] + y.offsets[i]; },
      [&](std::size_t i) { return Int128{x.mantissas[i]} * y.mantissas[i]; });
}

}  // namespace lsqed::runtime::kernel
