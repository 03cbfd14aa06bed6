#pragma once

#include <lsqed/model/quadratic.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

/// Moments convert to it, and so does `{moments, model}`.
using Quadratic = lsqed::Quadratic<dynamic, BigInteger>;

Fit fit(Quadratic quadratic);
Minimum minimum(Quadratic quadratic);

/// fit(moments(x, y), model), bit for bit, and usually several times faster.
Fit fit(const Columns& x, const Response& y, const Model& model = ordinary, Threads threads = {});

struct Coefficients {
  Vector<double> w;
  double b = 0;
  bool unique = true;  ///< If not, these are the ones of least norm.
};

/// The w and b of that fit, and faster still.
Coefficients coefficients(const Columns& x, const Response& y, const Model& model = ordinary,
                          Threads threads = {});

}  // namespace lsqed::runtime
