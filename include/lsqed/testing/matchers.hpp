#pragma once

#include <gmock/gmock-matchers.h>

#include <concepts>
#include <cstddef>
#include <functional>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>

#include <lsqed/testing/reference.hpp>
#include <lsqed/testing/sample.hpp>

// Matchers for EXPECT_THAT. Only `is_fit_of` takes a precision: the others allow what rounding
// can do, and no more.

namespace lsqed::testing {

/// Matches whatever `to_point` accepts, or a number where it judges a cost.
class Matches {
 public:
  using is_gtest_matcher = void;
  /// Says what is wrong with a value, or nothing. A cost arrives as b.
  using Judge = std::function<std::string(const Point<double>&)>;

  Matches(std::string subject, Judge judge)
      : subject_(std::move(subject)), judge_(std::move(judge)) {}

  template <class Result>
  bool MatchAndExplain(const Result& got, std::ostream* out) const {
    std::string fault;
    if constexpr (std::is_arithmetic_v<Result>)
      fault = judge_({{}, static_cast<double>(got)});
    else
      fault = judge_(to_point<double>(got));
    if (out != nullptr) *out << fault;
    return fault.empty();
  }

  void DescribeTo(std::ostream* out) const { *out << "is " << subject_; }
  void DescribeNegationTo(std::ostream* out) const { *out << "is not " << subject_; }

 private:
  std::string subject_;
  Judge judge_;
};

/// The significant digits that `is_fit_of` asks for unless it is told.
template <class T>
inline constexpr int usual_digits = std::same_as<T, float> ? 4 : 8;

/// Every coefficient is right to `digits` significant digits. Where the minimum is not unique, any
/// minimiser will do.
template <Binary T>
Matches is_fit_of(const Reference<T>& reference, int digits = usual_digits<T>);

template <Binary T>
Matches is_fit_of(const Sample<T>& sample, int digits = usual_digits<T>) {
  return is_fit_of(Reference<T>(sample), digits);
}

/// A type whose every value is a double too.
template <class V>
concept FitsDouble = Binary<V> || (std::integral<V> && sizeof(V) <= 4);

/// For any sequences; an element of x is a number or a row.
template <Sequence X, Sequence Y, FitsDouble A = ValueOf<ElementOf<X>>, FitsDouble B = ElementOf<Y>>
Matches is_fit_of(const X& x, const Y& y, int digits = usual_digits<std::common_type_t<A, B>>) {
  Sample<double> sample{{}, detail::to_vector<double>(y)};
  for (std::size_t i = 0; i < width(x); ++i) sample.x.push_back(detail::to_vector<double>(x[i]));
  return is_fit_of(sample, digits);
}

/// J at a point.
template <Binary T>
Matches is_cost_of(const Reference<T>& reference, const Point<T>& at);

/// (∂J/∂w, ∂J/∂b) at a point.
template <Binary T>
Matches is_gradient_of(const Reference<T>& reference, const Point<T>& at);

/// The point one step on.
template <Binary T>
Matches is_step_of(const Reference<T>& reference, const Point<T>& from,
                   std::type_identity_t<T> alpha);

/// As near to the minimum as so many steps at a stable rate must come. Where the minimum is not
/// unique, that is the minimiser nearest the start.
template <Binary T>
Matches has_descended(const Reference<T>& reference, const Point<T>& start,
                      std::type_identity_t<T> alpha, std::size_t steps);

}  // namespace lsqed::testing
