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

}  // namespace lsqed::runtime
