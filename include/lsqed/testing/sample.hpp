#pragma once

#include <concepts>
#include <ostream>
#include <string>
#include <type_traits>
#include <vector>

#include <lsqed/model/results.hpp>
#include <lsqed/runtime/sample.hpp>

// What the generators make. Each prints as the C++ that makes it again, to the last bit.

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

/// An integer too wide for a double is refused, never rounded.
template <Datum T, class V>
T to_number(const V& value) {
  if constexpr (std::integral<V>)
    if (static_cast<Int128>(static_cast<double>(value)) != value)
      fail("lsqed: an integer has more digits than a double holds, so it cannot be judged exactly");
  return static_cast<T>(value);
}

/// A number or a sequence of them, as a vector.
template <Datum T, class Row>
std::vector<T> to_vector(const Row& row) {
  std::vector<T> values(width(row));
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = to_number<T>(feature(row, j));
  return values;
}

template <Datum T, Datum From>
Sample<T> to_sample(const Sample<From>& sample) {
  Sample<T> result{{},
                   to_vector<T>(sample.y),
                   sample.intercept,
                   to_vector<T>(sample.weights),
                   to_number<T>(sample.ridge)};
  for (const std::vector<From>& row : sample.x) result.x.push_back(to_vector<T>(row));
  return result;
}

/// The shortest C++ literal with this value.
template <Binary T>
std::string literal(T value);

std::string literal(std::integral auto value) { return std::to_string(value); }

template <class Item>
std::string literal(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : ", ") + literal(item);
  return '{' + text + '}';
}

template <Datum T>
std::string type_name() {
  if (Binary<T>) return std::same_as<T, float> ? "float" : "double";
  return (std::is_signed_v<T> ? "std::int" : "std::uint") + std::to_string(8 * sizeof(T)) + "_t";
}

}  // namespace detail

/// Anything with members w and b, or dw and db, or a pair of the two. w is one number or a
/// sequence.
template <Binary T, class Result>
Point<T> to_point(const Result& result) {
  std::vector<T> values;
  read_result(result, [&](const auto& value) { values.push_back(detail::to_number<T>(value)); });
  const T b = values.back();
  values.pop_back();
  return {values, b};
}

}  // namespace lsqed::testing

namespace lsqed {

template <Datum T>
std::ostream& operator<<(std::ostream& out, const Sample<T>& sample) {
  using testing::detail::literal;
  out << "Sample<" << testing::detail::type_name<T>() << ">{.x = " << literal(sample.x)
      << ", .y = " << literal(sample.y);
  if (sample.intercept == Intercept::none) out << ", .intercept = lsqed::Intercept::none";
  if (sample.intercept == Intercept::penalised) out << ", .intercept = lsqed::Intercept::penalised";
  if (!sample.weights.empty()) out << ", .weights = " << literal(sample.weights);
  if (sample.ridge != 0) out << ", .ridge = " << literal(sample.ridge);
  return out << '}';
}

}  // namespace lsqed
