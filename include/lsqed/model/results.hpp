#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/data/sequence.hpp>

// Reads the (w, b) or (dw, db) that somebody's code returns: a pair, tuple, array or struct.
// A member that is named w, dw, b or db is taken by that name, wherever it stands.

namespace lsqed {

namespace detail {

/// Calls `use` with the one of two members that is not `known`.
template <class Known>
constexpr void use_other(const auto& result, const Known& known, auto use) {
  const auto& [first, second] = result;
  if constexpr (!std::is_same_v<decltype((first)), const Known&>)
    use(first);
  else if constexpr (!std::is_same_v<decltype((second)), const Known&>)
    use(second);
  else
    use(&first == &known ? second : first);
}

}  // namespace detail

/// Calls `take(value)` for each entry of w, and then for b.
constexpr void read_result(const auto& result, auto take) {
  const auto take_all = [&](const auto& member) {
    for (std::size_t j = 0; j < width(member); ++j) take(feature(member, j));
  };
  const auto from_weights = [&](const auto& w) {
    take_all(w);
    detail::use_other(result, w, take_all);
  };
  const auto from_bias = [&](const auto& b) {
    detail::use_other(result, b, take_all);
    take_all(b);
  };
  if constexpr (requires { result.w, result.b; }) {
    take_all(result.w);
    take_all(result.b);
  } else if constexpr (requires { result.dw, result.db; }) {
    take_all(result.dw);
    take_all(result.db);
  } else if constexpr (requires { result.w; }) {
    from_weights(result.w);
  } else if constexpr (requires { result.dw; }) {
    from_weights(result.dw);
  } else if constexpr (requires { result.b; }) {
    from_bias(result.b);
  } else if constexpr (requires { result.db; }) {
    from_bias(result.db);
  } else {
    const auto& [w, b] = result;
    take_all(w);
    take_all(b);
  }
}

}  // namespace lsqed
