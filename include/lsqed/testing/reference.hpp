#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>

#include <lsqed/model/convention.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/runtime/spectrum.hpp>
#include <lsqed/testing/sample.hpp>

// The right answers for a sample, and how far rounding in T can take correct code from them. They
// are the audit's own, and docs/bounds.md derives each bound.

namespace lsqed::testing {

using ExactVector = Vector<BigRational>;

/// How the code under test sums over the rows. The less that is known, the wider its bounds.
enum class Summation {
  any,         ///< By any right formula.
  plain_loop,  ///< One residual at a time, in any order.
  moments,     ///< Not at all: H and c are each rounded once, as in lsqed::descend.
};

/// What the code under test is meant to do with a sample.
struct Method {
  Convention convention = Convention::half_mean;
  UpdateRule<> rule{};  ///< Its settings are rounded to the sample's type.
  Summation summation = Summation::any;
  std::optional<double> resolution{};  ///< The step of fixed-point parameters and answers.
};

namespace detail {
template <Binary T>
struct ReferenceState;
}

/// Each figure is worked out when it is first asked for. Copies share them, so a Reference is
/// cheap to copy and belongs to one thread.
template <Binary T>
class Reference {
 public:
  explicit Reference(Sample<T> sample, const Method& method = {});

  /// Integers are judged as the doubles that equal them. One that has none is an error.
  template <std::integral I>
    requires std::same_as<T, double>
  explicit Reference(const Sample<I>& sample, const Method& method = {})
      : Reference(detail::to_sample<T>(sample), method) {}

  const Sample<T>& sample() const;
  const runtime::Moments& moments() const;

  /// lsqed's J, with any decay in it as a ridge; so these are of the cost that descent minimises.
  const Objective<BigRational, dynamic>& objective() const;
  const runtime::Minimum& minimum() const;
  const std::optional<runtime::Spectrum>& spectrum() const;  ///< Nothing when H = 0.

  /// The method is stable at α when plain descent on that J is at α times this.
  BigRational rate_factor() const;

  /// (w, b) as θ, and the point nearest to a θ.
  ExactVector exact(const Point<T>& point) const;
  Point<T> rounded(const ExactVector& theta) const;

  /// Bounds on the error of a cost summed over the rows, of a gradient and of a first step.
  BigRational cost_error(const ExactVector& theta) const;
  ExactVector gradient_error(const ExactVector& theta) const;
  ExactVector step_error(const ExactVector& theta, T alpha) const;

  /// The factor ρ by which each step shrinks an error in the long run, or a little more. Without
  /// momentum it is max(|1 − αμ|, |1 − αL|), for μ the least eigenvalue that is not zero.
  BigRational contraction(T alpha) const;

  /// After this many steps, ρ has shrunk any error by the unit roundoff of T.
  std::size_t predicted_steps(T alpha) const;

  /// How far descent without momentum, at a stable rate, can still be from the minimiser nearest
  /// its start.
  BigRational descent_error(const ExactVector& start, T alpha, std::size_t steps) const;

  const detail::ReferenceState<T>& state() const { return *state_; }  ///< For lsqed's own sources.

 private:
  std::shared_ptr<const detail::ReferenceState<T>> state_;
};

template <std::integral I>
Reference(Sample<I>, Method = {}) -> Reference<double>;

/// At least ‖v‖, and within a factor 1 + 2⁻⁵⁰ of it.
BigRational norm_above(const ExactVector& v);

/// Each entry without its sign.
ExactVector absolute(ExactVector v);

}  // namespace lsqed::testing
