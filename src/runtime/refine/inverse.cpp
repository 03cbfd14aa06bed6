#include "runtime/refine/inverse.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/kernel/residue_gram.hpp"

namespace lsqed::runtime::refine {
namespace {

/// The share of the sum of its terms' magnitudes by which a dot product of n terms may err, with
/// room for four more roundings.
double dot_error(std::size_t n) { return static_cast<double>(n + 4) * unit_roundoff; }

}  // namespace

double sum_of_magnitudes(const Inverse::Point& x) {
  double sum = 0;
  for (const double entry : x) sum += std::abs(entry);
  return sum;
}

// Take Lᵢᵢ to be 1 / Wᵢᵢ. Each entry of L or W comes from one dot product, a scaling and, on the
// diagonal, a root and a reciprocal. So with γ = dot_error(n), and Ã the high parts,
//   |L Lᵀ − Ã| <= γ |L| |Lᵀ|   and   |L W − I| <= γ |L| |W|,   entry by entry.
// The rows of L have norms of at most 1. So ‖L Lᵀ − A‖ <= η = n (γ + u + error), and with
// ω = Σ Wᵢⱼ², ‖L W − I‖ <= γ √(nω) <= √(γηω). If ηω <= 1/16, the latter is tiny, ‖L⁻¹‖² is at most
// ω to first order, and the least eigenvalue of A is at least 1/ω − η >= 15 / 16ω.
Inverse::Inverse(const kernel::PanelLoops& loops, const LongSums& sums,
                 std::span<const double> scales, double error)
    : loops_(loops),
      size_(scales.size()),
      stride_(kernel::padded(size_)),
      error_(error),
      store_(parts * size_ * stride_) {
  double* const highs = start_of(high);
  double* const lows = start_of(low);
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j < size_; ++j) {
      const DoubleDouble& sum = sums[kernel::triangle(std::max(i, j), std::min(i, j))];
      const double scale = scales[i] * scales[j];
      highs[i * stride_ + j] = sum.high * scale;
      lows[i * stride_ + j] = sum.low * scale;
    }
  }
  double* const rows = start_of(factor_rows);
  double* const columns = start_of(factor_columns);
  if (!loops.invert_factor(panel(high), columns, rows)) return;

  double omega = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    double squares = 0;
    for (std::size_t j = 0; j < size_; ++j) {
      columns[j * stride_ + i] = rows[i * stride_ + j];
      squares += square(rows[i * stride_ + j]);
    }
    omega += squares;
  }
  const double eta = static_cast<double>(size_) * (dot_error(size_ + 1) + error);
  if (eta * omega <= 1.0 / 16) norm_ = slack * omega;
}

Inverse::Point Inverse::times(const Point& b) const {
  Point half(stride_, Uninitialised{});
  Point x(stride_, Uninitialised{});
  loops_.combine(panel(factor_columns), b.data(), half.data());
  loops_.combine(panel(factor_rows), half.data(), x.data());
  return x;
}

// No entry of A is above 1, so an entry of the computed Ãx is within (γ + u + error) ‖x‖₁ of Ax.
double Inverse::residual_norm(const PerColumn<Bounded>& b, const Point& x) const {
  Point product(stride_, Uninitialised{});
  loops_.combine(panel(high), x.data(), product.data());
  const double doubt = (dot_error(size_) + error_) * sum_of_magnitudes(x);
  double squares = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    const auto [leading, rest] = b[i].value;
    squares += square(std::abs(leading - product[i]) + std::abs(rest) + b[i].radius + doubt);
  }
  return std::sqrt(squares);
}

// The low parts' product is at most u‖x‖₁, so a plain sum gives it within the long one's error.
// That also covers adding the two lows, which leaves the roundings of `gap` and `rest`.
PerColumn<Bounded> Inverse::long_residual(const Point& b, const Point& x) const {
  const double size = sum_of_magnitudes(x);
  Point highs = zero(), lows = zero(), from_lows = zero();
  loops_.combine_long(panel(high), x.data(), size, highs.data(), lows.data());
  loops_.combine(panel(low), x.data(), from_lows.data());
  const double doubt = (2 * kernel::combination_error(size_) + error_) * size;
  PerColumn<Bounded> result(size_, Uninitialised{});
  for (std::size_t i = 0; i < size_; ++i) {
    const double gap = b[i] - highs[i];
    const double rest = gap - (lows[i] + from_lows[i]);
    result[i] = {{rest, 0}, slack * (doubt + unit_roundoff * (std::abs(gap) + std::abs(rest)))};
  }
  return result;
}

// For any v, with ρ = c − Av: cᵀA⁻¹c = c·v + v·ρ + ρᵀA⁻¹ρ, and the last term is at most ‖A⁻¹‖‖ρ‖².
Bounded Inverse::form(const Point& c) const {
  const Point v = times(c);
  const PerColumn<Bounded> rho = long_residual(c, v);
  Bounded first;
  double second = 0, second_error = 0, squares = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    if (c[i] != 0) first = first + exactly(c[i]) * exactly(v[i]);
    second += v[i] * rho[i].value.high;
    second_error += std::abs(v[i]) * (rho[i].radius + dot_error(size_) * rho[i].size());
    squares += square(rho[i].size());
  }
  return first + Bounded{{second, 0}, slack * (second_error + norm_ * squares)};
}

}  // namespace lsqed::runtime::refine
