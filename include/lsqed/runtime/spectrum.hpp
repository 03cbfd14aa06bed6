#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/model/stability.hpp>
#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime {

using Hessian = Symmetric<BigRational>;

/// A real number, usually irrational: two close bounds, and the double nearest to it.
struct Enclosure {
  BigRational low;
  BigRational high;
  double nearest = 0;
};

/// What the ends of the Hessian's spectrum say about descent. A step never moves along a flat
/// direction, so eigenvalues that are zero have no part in it.
struct Spectrum {
  Enclosure largest;      ///< L.
  Enclosure smallest;     ///< μ, the least eigenvalue that is not zero.
  Enclosure condition;    ///< L/μ.
  Enclosure alpha_limit;  ///< 2/L.
  Enclosure alpha_best;   ///< 2/(μ + L).
};

/// Nothing when H = 0, where every rate is stable and nothing moves.
std::optional<Spectrum> spectrum(const Quadratic& quadratic);

/// The same, for a caller who has the Hessian and its exact rank.
std::optional<Spectrum> spectrum(const Hessian& hessian, std::size_t rank);

/// The answer of lsqed::stability, which is called only for a rate on or next to the boundary.
Stability stability(const Hessian& hessian, const std::optional<Spectrum>& spectrum,
                    const BigRational& alpha);

/// The moments after each feature is centred, if there is an intercept, and divided by its root
/// mean square. That root is irrational, and is taken to 64 bits.
Moments standardised(const Moments& data, const Model& model = ordinary);

}  // namespace lsqed::runtime
