#pragma once

#include <rapidcheck.h>

#include <array>
#include <cstddef>
#include <vector>

#include <lsqed/testing/reference.hpp>
#include <lsqed/testing/sample.hpp>

// RapidCheck generators. Each constructs a valid case, so none discards, and each shrinks only to
// cases that it could stand for.

namespace lsqed::testing {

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

/// Inclusive limits. Small counts are the likeliest, and RapidCheck's size opens the range.
struct Shape {
  std::size_t min_rows = 1;
  std::size_t max_rows = 2000;
  std::size_t min_features = 1;
  std::size_t max_features = 8;
};

/// Datasets of every kind.
template <Binary T>
rc::Gen<Sample<T>> samples(const Shape& shape = {});

/// Datasets of one kind. They shrink to plain small numbers, but a perfect fit stays one and
/// dependent columns stay dependent.
template <Binary T>
rc::Gen<Sample<T>> samples(Kind kind, const Shape& shape = {});

/// Datasets with a unique minimum and L/μ ≤ `max_condition`, which must be at least 16.
/// They are built with at least two rows for each feature, which `max_rows` must allow.
template <Binary T>
rc::Gen<Sample<T>> conditioned_samples(double max_condition, const Shape& shape = {});

/// The same with a flat direction; μ is then the least eigenvalue that is not zero.
template <Binary T>
rc::Gen<Sample<T>> singular_samples(double max_condition, const Shape& shape = {});

/// Zero, points on the scale of the data, and points at and near the minimum.
template <Binary T>
rc::Gen<Point<T>> parameters(const Reference<T>& reference);

/// A t in [0, 1], both ends included, for which 1 − t is exact.
template <Binary T>
rc::Gen<Scalar<T>> convex_weights();

/// From 1/16 to 63/64 of 2/L.
template <Binary T>
rc::Gen<Scalar<T>> stable_rates(const Reference<T>& reference);

/// From 65/64 to 4 times 2/L.
template <Binary T>
rc::Gen<Scalar<T>> unstable_rates(const Reference<T>& reference);

/// Starts whose error grows, from the first step on, at every one of `unstable_rates`.
template <Binary T>
rc::Gen<Point<T>> unstable_starts(const Reference<T>& reference);

}  // namespace lsqed::testing
