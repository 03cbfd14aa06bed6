#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

#include <lsqed/audit/subject.hpp>
#include <lsqed/testing/rapidcheck.hpp>
#include <lsqed/testing/reference.hpp>
#include <lsqed/testing/sample.hpp>

// RapidCheck generators. Each constructs a valid case, so none discards, and each shrinks only to
// cases that it could stand for.

namespace lsqed::testing {

/// Inclusive limits. Small counts are the likeliest, and RapidCheck's size opens the range.
struct Shape {
  std::size_t min_rows = 1;
  std::size_t max_rows = 2000;
  std::size_t min_features = 1;
  std::size_t max_features = 8;
  bool weights = false;  ///< Fractions, counts, some zeros, a wide spread or all alike.
  bool ridge = false;    ///< Zero, or a λ on the scale of a feature.
  Intercept intercept = Intercept::fitted;
  std::optional<audit::Range> range{};  ///< Of every x and y, for integers. 16 bits by default.
};

namespace detail {
rc::Gen<Sample<double>> whole_samples(const Shape& shape, const audit::Range& range);
}

/// Datasets of every kind.
template <Binary T>
rc::Gen<Sample<T>> samples(const Shape& shape = {});

/// Integers in the shape's range, up to its corners: the most rows of the largest values.
template <std::integral T>
rc::Gen<Sample<T>> samples(const Shape& shape = {}) {
  const audit::Range range = *audit::detail::for_integers<T>({.range = shape.range}).range;
  return rc::gen::map(detail::whole_samples(shape, range), detail::to_sample<T, double>)
      .as("sample");
}

/// Datasets of one kind. They shrink to plain small numbers, but a perfect fit stays one and
/// dependent columns stay dependent.
template <Binary T>
rc::Gen<Sample<T>> samples(Kind kind, const Shape& shape = {});

/// Datasets with a unique minimum and L/μ ≤ `max_condition`, which must be at least 16.
/// They are built with at least two rows for each feature, which `max_rows` must allow.
template <Binary T>
rc::Gen<Sample<T>> conditioned_samples(double max_condition, const Shape& shape = {});

/// The same with a flat direction; μ is then the least eigenvalue that is not zero. They have an
/// intercept and no ridge.
template <Binary T>
rc::Gen<Sample<T>> singular_samples(double max_condition, const Shape& shape = {});

/// Zero, points on the scale of the data, and points at and near the minimum. They are multiples of
/// the reference's resolution, if it has one.
template <Binary T>
rc::Gen<Point<T>> parameters(const Reference<T>& reference);

/// A t in [0, 1], both ends included, for which 1 − t is exact.
template <Binary T>
rc::Gen<Scalar<T>> convex_weights();

/// From 1/16 to 63/64 of the limit for the reference's method, which for plain descent is 2/L.
/// Batches have no limit, and get rates at which no one update overshoots.
template <Binary T>
rc::Gen<Scalar<T>> stable_rates(const Reference<T>& reference);

/// From 65/64 to 4 times that limit.
template <Binary T>
rc::Gen<Scalar<T>> unstable_rates(const Reference<T>& reference);

/// Starts whose error grows, from the first step on, at every one of `unstable_rates`.
template <Binary T>
rc::Gen<Point<T>> unstable_starts(const Reference<T>& reference);

}  // namespace lsqed::testing
