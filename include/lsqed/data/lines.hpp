#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/data/weights.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/vector.hpp>

// Where a row came from travels with its y, as its weight does, so it outlasts a change of x or of
// the model.

namespace lsqed {

/// The y of a table.
template <std::size_t Rows>
struct NumberedColumn : Vector<Decimal, Rows> {
  std::size_t lines[Rows]{};  ///< The line of the text on which each row starts, from 1.
};

/// The line of a row, or 0 where it is not from a table.
template <Sequence Y>
constexpr std::size_t line_of(const Y& y, std::size_t row) {
  if constexpr (requires { y.values, y.weights; })
    return line_of(y.values, row);
  else if constexpr (requires { y.lines; })
    return y.lines[row];
  else
    return 0;
}

namespace detail {

/// Takes the place of a value that could not be made, once the error has stopped the build. The
/// provers pass over it, so that no later error hides the cause.
template <class T>
struct StandIn : T {
  using StandsInFor = T;
};

template <class T>
concept IsStandIn = requires { typename std::remove_cvref_t<T>::StandsInFor; };

}  // namespace detail

/// The dataset of a table that was refused.
template <class Data>
concept Unread = requires(Data data) { requires detail::IsStandIn<decltype(data.y)>; } ||
                 requires(Data data) { requires detail::IsStandIn<decltype(data.y.values)>; };

}  // namespace lsqed
