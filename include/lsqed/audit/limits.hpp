#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/exact/storage.hpp>

// What some code is meant to take, and how exact it is meant to be.

namespace lsqed::audit {

/// From `low` to `high`, both included.
struct Range {
  double low = 0;
  double high = 0;

  friend bool operator==(const Range&, const Range&) = default;
};

/// Of integer code that declares none.
inline constexpr Range sixteen_bits{-32'768, 32'767};

/// Probes go to the corners of these limits, and never past them.
struct Limits {
  std::optional<Range> range{};    ///< Of every x and y.
  bool integers = false;           ///< Every x and y is whole.
  std::size_t max_rows = dynamic;  ///< Held at once, so a window's stream may be longer.
  std::size_t max_features = dynamic;
  bool few_shapes = false;  ///< For code that is compiled anew for each shape of table.
};

/// The error that is allowed beyond rounding.
struct Tolerance {
  std::optional<double> resolution{};  ///< The step of fixed-point inputs and answers.
  std::optional<int> digits{};         ///< For an iterative solver, on well-conditioned data.
};

}  // namespace lsqed::audit
