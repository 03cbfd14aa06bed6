#pragma once

#ifndef __SIZEOF_INT128__
#include <lsqed/exact/two_words.hpp>
#endif

namespace lsqed {

#ifdef __SIZEOF_INT128__

__extension__ using UInt128 = unsigned __int128;
__extension__ using Int128 = __int128;

/// Sets `product` to a · b, and says whether that wrapped.
template <class T>
constexpr bool product_overflows(T a, T b, T& product) {
  return __builtin_mul_overflow(a, b, &product);
}

#else

using UInt128 = detail::TwoWords<false>;
using Int128 = detail::TwoWords<true>;

#endif

}  // namespace lsqed
