// The caller's data, and the two questions about it that need no Gram matrix.
#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/data/model.hpp>
#include <lsqed/runtime/fit.hpp>

#include "runtime/kernel/panel_loops.hpp"
#include "runtime/refine/bounded.hpp"
#include "runtime/refine/buffer.hpp"
#include "runtime/sources.hpp"

namespace lsqed::runtime::refine {

/// The data, and a typical value of each column that lies far from zero for its spread.
struct FitInput {
  /// Only a free intercept can make up for a shift.
  FitInput(const Columns& x, const Response& y, const Model& model, Threads wanted);

  std::size_t features() const { return sources.size() - 1; }
  bool is_shifted() const;

  Sources sources;  ///< Of x and then y. One of long integers has its shift as its origin.
  std::optional<kernel::SourceColumn> weights;
  std::size_t count;
  unsigned threads;
  PerColumn<double> shifts;  ///< For each of the other sources.
};

struct TotalWeight {
  Bounded sum;
  std::size_t rows = 0;  ///< Those whose weight is not zero.
};

/// None if a weight is not valid, or is of extreme size.
std::optional<TotalWeight> total_weight(const kernel::PanelLoops& loops, const FitInput& rows);

/// True only if w·x + b is exactly y in every row, whatever its weight. The x must be finite.
/// It is false too where a partial sum needs more than one double.
bool fits_every_row(const kernel::PanelLoops& loops, const FitInput& rows, const Vector<double>& w,
                    double b);

}  // namespace lsqed::runtime::refine
