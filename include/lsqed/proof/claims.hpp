#pragma once

#include <cstddef>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rounding.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/symbolic/polynomial.hpp>

namespace lsqed {

enum class Status {
  not_applicable,  ///< The theorem says that it has no meaning here, or its hypothesis fails.
  unchecked,       ///< It applies, yet nothing was claimed: a fault in the theorem's code.
  holds,
  refuted,
};

/// The outcome of a theorem, with the two sides of its first false claim.
struct TheoremVerdict {
  Status status = Status::not_applicable;
  int line = 0;  ///< Where that claim stands in the theorem's source.
  double got = 0;
  double want = 0;
  double difference = 0;
};

/// What a theorem says its claims to. All of them are exact; doubles appear only in the verdict.
class Claims {
 public:
  constexpr const TheoremVerdict& verdict() const { return verdict_; }

  template <Field T>
  constexpr void equal(const T& got, const std::type_identity_t<T>& want,
                       int line = __builtin_LINE()) {
    if (is_first_false(got == want)) refute(got, want, line);
  }

  template <Field T, std::size_t N>
  constexpr void equal(const Vector<T, N>& got, const Vector<T, N>& want,
                       int line = __builtin_LINE()) {
    that(got.size() == want.size(), line);
    for (std::size_t i = 0; i < got.size() && i < want.size(); ++i) equal(got[i], want[i], line);
  }

  template <Field T>
  constexpr void less(const T& got, const std::type_identity_t<T>& bound,
                      int line = __builtin_LINE()) {
    if (is_first_false(got < bound)) refute(got, bound, line);
  }

  template <Field T>
  constexpr void at_most(const T& got, const std::type_identity_t<T>& bound,
                         int line = __builtin_LINE()) {
    if (is_first_false(got <= bound)) refute(got, bound, line);
  }

  constexpr void that(bool truth, int line = __builtin_LINE()) {
    if (is_first_false(truth)) verdict_ = {Status::refuted, line, 0, 1, -1};
  }

 private:
  /// Notes that a claim was made.
  constexpr bool is_first_false(bool truth) {
    if (verdict_.status == Status::refuted) return false;
    verdict_.status = Status::holds;
    return !truth;
  }

  template <Number T>
  constexpr void refute(const T& got, const T& want, int line) {
    verdict_ = {Status::refuted, line, as<double>(got), as<double>(want), as<double>(got - want)};
  }

  /// Polynomials that differ are shown at the first point tried where their values do.
  template <std::size_t Terms, std::size_t Bits>
  constexpr void refute(const BasicPolynomial<Terms, Bits>& got,
                        const BasicPolynomial<Terms, Bits>& want, int line) {
    for (std::uint32_t modulus = 1;; ++modulus) {
      const auto point = [=](Variable v) { return 1 + v.prime * v.prime % modulus; };
      if ((got - want).evaluate(point) != 0 || modulus == 20)
        return refute(got.evaluate(point), want.evaluate(point), line);
    }
  }

  TheoremVerdict verdict_{Status::unchecked};
};

}  // namespace lsqed
