#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace lsqed::testing {

/// A function that draws its inputs with `*generator`. It fails a case by returning false, by
/// throwing, or through any assertion of GoogleTest or RapidCheck.
template <class F>
concept Property = std::invocable<const F&> && (std::is_void_v<std::invoke_result_t<const F&>> ||
                                                std::same_as<std::invoke_result_t<const F&>, bool>);

struct PropertyResult {
  bool passed = false;  ///< Never true of a run without cases.
  int cases = 0;        ///< How many passed.
  std::uint64_t seed = 0;
  std::string replay;  ///< A shell command that runs the same cases again.
  std::string report;  ///< Of a failure: the shrunk inputs, what went wrong, the seed and `replay`.
};

namespace detail {

PropertyResult run(const std::function<void()>& body, const std::string& settings);
void check(const std::function<void()>& body, const char* file, int line);

template <Property F>
std::function<void()> body_of(F property) {
  if constexpr (std::is_void_v<std::invoke_result_t<const F&>>) {
    return property;
  } else {
    return [property = std::move(property)] {
      if (!property()) throw std::logic_error("the property returned false");
    };
  }
}

}  // namespace detail

/// Runs a property inside a GoogleTest test, and fails the test if the property fails or ran no
/// cases. There are 1,000 cases from seed 1, unless RC_PARAMS says otherwise.
template <Property F>
void check_property(F property, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  detail::check(detail::body_of(std::move(property)), file, line);
}

/// Runs a property and only returns the result. `settings` stands in for RC_PARAMS.
template <Property F>
PropertyResult run_property(F property, const std::string& settings = "") {
  return detail::run(detail::body_of(std::move(property)), settings);
}

}  // namespace lsqed::testing
