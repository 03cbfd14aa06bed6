#pragma once

#include <cstddef>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/vector.hpp>

// Where a polynomial in one variable changes sign, decided in integers by Sturm's theorem.

namespace lsqed {

/// Of a point: just below it, or just above.
enum class Side { below, above };

/// A polynomial of up to N terms, known up to a positive factor: only its signs have a meaning.
template <std::size_t N>
class Univariate {
 public:
  constexpr Univariate() = default;

  /// From the coefficients of 1, x, x² and so on.
  constexpr explicit Univariate(const Vector<Rational, N>& coefficients) {
    const Integer scale = common_denominator(coefficients);
    for (const Rational& coefficient : coefficients)
      coefficients_.push_back(coefficient.numerator() * (scale / coefficient.denominator()));
    trim(coefficients.size());
  }

  constexpr bool is_zero() const { return terms_ == 0; }
  constexpr bool is_constant() const { return terms_ <= 1; }

  constexpr Univariate derivative() const {
    Univariate result;
    for (std::size_t k = 1; k < terms_; ++k) result.coefficients_.push_back(coefficients_[k] * k);
    result.trim(result.coefficients_.size());
    return result;
  }

  /// The same with the least whole coefficients.
  constexpr Univariate primitive() const {
    Integer shared;
    for (std::size_t k = 0; k < terms_; ++k) shared = gcd(shared, coefficients_[k]);
    return over(shared, terms_);
  }

  /// The sign on one side of x. At a root, the first derivative that is not zero decides it.
  constexpr int sign_beside(const Rational& x, Side side) const {
    const int sign = sign_at(x);
    if (sign != 0 || is_zero()) return sign;
    return derivative().sign_beside(x, side) * (side == Side::above ? 1 : -1);
  }

  /// p, p′, and then the negated remainder of each by the next. The last is the gcd of p and p′.
  constexpr Vector<Univariate, N> sturm_chain() const {
    Vector<Univariate, N> chain;
    chain.push_back(*this);
    // The factor that keeps one remainder whole divides the next exactly (Collins, 1967).
    Integer surplus = 1;
    for (Univariate next = derivative(); !next.is_zero();) {
      const Univariate& before = chain[chain.size() - 1];
      const std::size_t rounds = before.terms_ - next.terms_ + 1;
      chain.push_back(next);
      if (next.is_constant()) break;
      const Integer factor = power(magnitude(next.leading()), rounds);
      next = before.remainder_by(next).over(-surplus, next.terms_ - 1);
      surplus = factor;
    }
    return chain;
  }

 private:
  constexpr const Integer& leading() const { return coefficients_[terms_ - 1]; }

  constexpr void trim(std::size_t most) {
    terms_ = most;
    while (terms_ != 0 && leading().sign() == 0) --terms_;
  }

  /// The lowest terms, each divided by a number that divides it.
  constexpr Univariate over(const Integer& divisor, std::size_t count) const {
    Univariate result;
    for (std::size_t k = 0; k < count; ++k)
      result.coefficients_.push_back(coefficients_[k] / divisor);
    result.trim(count);
    return result;
  }

  /// Horner's rule, with x's denominator multiplied through.
  constexpr int sign_at(const Rational& x) const {
    Integer value;
    Integer scale = 1;
    for (std::size_t k = terms_; k != 0; --k) {
      value = value * x.numerator() + coefficients_[k - 1] * scale;
      scale = scale * x.denominator();
    }
    return value.sign();
  }

  /// Long division that never divides: each round first multiplies by |divisor.leading()|.
  constexpr Univariate remainder_by(const Univariate& divisor) const {
    const Integer scale = magnitude(divisor.leading());
    Univariate rest = *this;
    for (std::size_t end = terms_; end >= divisor.terms_; --end) {
      const Integer digit = rest.coefficients_[end - 1] * divisor.leading().sign();
      const std::size_t shift = end - divisor.terms_;
      for (std::size_t k = 0; k + 1 < end; ++k)
        rest.coefficients_[k] = rest.coefficients_[k] * scale;
      for (std::size_t k = 0; k + 1 < divisor.terms_; ++k)
        rest.coefficients_[shift + k] -= digit * divisor.coefficients_[k];
    }
    rest.trim(divisor.terms_ - 1);
    return rest;
  }

  Vector<Integer, N> coefficients_;
  std::size_t terms_ = 0;  ///< The degree and one; coefficients past these mean nothing.
};

/// The roots at which a polynomial changes sign, which are those of odd multiplicity.
///
/// A Sturm chain counts distinct roots, and ends in the polynomial that has each of them once less.
/// So chain k counts the roots of multiplicity above k, and their alternating sum the odd ones.
template <std::size_t N>
class SignChanges {
 public:
  constexpr explicit SignChanges(const Univariate<N>& polynomial) : polynomial_(polynomial) {
    for (Univariate<N> rest = polynomial; !rest.is_constant();) {
      const auto chain = rest.primitive().sturm_chain();
      chains_.push_back(chain);
      rest = chain[chain.size() - 1];
    }
  }

  /// How many lie strictly between low and high, for low < high.
  constexpr int between(const Rational& low, const Rational& high) const {
    return tally(low, Side::above) - tally(high, Side::below);
  }

  /// One of those, where there is one: itself if it is a double, and otherwise a double beside it.
  constexpr double one_between(Rational low, Rational high) const {
    const int first = polynomial_.sign_beside(low, Side::above);
    int last = polynomial_.sign_beside(high, Side::below);
    for (;;) {
      // Halving would take a thousand steps to close in on zero.
      const double middle = low.sign() * high.sign() < 0 ? 0 : as<double>((low + high) / 2);
      const Rational cut(middle);
      if (cut <= low || high <= cut) return middle;
      const int sign = polynomial_.sign_beside(cut, Side::below);
      if (sign != polynomial_.sign_beside(cut, Side::above)) return middle;
      if (sign != first || (sign == last && between(low, cut) != 0)) {
        high = cut;
        last = sign;
      } else {
        low = cut;
      }
    }
  }

 private:
  /// The changes of sign along each chain, added and taken away in turn.
  constexpr int tally(const Rational& x, Side side) const {
    int total = 0;
    int weight = 1;
    for (const auto& chain : chains_) {
      int before = 0;
      for (const Univariate<N>& member : chain) {
        const int sign = member.sign_beside(x, side);
        if (sign == -before) total += weight;
        before = sign;
      }
      weight = -weight;
    }
    return total;
  }

  Univariate<N> polynomial_;
  Vector<Vector<Univariate<N>, N>, N> chains_;
};

}  // namespace lsqed
