// Auditing C++ code from a GoogleTest test.

#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include <lsqed/testing/audit.hpp>

namespace {

using Column = std::vector<double>;

std::pair<double, double> train(const Column& x, const Column& y, double w, double b, double alpha,
                                std::size_t steps) {
  for (std::size_t step = 0; step < steps; ++step) {
    double dw = 0, db = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double error = w * x[i] + b - y[i];
      dw += error * x[i];
      db += error;
    }
    w -= alpha * dw / static_cast<double>(x.size());
    b -= alpha * db / static_cast<double>(x.size());
  }
  return {w, b};
}

TEST(Trainer, PassesItsAudit) {
  EXPECT_TRUE(lsqed::testing::passes_audit(lsqed::audit::Subject<double>{.descend = train}));
}

/// A line through 12-bit readings, in 256ths.
std::pair<double, double> calibrate(const std::vector<std::int16_t>& x,
                                    const std::vector<std::int16_t>& y) {
  std::int64_t sx = 0, sy = 0, sxx = 0, sxy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    sx += x[i];
    sy += y[i];
    sxx += std::int64_t{x[i]} * x[i];
    sxy += std::int64_t{x[i]} * y[i];
  }
  const std::int64_t spread = std::ssize(x) * sxx - sx * sx;
  if (spread == 0) throw std::domain_error("the readings are all alike");
  const std::int64_t w = 256 * (std::ssize(x) * sxy - sx * sy) / spread;
  const std::int64_t b = 256 * (sy * sxx - sx * sxy) / spread;
  return {static_cast<double>(w) / 256, static_cast<double>(b) / 256};
}

TEST(Calibration, IsRightForTwelveBitReadings) {
  const lsqed::audit::Subject<std::int16_t> subject{.fit = calibrate};
  const lsqed::audit::Options options{.limits = {.range = {{0, 4095}}, .max_rows = 64},
                                      .tolerance = {.resolution = 1.0 / 256}};
  EXPECT_TRUE(lsqed::testing::passes_audit(subject, options));
}

}  // namespace
