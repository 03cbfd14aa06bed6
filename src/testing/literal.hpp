#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>

#include <lsqed/exact/concepts.hpp>

namespace lsqed::testing {

/// The shortest C++ literal of type T with this value.
template <Binary T>
std::string literal(T value) {
  std::string text = fmt::format("{}", value);
  if (text.find('n') != std::string::npos) return text;  // inf or nan
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return std::same_as<T, float> ? text + 'F' : text;
}

}  // namespace lsqed::testing
