// Passes over the rows of Z = [x − shifts, 1, y − shift], a panel at a time.
//
// A weight is the same as multiplying its row by the weight's root, and all norms and bounds are
// those of rows so multiplied. A plain Gram matrix does just that. Long sums cannot round a root,
// so they multiply the row by a power of two, and weigh it by what is left: a number from 1 to 4.
#pragma once

#include <cstddef>

#include <lsqed/data/model.hpp>

#include "runtime/kernel/panel_loops.hpp"
#include "runtime/refine/buffer.hpp"
#include "runtime/refine/input.hpp"

namespace lsqed::runtime::refine {

using LongSums = Buffer<kernel::DoubleDouble, 136>;

enum class Gram { plain, long_sums };

class Passes {
 public:
  /// Without an intercept Z has no column of ones.
  Passes(const kernel::PanelLoops& loops, const FitInput& rows, Intercept intercept);

  std::size_t columns() const { return columns_; }
  std::size_t panels() const { return (rows_.count + kernel::panel_rows - 1) / kernel::panel_rows; }

  /// The lower triangle of ZᵀZ. It gives up any shift that cannot be subtracted exactly.
  LongSums gram(Gram kind);

  /// The most by which an entry of that errs, over the norms of its two columns, once the ridge
  /// has been added.
  double gram_error(Gram kind) const;

  /// After `gram`: what is subtracted from a source.
  double shift(std::size_t source) const {
    return shifts_[source] + static_cast<double>(rows_.sources[source].origin);
  }

  /// With r = Z · factors: Zᵀr, but with r·r in the last place. The low parts may be null.
  LongSums gradient(const double* factors, const double* low_factors);

  /// The norm of the errors in that r is at most this multiple of Σ |factor| ‖column‖.
  double residual_error(bool has_low_factors) const;

 private:
  /// What one thread needs to hold a panel.
  struct Workspace {
    Workspace(std::size_t columns, std::size_t rows);

    std::size_t stride;
    Buffer<double, 2048> values;
    PerColumn<const double*> starts;
    PerColumn<const char*> ahead;
    PerColumn<double> largest;  ///< Of each column, over the panels so far.
    double weights[kernel::panel_rows];
    double scales[kernel::panel_rows];
    double rests[kernel::panel_rows];
  };

  kernel::RowScales load_weights(std::size_t first, std::size_t rows, Gram kind,
                                 Workspace& space) const;
  kernel::DataPanel load(std::size_t first, std::size_t end, Gram kind, Workspace& space);
  LongSums sum_panels(std::size_t count, Gram kind, auto add);
  bool drop_inexact_shifts();
  std::size_t column_of(std::size_t source) const;

  const kernel::PanelLoops& loops_;
  const kernel::Simd simd_ = kernel::best_simd();
  const FitInput& rows_;
  std::size_t columns_;
  PerColumn<double> shifts_;
  Workspace space_;
  Buffer<double, 64> norms_;  ///< Of each column in each panel.
  bool is_measured_ = false;  ///< Whether those are known.
};

}  // namespace lsqed::runtime::refine
