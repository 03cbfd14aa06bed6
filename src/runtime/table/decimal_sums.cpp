#include "runtime/table/decimal_sums.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "runtime/table/parts.hpp"
#include "runtime/table/uncertainty.hpp"

namespace lsqed::runtime {
namespace {

/// Writes the weights of some uncertainties, up to one that is not quickly found, and counts them.
std::size_t to_weights(std::span<const ShortDecimal> sigmas, double* weights) {
  // Past this, 1/σ² may leave the range of double.
  constexpr int largest_exponent = 100;
  for (std::size_t i = 0; i < sigmas.size(); ++i) {
    const ShortDecimal& sigma = sigmas[i];
    if (sigma.negative || sigma.significand == 0 || magnitude(sigma.exponent) > largest_exponent)
      return i;
    const std::optional<double> quick = quick_inverse_variance(sigma);
    weights[i] = quick ? *quick
                       : inverse_variance<BigInteger>(
                             Decimal{sigma.significand, nullptr, 1, sigma.exponent, false, 0});
  }
  return sigmas.size();
}

}  // namespace

DecimalSums::DecimalSums(std::size_t features, table::Weighting weighting)
    : features_(features),
      weighting_(weighting),
      columns_(features + (weighted() ? 2 : 1)),
      closed_(features, weighted()) {
  lay_out();
}

std::size_t DecimalSums::room() const { return block_rows - staged_; }

std::size_t DecimalSums::stage(std::size_t j, std::span<const ShortDecimal> values) {
  const Column& column = columns_[j];
  double* const parts = &block_[column.first_part * block_stride + staged_];
  if (j > features_) {
    if (weighting_ == table::Weighting::sigma) return to_weights(values, parts);
    values = {values.begin(), std::ranges::find_if(values, [](const ShortDecimal& weight) {
                return weight.negative && weight.significand != 0;
              })};
  }
  if (column.parts == 3) return to_three_parts(values, column.exponent, parts);
  return column.parts == 1 ? to_parts<1>(values, column.exponent, parts)
                           : to_parts<2>(values, column.exponent, parts);
}

void DecimalSums::end_rows(std::size_t count) {
  staged_ += count;
  rows_since_strain_ += count;
  if (staged_ == block_rows) sum_block();
}

[[gnu::flatten]] bool DecimalSums::stage(std::span<const Decimal> row) {
  for (std::size_t j = 0; j < row.size(); ++j) {
    const ShortDecimal value{row[j].significand, row[j].exponent, row[j].negative, false};
    if (row[j].digits > Decimal::short_digits || stage(j, {&value, 1}) == 0) return false;
  }
  end_rows(1);
  return true;
}

bool DecimalSums::Column::holds(const Decimal& value, int digits) const {
  return value.digits == 0 ||
         (value.exponent >= exponent && value.exponent + value.digits - exponent <= digits);
}

/// Where values keep straining two parts, changing one column's unit at a time would cost far more
/// than the sums. Every such column then gets a third part, with room on both sides.
void DecimalSums::deepen_for(std::span<const Decimal> row) {
  constexpr std::size_t most_strains = 3;
  bool strained = false;
  for (std::size_t j = 0; j <= features_; ++j)
    strained = strained || (columns_[j].parts == 2 && !columns_[j].holds(row[j], two_part_digits));
  if (!strained) return;
  strains_ = rows_since_strain_ < block_rows ? strains_ + 1 : 1;
  rows_since_strain_ = 0;
  if (strains_ < most_strains) return;
  close_units();
  for (Column& column : std::span(columns_).first(features_ + 1)) {
    if (column.parts != 2) continue;
    column.parts = 3;
    column.exponent -= (three_part_digits - two_part_digits) / 2;
  }
  lay_out();
}

bool DecimalSums::widen_for(std::span<const Decimal> row) {
  const auto is_long = [](const Decimal& value) { return value.digits > Decimal::short_digits; };
  if (std::ranges::any_of(row, is_long)) return false;
  deepen_for(row);
  std::vector<Column> wider = columns_;
  for (std::size_t j = 0; j < row.size(); ++j) {
    const Decimal& value = row[j];
    Column& column = wider[j];
    if (value.digits == 0 || (j > features_ && weighting_ == table::Weighting::sigma)) continue;
    if (column.parts == 3) {
      if (!column.holds(value, three_part_digits)) return false;
      continue;
    }
    const int order = value.exponent + value.digits;
    if (!column.seen)
      column = {true, std::min(value.exponent, column.exponent), order, column.parts};
    // Ordinary numbers may have passed in the starting unit; enormous ones need a unit of their
    // own.
    if (!columns_[j].seen && order - column.exponent > two_part_digits)
      column.exponent = value.exponent;
    column.exponent = std::min(column.exponent, value.exponent);
    column.order = std::max(column.order, order);
    const int digits = column.order - column.exponent;
    if (digits > two_part_digits) return false;
    if (column.parts == 2 || digits <= one_part_digits) continue;
    // Changing units is slow in a wide table, so leave room now for smaller values to come.
    column.parts = 2;
    column.exponent -= (two_part_digits - digits) / 2;
  }
  close_units();
  columns_ = std::move(wider);
  lay_out();
  return true;
}

void DecimalSums::lay_out() {
  std::size_t parts = 0;
  for (Column& column : columns_) {
    column.first_part = parts;
    parts += column.parts;
  }
  parts_ = weighted() ? columns_.back().first_part : parts;
  block_.resize(parts * block_stride);
}

void DecimalSums::sum_block() {
  if (staged_ == 0) return;
  if (!open_) open_.emplace(parts_ - 1);
  const MatrixView<double> all_but_last{block_.data(), staged_, parts_ - 1, 1, block_stride};
  const auto last = column(&block_[(parts_ - 1) * block_stride], staged_);
  open_->add(all_but_last, last, Threads{1});
  if (weighted()) sum_weighted(all_but_last, last);
  staged_ = 0;
}

/// A weight in two parts counts its row once with each.
void DecimalSums::sum_weighted(MatrixView<double> x, MatrixView<double> y) {
  if (!open_weighted_) open_weighted_.emplace(parts_ - 1);
  const bool split = columns_.back().parts == 2;
  const double* const low = &block_[parts_ * block_stride];
  for (std::size_t i = 0; i < staged_; ++i)
    if (low[i] == 0 && (!split || low[block_stride + i] == 0)) ++open_weightless_;
  open_weighted_->add(x, runtime::weighted(y, column(low, staged_)), Threads{1});
  if (!split) return;
  double* const high = &block_[(parts_ + 1) * block_stride];
  for (std::size_t i = 0; i < staged_; ++i) high[i] *= std::uint64_t{1} << part_bits;
  open_weighted_->add(x, runtime::weighted(y, column<double>(high, staged_)), Threads{1});
}

void DecimalSums::close_units() {
  sum_block();
  if (!open_) return;
  const std::size_t rows = open_->rows();
  closed_.plain += joined(std::exchange(open_, {})->moments(), rows, 0);
  if (!weighted()) return;
  *closed_.weighted += joined(std::exchange(open_weighted_, {})->moments(),
                              rows - std::exchange(open_weightless_, 0), columns_.back().exponent);
}

TableSums DecimalSums::take() {
  close_units();
  return std::exchange(closed_, TableSums(features_, weighted()));
}

Moments DecimalSums::joined(const Moments& of_parts, std::size_t rows, int weight_exponent) const {
  // Both sets of moments have their column of ones before their last column.
  struct Origin {
    std::size_t column;
    BigInteger weight;
  };
  const std::size_t y = features_ + 1;
  std::vector<Origin> origins;
  Vector<BigInteger> scale(y + 1);
  scale[y - 1] = 1;
  for (std::size_t j = 0; j < y; ++j) {
    const int exponent = columns_[j].exponent;
    const std::size_t index = j + 1 == y ? y : j;
    scale[index] = Decimal::power_of_ten<BigInteger>(std::max(-exponent, 0));
    for (std::size_t part = 0; part < columns_[j].parts; ++part)
      origins.push_back(
          {index, Decimal::power_of_ten<BigInteger>(std::max(exponent, 0)) << part * part_bits});
  }
  origins.insert(origins.end() - 1, {y - 1, 1});

  // The kernel's scales are powers of two. They are 1 unless the weights have fractions.
  const auto shift_of = [&](std::size_t part) { return of_parts.scale(part).bit_length() - 1; };
  std::size_t shift = 0;
  for (std::size_t p = 0; p < origins.size(); ++p) shift = std::max(shift, 2 * shift_of(p));
  const auto unit = Decimal{1, nullptr, 1, weight_exponent, false, 0}.fraction<BigInteger>();

  Symmetric<BigInteger> sums(y + 1);
  mpz_class term;
  for (std::size_t p = 0; p < origins.size(); ++p) {
    for (std::size_t q = 0; q <= p; ++q) {
      term = of_parts.scaled()(p, q).mpz() * origins[p].weight.mpz() * origins[q].weight.mpz();
      term <<= shift - shift_of(p) - shift_of(q);
      if (p != q && origins[p].column == origins[q].column) term <<= 1;
      sums(origins[p].column, origins[q].column).mpz() += term;
    }
  }
  if (weight_exponent > 0) sums = unit.numerator * std::move(sums);
  return {std::move(sums), std::move(scale), rows,
          of_parts.weight_scale() * unit.denominator << shift};
}

}  // namespace lsqed::runtime
