#pragma once

#include <cstddef>
#include <ostream>
#include <string>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/rational.hpp>

// Printing. Not part of lsqed.hpp, because the stream headers would double its compile time.

namespace lsqed {

template <ExactInteger Z>
std::string to_string(const Z& value) {
  if (value.sign() < 0) return to_string(-value).insert(0, "-");
  if (value.bit_length() <= 64) return std::to_string(value.low_bits());
  const std::size_t low_digits = value.bit_length() / 7;  // A little under half of them.
  const Z unit = power(Z(10), low_digits);
  const std::string low = to_string(value % unit);
  return to_string(value / unit) + std::string(low_digits - low.size(), '0') + low;
}

/// "-7/2", or "3" for a whole number.
template <ExactInteger Z>
std::string to_string(const BasicRational<Z>& value) {
  if (value.denominator() == 1) return to_string(value.numerator());
  return to_string(value.numerator()) + '/' + to_string(value.denominator());
}

template <ExactInteger Z>
std::ostream& operator<<(std::ostream& out, const Z& value) {
  return out << to_string(value);
}

template <ExactInteger Z>
std::ostream& operator<<(std::ostream& out, const BasicRational<Z>& value) {
  return out << to_string(value);
}

}  // namespace lsqed
