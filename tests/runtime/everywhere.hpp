// Running code on every SIMD target that this processor has, and in every floating-point mode.
#pragma once

#include <gtest/gtest.h>

#include <cfenv>
#include <vector>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "runtime/kernel/target.hpp"

namespace lsqed::runtime::kernel {

inline std::vector<Target> targets() {
  std::vector all{Target::baseline, Target::avx2, Target::avx512};
  std::erase_if(all, [](Target target) { return target > widest_target(); });
  return all;
}

/// Checks what `compute` returns each time.
void everywhere(auto compute, auto check) {
  for (const auto target : targets()) {
    target_limit = target;
    for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
      for (const bool flushes : {false, true}) {
        SCOPED_TRACE(testing::Message() << "target " << static_cast<int>(target) << ", mode "
                                        << mode << ", flushing " << flushes);
        std::fesetround(mode);
#ifdef __SSE2__
        if (flushes) _mm_setcsr(_mm_getcsr() | 0x8040);  // As -ffast-math starts.
#endif
        const auto result = compute();
        EXPECT_EQ(std::fegetround(), mode);
        std::fesetenv(FE_DFL_ENV);
        check(result);
      }
    }
  }
}

}  // namespace lsqed::runtime::kernel
