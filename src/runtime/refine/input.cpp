#include "runtime/refine/input.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <variant>

#include "runtime/shares.hpp"
#include "runtime/table/default_arithmetic.hpp"

namespace lsqed::runtime::refine {
namespace {

using kernel::padded;
using kernel::panel_rows;

/// The mean of a few rows if they are all close to it, and otherwise zero.
double typical_offset(const kernel::SourceColumn& source, std::size_t rows) {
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

/// Whether the values near this offset are integers that may be too long for a double. The offset
/// is then a whole number itself.
bool is_origin(const kernel::SourceColumn& source, double offset) {
  return std::holds_alternative<const std::int64_t*>(source.data) && std::abs(offset) >= 0x1p52 &&
         std::abs(offset) < 0x1p63;
}

}  // namespace

FitInput::FitInput(const Columns& x, const Response& y, const Model& model, Threads wanted)
    : sources(runtime::sources(x, y)),
      count(x.rows()),
      threads(thread_count(wanted, x)),
      shifts(x.columns() + 1) {
  if (y.weights) {
    weights = sources.back();
    sources.pop_back();
  }
  const bool is_free = model.intercept() == Intercept::fitted ||
                       (model.intercept() == Intercept::penalised && model.ridge().sign() == 0);
  if (!is_free || count == 0) return;
  for (std::size_t k = 0; k < sources.size(); ++k) {
    const double offset = typical_offset(sources[k], count);
    if (is_origin(sources[k], offset))
      sources[k].origin = static_cast<std::int64_t>(offset);
    else
      shifts[k] = offset;
  }
}

bool FitInput::is_shifted() const {
  for (std::size_t k = 0; k < sources.size(); ++k)
    if (shifts[k] != 0 || sources[k].origin != 0) return true;
  return false;
}

std::optional<TotalWeight> total_weight(const kernel::PanelLoops& loops, const FitInput& rows) {
  if (!rows.weights) return TotalWeight{exactly(static_cast<double>(rows.count)), rows.count};
  const kernel::Simd simd = kernel::best_simd();
  double buffer[panel_rows];
  TotalWeight total;
  std::size_t panels = 0;
  for (std::size_t first = 0; first < rows.count; first += panel_rows, ++panels) {
    const std::size_t count = std::min(panel_rows, rows.count - first);
    const auto part =
        loops.sum_weights(rows.weights->read(simd, first, count, 0, buffer), padded(count));
    if (!part) return std::nullopt;
    total.sum.value = total.sum.value + part->sum;
    total.rows += part->counted;
  }
  total.sum.radius = radius_of(kernel::long_sum_error(panels) * total.sum.size(), 0);
  return total;
}

bool fits_every_row(const kernel::PanelLoops& loops, const FitInput& rows, const Vector<double>& w,
                    double b) {
  const DefaultArithmetic arithmetic;
  const kernel::Simd simd = kernel::best_simd();
  const auto fits_panel = [&](std::size_t first, std::size_t count) {
    double buffer[panel_rows], predictions[panel_rows];
    const auto read = [&](kernel::SourceColumn source) {
      source.origin = 0;
      return source.read(simd, first, count, 0, buffer);
    };
    std::fill_n(predictions, padded(count), b);
    for (std::size_t j = 0; j < rows.features(); ++j) {
      if (w[j] != 0 && !loops.add_exactly(w[j], read(rows.sources[j]), padded(count), predictions))
        return false;
    }
    return std::equal(predictions, predictions + count, read(rows.sources.back()));
  };
  const auto fits_range = [&](std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; row += panel_rows)
      if (!fits_panel(row, std::min(panel_rows, end - row))) return false;
    return true;
  };
  return std::ranges::all_of(in_shares(rows.count, panel_rows, rows.threads, fits_range),
                             std::identity{});
}

}  // namespace lsqed::runtime::refine
