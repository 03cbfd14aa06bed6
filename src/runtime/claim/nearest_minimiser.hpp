#pragma once

#include <optional>

#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime {

/// The moments with y − θ·z in place of y.
Moments of_residuals(const Moments& data, const Vector<BigRational>& theta);

/// Minimum::nearest_to, by a road that stays quick when there are many flat directions.
Vector<BigRational> nearest_minimiser(const Moments& data, const Minimum& least,
                                      const Vector<BigRational>& point);

/// A minimiser whose free coefficients are each within their margin of `centre`, if there is one.
std::optional<Vector<BigRational>> minimiser_within(const Moments& data, const Minimum& least,
                                                    const Vector<BigRational>& centre,
                                                    const Vector<BigRational>& margins);

/// Whether coefficient k differs between minimisers.
bool is_free(const Minimum& least, std::size_t k);

}  // namespace lsqed::runtime
