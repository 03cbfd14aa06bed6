// A proof and an audit, both steps of the build.

extern "C" {
#include "cost.h"
}

#include <lsqed/audit/subject.hpp>
#include <lsqed/lsqed.hpp>

constexpr auto gradient = [](const auto& x, const auto& y, auto w, auto b) {
  decltype(1.0 * w) dw{}, db{};  // A double, even if w is an int.
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += (w * x[i] + b - y[i]) * x[i];
    db += w * x[i] + b - y[i];
  }
  return std::pair{dw / x.size(), db / x.size()};
};
static_assert(lsqed::prove_gradient<gradient>());

int main() {
  const auto cost_in_c = [](const auto& x, const auto& y, double w, double b) {
    return cost(x.data(), y.data(), x.size(), w, b);
  };
  const lsqed::audit::Subject<double> subject{.cost = cost_in_c, .gradient = gradient};
  return lsqed::audit::conclude(lsqed::audit::run(subject));
}
