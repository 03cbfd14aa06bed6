#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/runtime/moments.hpp>
#include <lsqed/runtime/spectrum.hpp>
#include <lsqed/testing/sample.hpp>

// The right answers for a sample, and how far rounding in T can take correct code from them.
// docs/property-tests.md derives each bound.

namespace lsqed::testing {

using ExactVector = Vector<BigRational>;

/// Where the code under test gets its gradient from.
enum class Summation {
  rows,     ///< Sums over the rows in T, in any order.
  moments,  ///< H and c, each rounded once from its exact value, as in lsqed::descend.
};

/// Each figure is worked out when it is first asked for. Copies share them, so a Reference is
/// cheap to copy and belongs to one thread.
template <Binary T>
class Reference {
 public:
  explicit Reference(Sample<T> sample, Summation summation = Summation::rows);

  const Sample<T>& sample() const;
  const runtime::Moments& moments() const;
  const Objective<BigRational, dynamic>& objective() const;
  const Minimum<dynamic, BigInteger>& minimum() const;
  const std::optional<runtime::Spectrum>& spectrum() const;  ///< Nothing when H = 0.

  /// The objective of the data (|x|, −|y|). At |θ| nothing in it cancels, so it gives the size of
  /// the terms that are rounded.
  const Objective<BigRational, dynamic>& magnitudes() const;

  /// (w, b) as θ, and the point nearest to a θ.
  ExactVector exact(const Point<T>& point) const;
  Point<T> rounded(const ExactVector& theta) const;

  /// Bounds on the error of a cost summed over the rows, of a gradient and of one step.
  BigRational cost_error(const ExactVector& theta) const;
  ExactVector gradient_error(const ExactVector& theta) const;
  ExactVector step_error(const ExactVector& theta, T alpha) const;

  /// At least ρ = max(|1 − αμ|, |1 − αL|), for μ the least eigenvalue that is not zero.
  BigRational contraction(T alpha) const;

  /// After this many steps, ρ has shrunk any error by the unit roundoff of T.
  std::size_t predicted_steps(T alpha) const;

  /// How far descent in T, at a stable rate, can still be from the minimiser nearest its start.
  BigRational descent_error(const ExactVector& start, T alpha, std::size_t steps) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The exact moments of a sample. Rows of different widths, or none, are an error.
template <Binary T>
runtime::Moments moments_of(const Sample<T>& sample);

/// At least ‖v‖, and within a factor 1 + 2⁻⁶⁰ of it.
BigRational norm_above(const ExactVector& v);

/// Each entry without its sign.
ExactVector absolute(ExactVector v);

}  // namespace lsqed::testing
