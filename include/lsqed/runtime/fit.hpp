#pragma once

#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/quadratic.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

/// Moments convert to it, and so does `{moments, model}`.
using Quadratic = lsqed::Quadratic<dynamic, BigInteger>;
using Fit = lsqed::Fit<double, dynamic>;
using Minimum = lsqed::Minimum<dynamic, BigInteger>;

/// The correctly rounded answer, bit for bit that of lsqed::fit.
Fit fit(Quadratic quadratic);
Fit fit(const Moments& data, const Model& model = ordinary);

/// The exact answer, equal to that of lsqed::minimum.
Minimum minimum(Quadratic quadratic);
Minimum minimum(const Moments& data, const Model& model = ordinary);

struct Coefficients {
  Vector<double> w;
  double b = 0;
  bool unique = true;  ///< If not, these are the ones of least norm.
};

/// The w and b of fit(moments(x, y)), bit for bit, and usually in half the time.
Coefficients coefficients(MatrixView<double> x, MatrixView<double> y, const Model& model = ordinary,
                          Threads threads = {});
Coefficients coefficients(MatrixView<float> x, MatrixView<float> y, const Model& model = ordinary,
                          Threads threads = {});

}  // namespace lsqed::runtime
