// Passes over the rows of Z = [x − shifts, 1, y − shift], a panel at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <lsqed/data/model.hpp>

#include "runtime/kernel/panel_loops.hpp"
#include "runtime/kernel/source.hpp"
#include "runtime/refine/buffer.hpp"

namespace lsqed::runtime::refine {

using Sums = Buffer<kernel::DoubleDouble, 136>;

/// The data, and a typical value of each column that lies far from zero for its spread.
struct Rows {
  /// From the sources of x and then y. Only a free intercept can make up for a shift.
  Rows(std::span<const kernel::Source> all, std::size_t rows, const Model& model,
       unsigned thread_count);

  std::size_t features() const { return sources.size() - 1; }
  bool is_shifted() const;

  std::span<const kernel::Source> sources;
  std::size_t count;
  unsigned threads;
  PerColumn<double> shifts;  ///< For each source.
};

enum class Gram { plain, long_sums };

class Passes {
 public:
  /// Without an intercept Z has no column of ones.
  Passes(const kernel::PanelLoops& loops, const Rows& rows, Intercept intercept);

  std::size_t columns() const { return columns_; }
  std::size_t panels() const { return (rows_.count + kernel::panel_rows - 1) / kernel::panel_rows; }

  /// The lower triangle of ZᵀZ. It gives up any shift that cannot be subtracted exactly.
  Sums gram(Gram kind);

  /// After that: what is subtracted from a source.
  double shift(std::size_t source) const { return shifts_[source]; }

  /// With r = Z · factors: Zᵀr, but with r·r in the last place.
  Sums gradient(const double* factors);

 private:
  /// What one thread needs to hold a panel.
  struct Workspace {
    Workspace(std::size_t columns, std::size_t rows);

    std::size_t stride;
    Buffer<double, 2048> values;
    PerColumn<const double*> starts;
    PerColumn<const char*> ahead;
    PerColumn<double> largest;  ///< Of each column, over the panels so far.
  };

  kernel::DataPanel load(std::size_t first, std::size_t end, Workspace& space);
  Sums sum_panels(std::size_t count, auto add);
  bool drop_inexact_shifts();
  std::size_t column_of(std::size_t source) const;

  const kernel::PanelLoops& loops_;
  const kernel::Simd simd_ = kernel::best_simd();
  const Rows& rows_;
  std::size_t columns_;
  PerColumn<double> shifts_;
  Workspace space_;
  Buffer<double, 64> norms_;  ///< Of each column in each panel.
  bool is_measured_ = false;  ///< Whether those are known.
};

}  // namespace lsqed::runtime::refine
