#pragma once

#include <cstddef>

#include <lsqed/exact/digits.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/model/moments.hpp>

namespace lsqed {

/// What "right to d significant digits" means for each coefficient: within half a unit in the
/// d-th digit of its exact value.
///
/// An exact zero has no leading digit. It borrows that of √(Σy² / Σz²), the size at which the
/// coefficient would begin to explain y by itself; a sum that is zero counts as that of the ones.
template <ExactInteger Z, std::size_t N>
class Accuracy {
 public:
  using Exact = BasicRational<Z>;

  template <std::size_t F>
  constexpr Accuracy(const Moments<F, Z>& data, const Vector<Exact, N>& target)
      : target_(target), order_(target.size()) {
    const auto squares = [&](std::size_t j) {
      return data.scaled()(j, j).sign() == 0 ? data.sum(data.ones(), data.ones()) : data.sum(j, j);
    };
    for (std::size_t k = 0; k < target.size(); ++k)
      order_[k] = target[k].sign() != 0 ? decimal_order(target[k])
                                        : decimal_order(squares(data.target()) / squares(k)) >> 1;
  }

  constexpr const Vector<Exact, N>& target() const { return target_; }

  constexpr Exact tolerance(std::size_t k, int digits) const {
    return ten_to_the<Z>(order_[k] + 1 - digits) / 2;
  }

  constexpr Vector<Exact, N> tolerances(int digits) const {
    Vector<Exact, N> all(target_.size());
    for (std::size_t k = 0; k < all.size(); ++k) all[k] = tolerance(k, digits);
    return all;
  }

  constexpr bool accepts(std::size_t k, const Exact& value, int digits) const {
    const Exact margin = tolerance(k, digits);
    return target_[k] - margin <= value && value <= target_[k] + margin;
  }

  constexpr bool accepts(const Vector<Exact, N>& theta, int digits) const {
    for (std::size_t k = 0; k < theta.size(); ++k)
      if (!accepts(k, theta[k], digits)) return false;
    return true;
  }

  /// How many significant digits of coefficient k are right, from 0 to `most`.
  constexpr int correct_digits(std::size_t k, const Exact& value, int most = 17) const {
    if (value == target_[k]) return most;
    int digits = order_[k] + 1 - decimal_order(2 * (value - target_[k]));
    if (digits <= most && !accepts(k, value, digits)) --digits;
    if (digits < 0) return 0;
    return digits < most ? digits : most;
  }

 private:
  Vector<Exact, N> target_;
  Vector<int, N> order_;
};

}  // namespace lsqed
