#include "runtime/kernel/product_sums.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>

#include <lsqed/exact/fraction.hpp>

#include "runtime/kernel/weighted_columns.hpp"
#include "runtime/shares.hpp"

namespace lsqed::runtime::kernel {
namespace {

/// Loads a block of each source, and returns the first cell among them that is not finite.
std::optional<Cell> load(const Simd& simd, std::span<const SourceColumn> sources, std::size_t first,
                         std::size_t end, Block* blocks) {
  std::optional<Cell> non_finite;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    blocks[i].load(simd, sources[i], i, first, end);
    blocks[i].measure(simd);
    if (blocks[i].finite()) continue;
    const Cell cell{first + blocks[i].first_non_finite(), i};
    non_finite = std::min(cell, non_finite.value_or(cell));
  }
  return non_finite;
}

// By their bits, which no floating-point mode can affect.
bool is_zero(double weight) { return std::bit_cast<std::uint64_t>(weight) << 1 == 0; }
bool is_negative(double weight) {
  return std::bit_cast<std::int64_t>(weight) < 0 && !is_zero(weight);
}

}  // namespace

ProductSums& ProductSums::operator+=(const ProductSums& other) {
  rows_ += other.rows_;
  weightless_rows_ += other.weightless_rows_;
  for (std::size_t k = 0; k < sums_.size(); ++k) sums_[k] += other.sums_[k];
  return *this;
}

ProductSums& ProductSums::operator-=(ProductSums other) {
  rows_ -= std::exchange(other.rows_, 0);
  weightless_rows_ -= std::exchange(other.weightless_rows_, 0);
  for (LongSum& sum : other.sums_) sum.negate();
  *this += other;
  return *this;
}

bool ProductSums::add_row(std::span<const SourceColumn> sources, int sign) {
  constexpr Dyadic one{1, 0};
  boost::container::small_vector<Dyadic, 32> row;
  for (const SourceColumn& source : sources) {
    const std::optional<Dyadic> value = source.exact(0);
    if (!value) return false;
    row.push_back(*value);
  }
  if (sources.size() == columns_) row.push_back(one);
  Dyadic weight = std::exchange(row.back(), one);
  if (weight.mantissa < 0 || weight.mantissa > longest_integer) return false;
  const bool weightless = weight.mantissa == 0;
  if (sign < 0 && (weightless ? weightless_rows_ : counted_rows()) == 0) return false;

  weight.mantissa *= sign;
  for (std::size_t i = 0; i <= columns_; ++i)
    for (std::size_t j = 0; j <= i; ++j) sums_[triangle(i, j)].add_product(row[i], row[j], weight);
  rows_ += static_cast<std::size_t>(sign);
  if (weightless) weightless_rows_ += static_cast<std::size_t>(sign);
  return true;
}

std::optional<Cell> ProductSums::add(std::span<const SourceColumn> sources, std::size_t rows,
                                     unsigned threads) {
  const auto is_long = [&](const SourceColumn& source) { return source.has_long_integers(rows); };
  if (std::ranges::none_of(sources.first(columns_), is_long))
    return add_in_shares(sources, rows, threads);

  // A column that no doubles can hold is summed as two, with the second part after the others.
  std::vector<SourceColumn> parts(sources.begin(), sources.end());
  std::vector<std::size_t> owners(columns_);
  std::iota(owners.begin(), owners.end(), 0);
  for (std::size_t i = 0; i < columns_; ++i) {
    if (!is_long(sources[i])) continue;
    parts[i].mask = ~low_bits;
    parts.insert(parts.begin() + std::ssize(owners), sources[i])->mask = low_bits;
    owners.push_back(i);
  }
  ProductSums split(owners.size());
  if (const auto refused = split.add_in_shares(parts, rows, threads))
    return Cell{refused->row, std::min(refused->column, columns_)};
  owners.push_back(columns_);
  add_joined(split, owners);
  return std::nullopt;
}

/// Column k of `parts` is a part of column owners[k].
void ProductSums::add_joined(const ProductSums& parts, std::span<const std::size_t> owners) {
  rows_ += parts.rows_;
  weightless_rows_ += parts.weightless_rows_;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    for (std::size_t j = 0; j < owners.size(); ++j)
      if (owners[j] <= owners[i]) sums_[triangle(owners[i], owners[j])] += parts.sum(i, j);
  }
}

std::optional<Cell> ProductSums::add_in_shares(std::span<const SourceColumn> sources,
                                               std::size_t rows, unsigned threads) {
  const auto add_share =
      sources.size() == columns_ ? &ProductSums::add_range : &ProductSums::add_weighted_range;
  if (threads <= 1) return (this->*add_share)(sources, 0, rows);
  const auto parts = in_shares(rows, block_rows, threads, [&](std::size_t first, std::size_t end) {
    ProductSums part(columns_);
    const auto refused = (part.*add_share)(sources, first, end);
    return std::pair{std::move(part), refused};
  });
  for (const auto& [part, refused] : parts) {
    if (refused) return refused;
    *this += part;
  }
  return std::nullopt;
}

std::optional<Cell> ProductSums::add_range(std::span<const SourceColumn> sources, std::size_t first,
                                           std::size_t end) {
  const Simd simd = best_simd();
  const ResidueGram gram = columns_ >= 9 ? best_residue_gram() : nullptr;  // Where it pays.
  const std::size_t ones = columns_;
  const auto blocks = std::make_unique_for_overwrite<Block[]>(columns_ + 1);
  std::vector<FixedPointColumn> fixed_point;
  std::vector<double> scratch;

  for (std::size_t row = first; row < end; row += block_rows) {
    const std::size_t rows = std::min(block_rows, end - row);
    if (const auto non_finite = load(simd, sources, row, end, blocks.get())) return non_finite;
    if (row == first || rows != block_rows) blocks[ones].load_ones(rows);

    fixed_point.clear();
    for (std::size_t i = 0; i <= ones; ++i) {
      blocks[i].separate(simd, gram != nullptr && i != ones);
      if (const auto column = blocks[i].fixed_point(i)) fixed_point.push_back(*column);
    }
    if (!fixed_point.empty()) gram(fixed_point, padded(rows), scratch, sums_);
    for (std::size_t i = 0; i <= ones; ++i) {
      for (std::size_t j = 0; j <= i && j < ones; ++j) {
        blocks[i].add_products(simd, blocks[j], sums_[triangle(i, j)]);
      }
    }
    sums_.back().add(rows, 0);
    rows_ += rows;
  }
  return std::nullopt;
}

std::optional<Cell> ProductSums::add_weighted_range(std::span<const SourceColumn> sources,
                                                    std::size_t first, std::size_t end) {
  const Simd simd = best_simd();
  const std::size_t ones = columns_;
  const auto blocks = std::make_unique_for_overwrite<Block[]>(columns_ + 2);
  Block& weights = blocks[ones + 1];
  WeightedColumns weighted;

  for (std::size_t row = first; row < end; row += block_rows) {
    const std::size_t rows = std::min(block_rows, end - row);
    std::optional<Cell> refused = load(simd, sources.first(columns_), row, end, blocks.get());
    weights.load(simd, sources.back(), ones, row, end);
    const std::span<const double> u(weights.values(), rows);
    const auto bad =
        std::ranges::find_if(u, [](double v) { return !is_finite(v) || is_negative(v); });
    if (bad != u.end()) {
      const Cell cell{row + static_cast<std::size_t>(bad - u.begin()), columns_};
      refused = std::min(cell, refused.value_or(cell));
    }
    if (refused) return refused;

    weights.measure(simd);
    blocks[ones].load_ones(rows);
    weighted.add_products(simd, {blocks.get(), ones + 1}, weights, rows, sums_);
    rows_ += rows;
    weightless_rows_ += static_cast<std::size_t>(std::ranges::count_if(u, is_zero));
  }
  return std::nullopt;
}

}  // namespace lsqed::runtime::kernel
