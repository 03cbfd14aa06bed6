#include <lsqed/lsqed.hpp>

#include "calibration.csv.hpp"
#include "thermometer.hpp"

static_assert(lsqed::prove_gradient<gradient>());

constexpr auto bath = lsqed::read_table<lsqed::embedded::calibration_csv, "volts", "celsius">();

static_assert(lsqed::prove_dataset<bath>());
static_assert(lsqed::prove_fit<bath, gain, offset, 5>());
static_assert(lsqed::prove_stable_rate<step, bath, learning_rate>());
static_assert(lsqed::prove_steps_suffice<step, bath, learning_rate, 1000, 6>());
