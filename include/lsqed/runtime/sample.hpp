#pragma once

#include <array>
#include <concepts>
#include <vector>

#include <lsqed/data/model.hpp>
#include <lsqed/runtime/moments.hpp>

// The dataset of the audit and of the property tests.

namespace lsqed {

/// The type of x and y.
template <class T>
concept Datum = Binary<T> || (std::integral<T> && !std::same_as<T, bool>);

/// x has a row for each entry of y, and a row has an entry for each feature.
template <Datum T>
struct Sample {
  std::vector<std::vector<T>> x;
  std::vector<T> y;
  Intercept intercept = Intercept::fitted;
  std::vector<T> weights{};  ///< One for each row, or none.
  T ridge = 0;

  Model model() const { return {intercept, ridge}; }

  friend bool operator==(const Sample&, const Sample&) = default;
};

/// The exact moments of a sample. Rows of different widths, or none, are an error.
template <Binary T>
runtime::Moments moments_of(const Sample<T>& sample);

/// The kinds of data that are generated.
enum class Kind {
  ordinary,
  offset,            ///< Features far from zero for their spread, as timestamps are.
  tiny,              ///< Down to about 1e-90, or 1e-12 in float.
  huge,              ///< Up to about 1e90, or 1e9 in float.
  mixed_scales,      ///< Each column has a scale of its own.
  repeated_rows,     ///< Given two rows or more.
  perfect_fit,       ///< The least cost is exactly zero.
  nearly_dependent,  ///< The last feature is almost a combination of the other columns.
  dependent,         ///< It is exactly one, so the minimum is not unique.
};

inline constexpr std::array all_kinds{
    Kind::ordinary,    Kind::offset,           Kind::tiny,
    Kind::huge,        Kind::mixed_scales,     Kind::repeated_rows,
    Kind::perfect_fit, Kind::nearly_dependent, Kind::dependent};

}  // namespace lsqed
