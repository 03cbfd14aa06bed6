#pragma once

#include <type_traits>

// In constant evaluation, g++ takes the uninitialised members of a function's result for zeros, so
// a sum that was never cleared would pass. A scalar guards against that by sharing a union with a
// mark, which its copy constructor sets where the source has no value. To read such a copy is then
// to read the wrong member of a union, which stops the evaluation.

namespace lsqed {

namespace detail {

template <class V>
constexpr auto returned_unset() {
  struct {
    V value;
  } result;
  return result;
}

}  // namespace detail

template <class V>
concept TakesUnsetForZero =
    requires { typename std::enable_if_t<detail::returned_unset<V>().value == 0>; };

/// Only constant evaluation can tell, so at run time every number counts as set.
constexpr bool is_set(const auto& number) {
  return !__builtin_is_constant_evaluated() || __builtin_constant_p(number);
}

}  // namespace lsqed
