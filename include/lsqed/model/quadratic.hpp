#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/data/model.hpp>
#include <lsqed/model/moments.hpp>

namespace lsqed {

/// A model put together with its data: the cost as one integer matrix. The solvers, the spectrum
/// and the forecast take this, and so need to know nothing of weights or penalties.
template <std::size_t F = 1, ExactInteger Z = Integer>
class Quadratic {
 public:
  using Exact = BasicRational<Z>;

  constexpr Quadratic(Moments<F, Z> data, const Model& model = ordinary)
      : sums_(std::move(data)),
        intercept_(model.intercept()),
        total_weight_{sums_.scaled()(sums_.ones(), sums_.ones()), sums_.weight_scale()} {
    if (sums_.rows() == 0) fail("lsqed: the data has no rows, or every weight is zero");
    if (model.ridge().sign() != 0) add_ridge(as<Exact>(model.ridge()));
  }

  /// The data's moments, with the penalty on their diagonal.
  constexpr const Moments<F, Z>& sums() const { return sums_; }

  constexpr Intercept intercept() const { return intercept_; }
  constexpr std::size_t features() const { return sums_.features(); }
  constexpr std::size_t size() const { return parameter_count(features(), intercept_); }

  constexpr const Fraction<Z>& total_weight() const { return total_weight_; }  ///< U.
  constexpr const Exact& ridge() const { return ridge_; }                      ///< λ.
  constexpr bool penalised() const { return ridge_.sign() != 0; }
  constexpr std::size_t penalised_count() const {
    return lsqed::penalised_count(features(), intercept_);
  }

  /// No higher rank is possible.
  constexpr std::size_t rank_bound() const { return penalised() ? size() : sums_.rows(); }

  /// The quadratic whose gradient has δw added, which is a ridge of δU.
  constexpr Quadratic decayed(const Exact& decay) const {
    Quadratic result = *this;
    result.add_ridge(decay * Exact(total_weight_));
    return result;
  }

 private:
  constexpr void add_ridge(const Exact& lambda) {
    sums_.penalise(lambda, penalised_count());
    ridge_ += lambda;
  }

  Moments<F, Z> sums_;
  Intercept intercept_;
  Fraction<Z> total_weight_;
  Exact ridge_;
};

}  // namespace lsqed
