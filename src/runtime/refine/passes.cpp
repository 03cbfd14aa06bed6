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

/// The mean of a few rows if they are all close to it, and otherwise zero.
double typical_offset(const kernel::Source& source, std::size_t rows) {
  constexpr std::size_t samples = 8;
  const double first = source.approximate(0);
  double sum = first;
  for (std::size_t k = samples - 1; k != 0; --k) {
    const double value = source.approximate((rows - 1) * k / (samples - 1));
    if (!(std::abs(value - first) < std::abs(first) / 8)) return 0;
    sum += value;
  }
  return sum / samples;
}

}  // namespace

Rows::Rows(std::span<const kernel::Source> all, std::size_t rows, const Model& model,
           unsigned thread_count)
    : sources(all), count(rows), threads(thread_count), shifts(all.size()) {
  const bool is_free = model.intercept() == Intercept::fitted ||
                       (model.intercept() == Intercept::penalised && model.ridge().sign() == 0);
  if (!is_free || rows == 0) return;
  for (std::size_t k = 0; k < all.size(); ++k) shifts[k] = typical_offset(all[k], rows);
}

bool Rows::is_shifted() const {
  return std::ranges::any_of(shifts, [](double shift) { return shift != 0; });
}

Passes::Passes(const kernel::PanelLoops& loops, const Rows& rows, Intercept intercept)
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

kernel::DataPanel Passes::load(std::size_t first, std::size_t end, Workspace& space) {
  const std::size_t rows = std::min(panel_rows, end - first);
  double* const norms = &norms_[first / panel_rows * columns_];
  const kernel::DataPanel panel{columns_, padded(rows), space.starts.data(), norms,
                                space.ahead.data()};
  if (is_measured_ && panels() == 1 && rows_.threads <= 1) return panel;  // It is still there.

  if (const std::size_t j = rows_.features(); j + 1 < columns_) {
    alignas(sizeof(double) * line) static constexpr auto ones_then_zeros = [] {
      std::array<double, panel_rows + kernel::row_multiple> all{};
      std::fill_n(all.begin(), panel_rows, 1);
      return all;
    }();
    space.starts[j] = &ones_then_zeros[panel_rows - rows];
    space.ahead[j] = reinterpret_cast<const char*>(ones_then_zeros.data());
    norms[j] = std::sqrt(static_cast<double>(rows));
  }
  const auto address = reinterpret_cast<std::uintptr_t>(space.values.data());
  double* const aligned = space.values.data() + line - address / sizeof(double) % line;
  for (std::size_t k = 0; k < rows_.sources.size(); ++k) {
    const kernel::Source& source = rows_.sources[k];
    const std::size_t j = column_of(k);
    double* const copy = aligned + j * space.stride;
    space.ahead[j] = source.to_prefetch(first + panel_rows, panel_rows, k, end);
    space.starts[j] = source.read(simd_, first, rows, shifts_[k], copy);
    if (is_measured_ && shifts_[k] == 0) continue;
    const kernel::Spread spread = loops_.subtract(space.starts[j], shifts_[k], panel.rows, copy);
    space.starts[j] = copy;
    space.largest[j] = std::max(space.largest[j], spread.largest);
    norms[j] = spread.norm;
  }
  return panel;
}

/// The sum over the panels of what add(panel, sums) adds to `count` sums.
Sums Passes::sum_panels(std::size_t count, auto add) {
  const auto sum_range = [&](std::size_t first, std::size_t end, Workspace& space) {
    Sums sums(count);
    for (std::size_t row = first; row < end; row += panel_rows)
      add(load(row, end, space), sums.data());
    return sums;
  };
  if (rows_.threads <= 1) return sum_range(0, rows_.count, space_);

  const auto parts =
      in_shares(rows_.count, panel_rows, rows_.threads, [&](std::size_t first, std::size_t end) {
        Workspace space(columns_, rows_.count);
        Sums sums = sum_range(first, end, space);
        return std::pair{std::move(sums), std::move(space.largest)};
      });
  Sums all(count);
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

Sums Passes::gram(Gram kind) {
  const auto add = kind == Gram::plain ? loops_.add_plain_gram : loops_.add_long_gram;
  Sums sums = sum_panels(kernel::triangle(columns_, 0), add);
  if (drop_inexact_shifts()) sums = sum_panels(sums.size(), add);
  is_measured_ = true;
  return sums;
}

Sums Passes::gradient(const double* factors) {
  return sum_panels(columns_, [&](const kernel::DataPanel& panel, kernel::DoubleDouble* sums) {
    loops_.add_gradient(panel, factors, sums);
  });
}

}  // namespace lsqed::runtime::refine
