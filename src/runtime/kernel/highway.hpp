// What a file of vector loops needs before it includes Highway.
#pragma once

#include "runtime/kernel/target.hpp"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
#error "The kernel needs -fno-fast-math -ffp-contract=off after any other floating-point flag."
#endif

#ifdef __x86_64__
// The first two lack fused multiply-add, and those past AVX3 add nothing that the loops use.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | (HWY_AVX3 - 1))
#else
#define HWY_COMPILE_ONLY_STATIC
#endif

#define LSQED_DISPATCH(function)                                                \
  for_this_processor(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_AVX2(function), \
                     HWY_CHOOSE_AVX3(function))
