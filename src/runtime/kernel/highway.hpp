// What a file of vector loops needs before it includes Highway.
#pragma once

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
#error "The kernel needs -fno-fast-math -ffp-contract=off after any other floating-point flag."
#endif

// Without fused multiply-add these would add nothing to the baseline target.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
