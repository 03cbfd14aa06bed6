#pragma once

#include <type_traits>

// Where the compilers' constant evaluation differs.

namespace lsqed {

/// g++ evaluates pow and fma, and clang does not.
template <class F>
concept FoldsLibm =
    requires { typename std::enable_if_t<__builtin_fma(F(1), F(1), __builtin_pow(F(1), 2)) == 2>; };

namespace detail {

template <class V>
constexpr auto returned_unset() {
  struct {
    V value;
  } result;
  return result;
}

}  // namespace detail

/// g++ takes the uninitialised members of a function's result for zeros, so a sum that was never
/// cleared would pass. Against that, a scalar shares a union with a mark, which its copy
/// constructor sets if the source has no value. To read such a copy stops the evaluation.
template <class V>
concept TakesUnsetForZero =
    requires { typename std::enable_if_t<detail::returned_unset<V>().value == 0>; };

/// Only constant evaluation can tell, so at run time every number counts as set.
constexpr bool is_set(const auto& number) {
  return !__builtin_is_constant_evaluated() || __builtin_constant_p(number);
}

}  // namespace lsqed
