#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/vector.hpp>

// Data is two sequences, x and y. An element of x is a number, for one feature, or a sequence of
// numbers, for several. The weights w take the same two forms.

namespace lsqed {

/// An array, std::vector, std::span or anything else with a size and indexing.
template <class S>
concept Sequence = requires(const S& sequence) {
  { std::size(sequence) } -> std::convertible_to<std::size_t>;
  sequence[std::size_t{}];
};

template <Sequence S>
using ElementOf = std::remove_cvref_t<decltype(std::declval<const S&>()[0])>;

/// How many features a row has.
template <class Row>
constexpr std::size_t width(const Row& row) {
  if constexpr (Sequence<Row>)
    return static_cast<std::size_t>(std::size(row));
  else
    return 1;
}

template <class Row>
constexpr decltype(auto) feature(const Row& row, [[maybe_unused]] std::size_t j) {
  if constexpr (Sequence<Row>)
    return row[j];
  else
    return row;
}

/// The type of the numbers in a row.
template <class Row>
using ValueOf = std::remove_cvref_t<decltype(feature(std::declval<const Row&>(), 0))>;

/// The width of a type of row, or `dynamic` where the type does not fix it.
template <class Row>
inline constexpr std::size_t static_width = []() -> std::size_t {
  if constexpr (!Sequence<Row>)
    return 1;  // NOLINT(bugprone-branch-clone): each branch has its own meaning
  else if constexpr (std::is_array_v<Row>)
    return std::extent_v<Row>;
  else if constexpr (requires { std::tuple_size<Row>::value; })
    return std::tuple_size_v<Row>;
  else if constexpr (requires { Row::extent; })
    return Row::extent;
  else if constexpr (requires { requires Row::capacity != 0; })
    return Row::capacity;
  else
    return dynamic;
}();

template <Sequence X>
inline constexpr std::size_t static_features = static_width<ElementOf<X>>;

/// The number of rows, once x and y are known to agree on it and it is not zero.
template <Sequence X, Sequence Y>
constexpr std::size_t row_count(const X& x, const Y& y) {
  if (width(x) != width(y)) fail("lsqed: x and y have different lengths");
  if (width(y) == 0) fail("lsqed: the data has no rows");
  return width(y);
}

}  // namespace lsqed
