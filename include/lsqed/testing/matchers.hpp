#pragma once

#include <gmock/gmock-matchers.h>

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>

#include <lsqed/reference/precision.hpp>
#include <lsqed/testing/reference.hpp>
#include <lsqed/testing/sample.hpp>

// Matchers for EXPECT_THAT. Only `is_fit_of` takes a precision: the others allow what rounding
// can do, and the reference's resolution, and no more.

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
      fault = judge_({{}, detail::to_number<double>(got)});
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

namespace detail {
template <Binary T>
Matches fit_matcher(const Reference<T>& reference, std::optional<int> digits, Precision precision);
}

/// Every coefficient is right to `digits` significant digits. Without them, the fit must be one
/// that the audit would pass, or have 8 digits, or 4 in float. Where the minimum is not unique, any
/// minimiser will do.
template <Binary T>
Matches is_fit_of(const Reference<T>& reference, std::optional<int> digits = {}) {
  return detail::fit_matcher(reference, digits, precision_of<T>);
}

template <Datum T>
Matches is_fit_of(const Sample<T>& sample, std::optional<int> digits = {}) {
  return is_fit_of(Reference(sample), digits);
}

/// A type whose every value is a double too, or can be refused.
template <class V>
concept FitsDouble = Binary<V> || std::integral<V>;

/// For any sequences; an element of x is a number or a row.
template <Sequence X, Sequence Y, FitsDouble A = ValueOf<ElementOf<X>>, FitsDouble B = ElementOf<Y>>
Matches is_fit_of(const X& x, const Y& y, std::optional<int> digits = {}) {
  Sample<double> sample{{}, detail::to_vector<double>(y)};
  for (std::size_t i = 0; i < width(x); ++i) sample.x.push_back(detail::to_vector<double>(x[i]));
  constexpr bool single = std::same_as<std::common_type_t<A, B>, float>;
  return detail::fit_matcher(Reference(sample), digits,
                             single ? Precision::binary32 : Precision::binary64);
}

/// The cost at a point, under the reference's convention.
template <Binary T>
Matches is_cost_of(const Reference<T>& reference, const Point<T>& at);

/// Its gradient.
template <Binary T>
Matches is_gradient_of(const Reference<T>& reference, const Point<T>& at);

/// The point after a first update.
template <Binary T>
Matches is_step_of(const Reference<T>& reference, const Point<T>& from,
                   std::type_identity_t<T> alpha);

/// As near to the minimum as so many steps at a stable rate must come. Where the minimum is not
/// unique, that is the minimiser nearest the start. With momentum, batches or a resolution, where
/// just so many updates lead.
template <Binary T>
Matches has_descended(const Reference<T>& reference, const Point<T>& start,
                      std::type_identity_t<T> alpha, std::size_t steps);

}  // namespace lsqed::testing
