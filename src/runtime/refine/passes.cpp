#include "runtime/refine/passes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "runtime/kernel/residue_gram.hpp"
#include "runtime/shares.hpp"

namespace lsqed::runtime::refine {
namespace {

using kernel::padded;
using kernel::panel_rows;

constexpr std::size_t line = 8;  ///< Doubles in a cache line.

}  // namespace

Passes::Passes(const kernel::PanelLoops& loops, const FitInput& rows, Intercept intercept)
    : loops_(loops),
      rows_(rows),
      columns_(parameter_count(rows.features(), intercept) + 1),
      shifts_(rows.shifts.size()),
      space_(columns_, rows.count),
      norms_(panels() * columns_, Uninitialised{}) {
  std::ranges::copy(rows.shifts, shifts_.data());
}

// An odd number of lines keeps the columns in different cache sets.
Passes::Workspace::Workspace(std::size_t columns, std::size_t rows)
    : stride(padded(std::min(panel_rows, rows)) + line),
      values(columns * stride + line, Uninitialised{}),
      starts(columns, Uninitialised{}),
      ahead(columns, Uninitialised{}),
      largest(columns) {}

std::size_t Passes::column_of(std::size_t source) const {
  return source < rows_.features() ? source : columns_ - 1;
}

kernel::RowScales Passes::load_weights(std::size_t first, std::size_t rows, Gram kind,
                                       Workspace& space) const {
  if (!rows_.weights) return {};
  const double* const weights = rows_.weights->read(simd_, first, rows, 0, space.weights);
  if (kind == Gram::plain)
    loops_.take_roots(weights, padded(rows), space.scales);
  else
    loops_.split_weights(weights, padded(rows), space.scales, space.rests);
  return {weights, space.scales};
}

kernel::DataPanel Passes::load(std::size_t first, std::size_t end, Gram kind, Workspace& space) {
  const std::size_t rows = std::min(panel_rows, end - first);
  const bool weighted = rows_.weights.has_value();
  double* const norms = &norms_[first / panel_rows * columns_];
  const double* const rests = weighted && kind == Gram::long_sums ? space.rests : nullptr;
  const kernel::DataPanel panel{columns_, padded(rows), space.starts.data(),
                                rests,    norms,        space.ahead.data()};
  const bool is_still_there = is_measured_ && panels() == 1 && rows_.threads <= 1 && !weighted;
  if (is_still_there) return panel;

  const kernel::RowScales scales = load_weights(first, rows, kind, space);
  const auto address = reinterpret_cast<std::uintptr_t>(space.values.data());
  double* const aligned = space.values.data() + line - address / sizeof(double) % line;
  const auto copy_of = [&](std::size_t j) { return aligned + j * space.stride; };
  const auto copy = [&](std::size_t j, double shift) {
    const kernel::Spread spread =
        loops_.subtract(space.starts[j], shift, scales, panel.rows, copy_of(j));
    space.starts[j] = copy_of(j);
    space.largest[j] = std::max(space.largest[j], spread.largest);
    norms[j] = spread.norm;
  };

  if (const std::size_t j = rows_.features(); j + 1 < columns_) {
    alignas(sizeof(double) * line) static constexpr auto ones_then_zeros = [] {
      std::array<double, panel_rows + kernel::row_multiple> all{};
      std::fill_n(all.begin(), panel_rows, 1);
      return all;
    }();
    space.starts[j] = &ones_then_zeros[panel_rows - rows];
    space.ahead[j] = weighted ? rows_.weights->to_prefetch(first + panel_rows, panel_rows, j, end)
                              : reinterpret_cast<const char*>(ones_then_zeros.data());
    norms[j] = std::sqrt(static_cast<double>(rows));
    if (weighted) copy(j, 0);
  }
  for (std::size_t k = 0; k < rows_.sources.size(); ++k) {
    const kernel::SourceColumn& source = rows_.sources[k];
    const std::size_t j = column_of(k);
    space.ahead[j] = source.to_prefetch(first + panel_rows, panel_rows, k, end);
    space.starts[j] = source.read(simd_, first, rows, shifts_[k], copy_of(j));
    if (!is_measured_ || shifts_[k] != 0 || weighted) copy(j, shifts_[k]);
  }
  return panel;
}

/// The sum over the panels of what add(panel, sums) adds to `count` sums.
LongSums Passes::sum_panels(std::size_t count, Gram kind, auto add) {
  const auto sum_range = [&](std::size_t first, std::size_t end, Workspace& space) {
    LongSums sums(count);
    for (std::size_t row = first; row < end; row += panel_rows)
      add(load(row, end, kind, space), sums.data());
    return sums;
  };
  if (rows_.threads <= 1) return sum_range(0, rows_.count, space_);

  const auto parts =
      in_shares(rows_.count, panel_rows, rows_.threads, [&](std::size_t first, std::size_t end) {
        Workspace space(columns_, rows_.count);
        LongSums sums = sum_range(first, end, space);
        return std::pair{std::move(sums), std::move(space.largest)};
      });
  LongSums all(count);
  for (const auto& [sums, largest] : parts) {
    for (std::size_t k = 0; k < count; ++k) all[k] = all[k] + sums[k];
    std::ranges::transform(space_.largest, largest, space_.largest.data(), std::ranges::max);
  }
  return all;
}

/// By Sterbenz's lemma x − s is exact where it is at most |s| / 2. Rounding is monotonic, so the
/// computed difference shows that.
bool Passes::drop_inexact_shifts() {
  bool dropped = false;
  for (std::size_t k = 0; k < shifts_.size(); ++k) {
    if (shifts_[k] == 0 || space_.largest[column_of(k)] < std::abs(shifts_[k]) / 2) continue;
    shifts_[k] = 0;
    dropped = true;
  }
  return dropped;
}

LongSums Passes::gram(Gram kind) {
  const auto add = kind == Gram::plain ? loops_.add_plain_gram : loops_.add_long_gram;
  LongSums sums = sum_panels(kernel::triangle(columns_, 0), kind, add);
  if (drop_inexact_shifts()) sums = sum_panels(sums.size(), kind, add);
  is_measured_ = true;
  return sums;
}

// Further panels stand for adding the ridge. A root and its product round once each, in each
// factor.
double Passes::gram_error(Gram kind) const {
  if (kind == Gram::long_sums) return kernel::long_sum_error(panels() + 3);
  return kernel::plain_sum_error(panels() + 1) + (rows_.weights ? 4 * unit_roundoff : 0);
}

LongSums Passes::gradient(const double* factors, const double* low_factors) {
  return sum_panels(columns_, Gram::long_sums,
                    [&](const kernel::DataPanel& panel, kernel::DoubleDouble* sums) {
                      loops_.add_gradient(panel, factors, low_factors, sums);
                    });
}

// A row's terms are bounded by t = Σ |factor| ‖column‖, in the norms of its panel. By Minkowski's
// inequality the squares of the panels' t add up to at most that of the t of all the rows. What is
// left of a weight is under 4, and so can double an error.
double Passes::residual_error(bool has_low_factors) const {
  const double of_row = has_low_factors ? kernel::longer_combination_error(columns_)
                                        : kernel::combination_error(columns_);
  return (rows_.weights ? 2 : 1) * kernel::root_of_panel_rows * of_row;
}

}  // namespace lsqed::runtime::refine
