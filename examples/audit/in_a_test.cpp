// Auditing C++ code from a GoogleTest test.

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

}  // namespace
