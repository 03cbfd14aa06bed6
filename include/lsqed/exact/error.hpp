#pragma once

#include <cstdlib>
#include <exception>

namespace lsqed {

/// Bad input, or a number too large for its type. The message is a string literal.
class Error : public std::exception {
 public:
  explicit Error(const char* message) noexcept : message_(message) {}
  const char* what() const noexcept override { return message_; }

 private:
  const char* message_;
};

/// Not constexpr on purpose: the compiler stops at the call and quotes the message with its line.
[[noreturn]] inline void fail([[maybe_unused]] const char* message) {
#ifdef __cpp_exceptions
  throw Error(message);
#else
  std::abort();
#endif
}

}  // namespace lsqed
