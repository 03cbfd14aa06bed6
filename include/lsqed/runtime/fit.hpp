#pragma once

#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

using Fit = lsqed::Fit<double, dynamic>;
using Minimum = lsqed::Minimum<dynamic, BigInteger>;

/// The correctly rounded answer, bit for bit that of lsqed::fit.
Fit fit(const Moments& data, Intercept intercept = Intercept::fitted);

/// The exact answer, equal to that of lsqed::minimum.
Minimum minimum(const Moments& data, Intercept intercept = Intercept::fitted);

struct Coefficients {
  Vector<double> w;
  double b = 0;
  bool unique = true;  ///< If not, these are the ones of least norm.
};

/// The w and b of fit(moments(x, y)), bit for bit, and usually in half the time.
Coefficients coefficients(MatrixView<double> x, MatrixView<double> y,
                          Intercept intercept = Intercept::fitted, Threads threads = {});
Coefficients coefficients(MatrixView<float> x, MatrixView<float> y,
                          Intercept intercept = Intercept::fitted, Threads threads = {});

}  // namespace lsqed::runtime
