#pragma once

#include <cfenv>

namespace lsqed::runtime {

/// While it lives, this thread and those that it starts round to nearest and keep subnormals.
/// std::from_chars, and the widening of a float, follow whatever mode the caller has set.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

}  // namespace lsqed::runtime
