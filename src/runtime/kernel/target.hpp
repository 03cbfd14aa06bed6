// Which of the instruction sets that Highway compiled the loops for is used.
//
// Highway's own dispatch would link libhwy.so, which in Debian 12 spends 5 ms calibrating a timer
// when it is loaded: several times what a small command takes.
#pragma once

#include <algorithm>
#include <atomic>
#include <type_traits>

namespace lsqed::runtime::kernel {

enum class Target { baseline, avx2, avx512 };

inline Target widest_target() {
#ifdef __x86_64__
  // Each of Highway's targets is a cluster of features, any of which its code may use.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("f16c") && __builtin_cpu_supports("aes") &&
      __builtin_cpu_supports("pclmul")) {
    const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
    return wide ? Target::avx512 : Target::avx2;
  }
#endif
  return Target::baseline;
}

/// Tests lower it to run the narrower loops.
inline std::atomic<Target> target_limit = Target::avx512;

/// The wider two are null where they were not compiled.
template <typename Function>
Function* for_this_processor(Function* baseline, std::type_identity_t<Function*> avx2,
                             std::type_identity_t<Function*> avx512) {
  const Target target = std::min(widest_target(), target_limit.load());
  if (target == Target::avx512 && avx512 != nullptr) return avx512;
  return target != Target::baseline && avx2 != nullptr ? avx2 : baseline;
}

}  // namespace lsqed::runtime::kernel
