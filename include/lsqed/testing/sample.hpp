#pragma once

#include <iosfwd>
#include <vector>

#include <lsqed/model/results.hpp>
#include <lsqed/runtime/sample.hpp>

// What the generators make. Each prints as the C++ that makes it again, to the last bit.

namespace lsqed {

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Sample<T>& sample);

}  // namespace lsqed

namespace lsqed::testing {

using lsqed::all_kinds;
using lsqed::Kind;
using lsqed::moments_of;
using lsqed::Sample;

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

/// Anything with members w and b, or dw and db, or a pair of the two. w is one number or a
/// sequence.
template <Binary T, class Result>
Point<T> to_point(const Result& result) {
  std::vector<T> values;
  read_result(result, [&](const auto& value) { values.push_back(static_cast<T>(value)); });
  const T b = values.back();
  values.pop_back();
  return {values, b};
}

}  // namespace lsqed::testing
