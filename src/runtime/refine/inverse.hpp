// An approximate inverse of a symmetric matrix A, with a proof of how large the true one can be.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/kernel/panel_loops.hpp"
#include "runtime/refine/bounded.hpp"
#include "runtime/refine/passes.hpp"

namespace lsqed::runtime::refine {

/// Covers all that a bound leaves out by being of first order in u, and its own roundings.
inline constexpr double slack = 1.125;

class Inverse {
 public:
  /// A vector with room for the padding that the loops need.
  using Point = PerColumn<double>;

  /// Entry (i, j) of A is within `error` of sums(i, j) · scales[i] · scales[j]. The scales are
  /// powers of two that bring those products on the diagonal to at most 1.
  Inverse(const kernel::PanelLoops& loops, const LongSums& sums, std::span<const double> scales,
          double error);

  /// Whether A is shown to be positive definite. Otherwise nothing else may be asked.
  bool exists() const { return norm_ > 0; }

  /// No less than the spectral norm of the true A⁻¹.
  double norm() const { return norm_; }

  Point zero() const { return Point(stride_); }

  /// Roughly A⁻¹b.
  Point times(const Point& b) const;

  /// No less than the Euclidean norm of b − Ax.
  double residual_norm(const PerColumn<Bounded>& b, const Point& x) const;

  /// b − Ax, about as precisely as `error` allows.
  PerColumn<Bounded> long_residual(const Point& b, const Point& x) const;

  /// cᵀA⁻¹c, likewise.
  Bounded form(const Point& c) const;

 private:
  enum Part : std::size_t { high, low, factor_rows, factor_columns, parts };

  double* start_of(Part part) { return &store_[part * size_ * stride_]; }
  kernel::Panel panel(Part part) const {
    return {&store_[part * size_ * stride_], stride_, size_, stride_};
  }

  const kernel::PanelLoops& loops_;
  std::size_t size_;
  std::size_t stride_;
  double error_;
  double norm_ = 0;
  Buffer<double, parts * 16 * 16> store_;
};

double sum_of_magnitudes(const Inverse::Point& x);

}  // namespace lsqed::runtime::refine
