#include <lsqed/lsqed.hpp>

#include "thermometer.hpp"

// At each reading in the file, celsius() on floats is within 0.1 degrees of the bath.
inline constexpr double accuracy = 0.1;
inline constexpr double rounding = 0.0001;
inline constexpr lsqed::Domain sensor{.x = {0, full_scale}, .exact_constants = true};

static_assert(lsqed::prove_residuals<bath, curve.w, curve.b, accuracy - rounding>());
static_assert(lsqed::prove_monotonic<curve.w, 0, full_scale, lsqed::Direction::rises>());
static_assert(lsqed::prove_prediction<quadratic, 2>());
static_assert(lsqed::prove_rounding<celsius, float, sensor, rounding>());

inline constexpr lsqed::Coverage on_floats{.precision = lsqed::Precision::binary32,
                                           .every_row_count = true};
static_assert(lsqed::prove_stream<Trend, on_floats>());
