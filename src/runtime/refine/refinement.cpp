// Each column is divided, in the analysis, by a power of two that brings its norm to at most 1.
// Write Z for those of x and the ones, A = ZᵀZ + Λ with the ridge on the diagonal of Λ, and θ* for
// the minimiser. For any θ, with r = y − Zθ,
//   θ* − θ = A⁻¹(Zᵀr − Λθ).
// A pass computes r + Δr in place of r, and from that the gradient g = Zᵀ(r + Δr) − Λθ. For any δ,
//   θ* − θ − δ = A⁻¹(g − Aδ) − A⁻¹ZᵀΔr,   and ‖A⁻¹Zᵀ‖² <= ‖A⁻¹‖, since ZᵀZ <= A.
// With δ ≈ A⁻¹g, the error of the Gram matrix enters only as a factor of δ, which is small itself.
//
// Overflow, a NaN or an infinity in a column reaches its sum of squares, which is then refused.
// That sum must also lie within 2^±700, so an operation that underflows or is flushed to zero errs
// by under 2^-322 in these units; `underflow` stands for far more than 2^60 of those. A θ that is
// flushed errs by as little. The floor under each panel's norms is at most 2^-150 here, and enters
// the bounds only times 2^-89 and the root of the number of panels.
#include "runtime/refine/refinement.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include <lsqed/exact/rounding.hpp>
#include <lsqed/runtime/big_integer.hpp>

#include "runtime/kernel/residue_gram.hpp"

namespace lsqed::runtime::refine {
namespace {

using kernel::triangle;

constexpr double underflow = 0x1p-200;

bool is_moderate(double squares) { return squares >= 0x1p-700 && squares <= 0x1p700; }

/// The power of two whose square brings a moderate number into [1/4, 1).
double scale_for(double squares) {
  const int binade = static_cast<int>(std::bit_cast<std::uint64_t>(squares) >> 52) - 1023;
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 - ((binade + 2) >> 1)) << 52);
}

Bounded bounded(const Rational& ridge) {
  if (ridge.sign() == 0) return {};
  const BigRational exact(ridge);
  const auto high = as<double>(exact);
  if (!std::isfinite(high)) return exactly(high);
  return {{high, as<double>(exact - BigRational(high))}, square(unit_roundoff) * high};
}

/// a · scale, for a power of two.
Bounded scaled(const DoubleDouble& a, double scale, double radius) {
  return {{a.high * scale, a.low * scale}, radius + underflow};
}

}  // namespace

Refinement::Refinement(const kernel::PanelLoops& loops, const FitInput& rows, const Model& model,
                       Gram kind)
    : passes_(loops, rows, model.intercept()),
      features_(rows.features()),
      size_(passes_.columns() - 1),
      penalised_(model.ridge().sign() == 0 ? 0 : penalised_count(features_, model.intercept())),
      ridge_(bounded(model.ridge())),
      sums_(passes_.gram(kind)),
      sum_error_(underflow + passes_.gram_error(kind)),
      scales_(size_ + 1),
      theta_(kernel::padded(size_)),
      theta_low_(size_),
      correction_(0),
      gradient_(size_) {
  for (std::size_t k = 0; k <= size_; ++k) {
    DoubleDouble& squares = sums_[triangle(k, k)];
    if (k < penalised_) squares = squares + ridge_.value;
    if (!is_moderate(squares.high)) return;
    scales_[k] = scale_for(squares.high);
  }
  inverse_.emplace(loops, sums_, std::span(scales_.data(), size_), sum_error_);
  if (inverse_->exists()) correction_ = inverse_->times(right_side());
}

/// The high parts of Zᵀy.
Inverse::Point Refinement::right_side() const {
  Inverse::Point c = inverse_->zero();
  for (std::size_t k = 0; k < size_; ++k) c[k] = scaled_sum(size_, k).value.high;
  return c;
}

// Any θ will do, so nothing that is rounded here counts as an error.
void Refinement::advance(Residuals residuals) {
  for (std::size_t k = 0; k < size_; ++k) {
    const DoubleDouble next = two_sum(theta_[k], theta_low_[k] + correction_[k]);
    theta_[k] = next.high;
    theta_low_[k] = residuals == Residuals::three_doubles ? next.low : 0;
  }
}

void Refinement::correct() {
  Inverse::Point highs = inverse_->zero();
  for (std::size_t k = 0; k < size_; ++k) highs[k] = gradient_[k].value.high;
  correction_ = inverse_->times(highs);
  const double from_solve = inverse_->norm() * inverse_->residual_norm(gradient_, correction_);
  const double from_rows = std::sqrt(inverse_->norm()) * row_error_;
  distance_ = slack * (from_solve + from_rows);
}

// Here g = Zᵀy − Aθ, and Δr = 0.
void Refinement::improve_from_sums() {
  advance(Residuals::two_doubles);
  gradient_ = inverse_->long_residual(right_side(), theta_);
  for (std::size_t k = 0; k < size_; ++k) {
    const Bounded sum = scaled_sum(size_, k);
    Bounded& entry = gradient_[k];
    entry = {two_sum(entry.value.high, sum.value.low), entry.radius + sum.radius};
  }
  squares_.reset();
  row_error_ = 0;
  correct();
}

bool Refinement::improve_from_rows(Residuals residuals) {
  advance(residuals);
  const bool is_longer = residuals == Residuals::three_doubles;
  PerColumn<double> factors(size_ + 1), low_factors(size_ + 1);
  for (std::size_t k = 0; k < size_; ++k) {
    const double to_data = scales_[k] * y_unit();
    factors[k] = -theta_[k] * to_data;
    low_factors[k] = -theta_low_[k] * to_data;
  }
  factors[size_] = 1;
  const LongSums sums = passes_.gradient(factors.data(), is_longer ? low_factors.data() : nullptr);

  squares_ = scaled(sums[size_], square(scales_[size_]), 0);
  const double residual_norm = std::sqrt(squares_->size());
  // No column has a norm above 1.
  row_error_ = (passes_.residual_error(is_longer) + underflow) * (1 + sum_of_magnitudes(theta_));
  if (is_longer) row_error_ += square(unit_roundoff) * residual_norm;
  const double sum_error = slack * kernel::long_sum_error(passes_.panels());
  squares_->radius += sum_error * squares_->size();
  squares_->radius += slack * row_error_ * (2 * residual_norm + row_error_);

  for (std::size_t k = 0; k < size_; ++k) {
    gradient_[k] = scaled(sums[k], scales_[k] * scales_[size_], sum_error * residual_norm);
    if (k < penalised_) gradient_[k] = gradient_[k] - scaled_ridge(k) * theta(k);
  }
  correct();

  // No pass removes the errors of the gradient's own sums, nor those of three doubles.
  const double from_sums = std::sqrt(static_cast<double>(size_)) * sum_error * residual_norm;
  const double from_rows = is_longer ? row_error_ : 0;
  return distance_ > 4 * (inverse_->norm() * from_sums + std::sqrt(inverse_->norm()) * from_rows);
}

Bounded Refinement::scaled_sum(std::size_t i, std::size_t j) const {
  return scaled(sums_[triangle(i, j)], scales_[i] * scales_[j], slack * sum_error_);
}

Bounded Refinement::scaled_ridge(std::size_t k) const {
  const double scale = square(scales_[k]);
  return scaled(ridge_.value, scale, ridge_.radius * scale);
}

/// θₖ + δₖ.
Bounded Refinement::stepped(std::size_t k) const {
  const DoubleDouble rest = two_sum(theta_low_[k], correction_[k]);
  return {two_sum(theta_[k], rest.high), slack * std::abs(rest.low)};
}

/// θ*ₖ.
Bounded Refinement::minimiser(std::size_t k) const {
  Bounded result = stepped(k);
  result.radius += distance_;
  return result;
}

/// The c for which b = c·θ* + the shift of y.
Inverse::Point Refinement::intercept_factors() const {
  Inverse::Point c = inverse_->zero();
  for (std::size_t k = 0; k < features_; ++k) c[k] = -passes_.shift(k) * scales_[k];
  c[features_] = scales_[features_];
  return c;
}

Bounded Refinement::parameter(std::size_t k) const {
  if (k < features_) return minimiser(k);
  const Inverse::Point c = intercept_factors();
  Bounded b = scaled({passes_.shift(features_), 0}, scales_[size_], 0);
  double squares = 0;
  for (std::size_t j = 0; j < size_; ++j) {
    if (j != k && passes_.shift(j) == 0) continue;
    b = b + exactly(c[j]) * stepped(j);
    squares += square(c[j]);
  }
  b.radius += slack * (std::sqrt(squares) + underflow) * distance_;  // By Cauchy–Schwarz.
  return b;
}

Bounded Refinement::inverse_diagonal(std::size_t k) const {
  if (k == features_) return inverse_->form(intercept_factors());
  Inverse::Point c = inverse_->zero();
  c[k] = 1;
  return inverse_->form(c);
}

// At θ the sum is r·r + θᵀΛθ, or equally y·y − (Zᵀy + g)·θ. The minimum is less than that by
// (g − ZᵀΔr)·(θ* − θ), and no column of Z has a norm above 1.
Bounded Refinement::penalised_squares() const {
  Bounded sum = squares_.value_or(scaled_sum(size_, size_));
  for (std::size_t k = 0; k < size_; ++k) {
    if (!squares_)
      sum = sum - (scaled_sum(size_, k) + gradient_[k]) * theta(k);
    else if (k < penalised_)
      sum = sum + scaled_ridge(k) * theta(k) * theta(k);
    const Bounded entry{gradient_[k].value, gradient_[k].radius + slack * row_error_};
    sum = sum - entry * Bounded{{correction_[k], 0}, distance_};
  }
  return sum;
}

bool Refinement::could_be_perfect() const {
  return penalised_ == 0 && !is_positive(penalised_squares());
}

Bounded Refinement::penalty() const {
  Bounded sum;
  for (std::size_t k = 0; k < penalised_; ++k)
    sum = sum + scaled_ridge(k) * minimiser(k) * minimiser(k);
  return sum;
}

Bounded Refinement::total_squares() const {
  const Bounded squares = scaled_sum(size_, size_);
  if (size_ == features_) return squares;
  const Bounded sum = scaled_sum(size_, features_);
  Bounded rows = scaled_sum(features_, features_);
  if (features_ < penalised_) rows = rows - scaled_ridge(features_);
  return squares - sum * sum / rows;
}

}  // namespace lsqed::runtime::refine
