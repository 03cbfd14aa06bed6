#pragma once

#include <iosfwd>
#include <vector>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/concepts.hpp>

// What the generators make. Each prints as the C++ that makes it again, to the last bit.

namespace lsqed::testing {

/// A dataset: x has a row for each entry of y, and a row has an entry for each feature.
template <Binary T>
struct Sample {
  std::vector<std::vector<T>> x;
  std::vector<T> y;
  Intercept intercept = Intercept::fitted;

  friend bool operator==(const Sample&, const Sample&) = default;
};

/// Parameters, or the gradient by them.
template <Binary T>
struct Point {
  std::vector<T> w;
  T b{};

  friend bool operator==(const Point&, const Point&) = default;
};

/// A number that converts to T. RapidCheck would print a bare T to six digits.
template <Binary T>
struct Scalar {
  T value{};

  operator T() const { return value; }
};

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Sample<T>& sample);
template <Binary T>
std::ostream& operator<<(std::ostream& out, const Point<T>& point);
template <Binary T>
std::ostream& operator<<(std::ostream& out, const Scalar<T>& scalar);

namespace detail {

/// A number or a sequence of them, as a vector.
template <Binary T, class Row>
std::vector<T> to_vector(const Row& row) {
  std::vector<T> values(width(row));
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = static_cast<T>(feature(row, j));
  return values;
}

}  // namespace detail

/// Anything with members w and b, or a pair of the two. w is one number or a sequence.
template <Binary T, class Result>
Point<T> to_point(const Result& result) {
  if constexpr (requires { result.w, result.b; }) {
    return {detail::to_vector<T>(result.w), static_cast<T>(result.b)};
  } else {
    const auto& [w, b] = result;
    return {detail::to_vector<T>(w), static_cast<T>(b)};
  }
}

}  // namespace lsqed::testing
