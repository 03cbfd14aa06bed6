#pragma once

// The decimal digits of a double, which tell how it was rounded or printed.

namespace lsqed::audit {

/// The nearest number with so many significant decimal digits.
double to_digits(double value, int digits);

/// The fewest that give this value.
int significant_digits(double value);

/// Whether the value is a float, or a float printed in its shortest form or to 8 digits or more.
bool is_float(double value);

}  // namespace lsqed::audit
