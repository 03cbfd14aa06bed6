#pragma once

#include <string>
#include <vector>

#include <lsqed/runtime/spectrum.hpp>

// Numbers for people. Where JSON must say null or 0, these show the true size.

namespace lsqed::cli {

/// The nearest double, or "overflows".
std::string figure(double value);

/// The nearest double; or 17 digits of a value outside the range of doubles.
std::string figure(const BigRational& value);
std::string figure(const runtime::Enclosure& value);

template <Sequence S>
std::vector<std::string> figures(const S& values) {
  std::vector<std::string> result;
  for (const auto& value : values) result.push_back(figure(value));
  return result;
}

/// "-7/2" for each value.
std::vector<std::string> fractions(const Vector<BigRational>& values);

/// To some significant digits, without trailing zeros.
std::string rounded(const BigRational& value, int digits);

/// "12,345 steps", or "about 3.1e+38 steps".
std::string step_count(const BigInteger& steps);

}  // namespace lsqed::cli
