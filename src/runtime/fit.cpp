#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime {

Fit fit(const Moments& data, Intercept intercept) { return lsqed::fit<double>(data, intercept); }

Minimum minimum(const Moments& data, Intercept intercept) {
  return lsqed::minimum(data, intercept);
}

}  // namespace lsqed::runtime
