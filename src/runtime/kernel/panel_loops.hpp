// The floating-point loops of refine/, chosen at run time for the processor.
//
// Rounding must be to nearest. The bounds here are of first order in u, and leave out underflow:
// refine/refinement.cpp allows for both.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/kernel/double_double.hpp"

namespace lsqed::runtime::kernel {

/// A panel has at most this many rows, in a multiple of `row_multiple`.
inline constexpr std::size_t panel_rows = 256;
inline constexpr double root_of_panel_rows = 16;

/// Columns that lie `stride` apart.
struct Panel {
  const double* values;
  std::size_t stride;
  std::size_t columns;
  std::size_t rows;

  const double* column(std::size_t j) const { return values + j * stride; }
};

/// Some rows of the data, ready to be multiplied.
struct DataPanel {
  const double* column(std::size_t j) const { return starts[j]; }

  std::size_t columns;
  std::size_t rows;
  const double* const* starts;
  const double* weights;     ///< Each from 1 to 4, or null where all are 1.
  const double* norms;       ///< No column's Euclidean norm, under those weights, is larger.
  const char* const* ahead;  ///< For each column, `rows` doubles to fetch into the cache meanwhile.
};

/// Larger ones could bring a value that was flushed to zero up to a size that matters.
inline constexpr double largest_weight = 0x1p400;

struct WeightSum {
  DoubleDouble sum;     ///< A long sum of the weights times 1.
  std::size_t counted;  ///< The weights that are not zero.
};

/// What the rows of a panel are multiplied by, to take their weights into account.
struct RowScales {
  const double* weights = nullptr;  ///< As the caller gave them, or null for none.
  const double* scales = nullptr;
};

struct Spread {
  double norm;     ///< Euclidean, or more.
  double largest;  ///< In magnitude.
};

// A sum of products x·y over so many panels errs by at most these multiples of ‖x‖‖y‖.

/// A term meets up to 128 roundings in its lane, 3 between lanes and one for each panel.
constexpr double plain_sum_error(std::size_t panels) {
  return (132 + static_cast<double>(panels)) * unit_roundoff;
}

/// A panel errs by under 2^17 u² times its own norms (see AnchoredSum in panel_loops.cpp), whose
/// products add up to at most ‖x‖‖y‖ by Cauchy–Schwarz. Adding it to the others costs 3u²‖x‖‖y‖.
constexpr double long_sum_error(std::size_t panels) {
  return (0x1p17 + 4 * static_cast<double>(panels)) * unit_roundoff * unit_roundoff;
}

/// A row of `combine_long` errs by at most this multiple of its `bound`.
constexpr double combination_error(std::size_t columns) {
  const auto terms = static_cast<double>(columns + 2);
  return 3 * terms * terms * unit_roundoff * unit_roundoff;
}

/// For each column, a leading sum misses up to 5u of the bound. The errors of the products, and
/// the products of the factors' low parts, come to u of it each.
constexpr double leftover_share(std::size_t columns) {
  return static_cast<double>(5 * columns + 2) * unit_roundoff;
}

/// As `combination_error`, where the factors have low parts. A row errs by u² of itself as well.
constexpr double longer_combination_error(std::size_t columns) {
  return 3 * combination_error(columns + 1) * leftover_share(columns);
}

struct PanelLoops {
  /// None unless each weight is +0, or normal, positive and at most `largest_weight`. The next two
  /// need such weights.
  std::optional<WeightSum> (*sum_weights)(const double* weights, std::size_t rows);

  void (*take_roots)(const double* weights, std::size_t rows, double* roots);

  /// weight = scale² · rest exactly, with a scale that is 0 or a power of two, and 1 <= rest < 4.
  void (*split_weights)(const double* weights, std::size_t rows, double* scales, double* rests);

  /// to = (from − shift) · scale, which may be in place. The spread is that of from − shift, with
  /// its norm under the weights.
  Spread (*subtract)(const double* from, double shift, const RowScales& by, std::size_t rows,
                     double* to);

  /// Each adds the products of the columns to a lower triangle. The first adds to its high parts
  /// alone, and takes no weights.
  void (*add_plain_gram)(const DataPanel& panel, DoubleDouble* sums);
  void (*add_long_gram)(const DataPanel& panel, DoubleDouble* sums);

  /// With r = Σ factors[j] · column j as `combine_long` gives it, adds the weighted long sum of r
  /// times each column but the last, and in the place of that one times r. Where the factors have
  /// low parts, of at most u of them, r is found to the precision of three doubles.
  void (*add_gradient)(const DataPanel& panel, const double* factors, const double* low_factors,
                       DoubleDouble* sums);

  /// sums += factor · x. True only if nothing was rounded. Subnormal numbers must not be flushed.
  bool (*add_exactly)(double factor, const double* x, std::size_t rows, double* sums);

  /// out = Σ factors[j] · column j, with one rounding for each term.
  void (*combine)(const Panel& panel, const double* factors, double* out);

  /// The same as high + low, where in no row is the sum of the terms' magnitudes over `bound`.
  void (*combine_long)(const Panel& panel, const double* factors, double bound, double* high,
                       double* low);

  /// Cholesky's method on a symmetric matrix A ≈ L Lᵀ. Writes the rows of W ≈ L⁻¹ over the zeros
  /// of `inverse`, which like `scratch` is laid out as A is. False if a pivot is not positive.
  bool (*invert_factor)(const Panel& matrix, double* scratch, double* inverse);
};

/// Null where the processor has no fused multiply-add.
const PanelLoops* best_panel_loops();

}  // namespace lsqed::runtime::kernel
