#pragma once

// An #error would be followed by pages of others. A file that is not found stops the compiler, so
// its name is the one line that is shown.

#if defined(__clang__)
#if __clang_major__ < 22 && !defined(__apple_build_version__)
#include "lsqed needs clang 22 or later"
#endif
#elif defined(__GNUC__) && __GNUC__ < 16 && defined(__unix__)
#include "lsqed needs g++ 16 or later"
#elif defined(__GNUC__) && __GNUC__ < 12  // Compilers for bare metal lag by years.
#include "lsqed needs g++ 12 or later for firmware"
#endif

#if __cplusplus < 202002L
#include "lsqed needs -std=c++20 or later"
#endif
