#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>

#include <lsqed/exact/fraction.hpp>

#include "runtime/text/number.hpp"

namespace lsqed::testing {

/// The shortest C++ literal of type T with this value.
template <Binary T>
std::string literal(T value) {
  std::string digits = fmt::format("{}", value);
  if (!is_finite(value)) return digits;
  return text::with_point(digits) + (std::same_as<T, float> ? "F" : "");
}

}  // namespace lsqed::testing
