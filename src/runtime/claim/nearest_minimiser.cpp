#include "runtime/claim/nearest_minimiser.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace lsqed::runtime {
namespace {

using Point = Vector<BigRational>;

/// The moments with y − θ·z in place of y.
Moments of_residuals(const Moments& data, const Point& theta) {
  const std::size_t y = data.target();
  Point mix(y + 1);
  Vector<BigInteger> scale;
  for (std::size_t j = 0; j < theta.size(); ++j) mix[j] = -theta[j] / data.scale(j);
  for (std::size_t j = 0; j < y; ++j) scale.push_back(data.scale(j));
  mix[y] = BigRational(1, data.scale(y));
  scale.push_back(common_denominator(mix));

  Vector<BigInteger> whole;
  for (const BigRational& entry : mix) whole.push_back((entry * scale[y]).numerator());
  Symmetric<BigInteger> sums = data.scaled();
  const Vector<BigInteger> products = sums * whole;
  for (std::size_t j = 0; j < y; ++j) sums(j, y) = products[j];
  sums(y, y) = dot(whole, products);
  return {sums, scale};
}

/// The simplex method, looking for any point of a box on the set of minimisers. Each direction has
/// a coordinate of its own, which it moves by 1 and no other direction moves.
class BoxSearch {
 public:
  BoxSearch(const Minimum& least, const Point& centre, const Point& margins)
      : point_(least.theta), low_(centre - margins), high_(centre + margins) {
    for (const Point& flat : least.flat) {
      std::size_t own = flat.size() - 1;
      while (flat[own].sign() == 0) --own;
      directions_.push_back({own, flat / flat[own]});
      point_ = point_ + (centre[own] - point_[own]) * directions_.back().vector;
    }
    for (std::size_t k = 0; k < point_.size(); ++k)
      if (is_free(least, k)) free_.push_back(k);
  }

  /// Always taking the first candidate is Bland's rule, which cannot cycle.
  std::optional<Point> run() {
    for (;;) {
      const auto stray = std::ranges::find_if(
          free_, [&](std::size_t k) { return point_[k] < low_[k] || high_[k] < point_[k]; });
      if (stray == free_.end()) return point_;
      const std::size_t k = *stray;
      const BigRational change = std::clamp(point_[k], low_[k], high_[k]) - point_[k];
      Direction* chosen = nullptr;
      BigRational within_reach;
      for (Direction& d : directions_) {
        const Point& end = d.vector[k].sign() == change.sign() ? high_ : low_;
        const BigRational gain = (end[d.own] - point_[d.own]) * d.vector[k] * change.sign();
        if (gain.sign() <= 0) continue;
        within_reach += gain;
        if (chosen == nullptr || d.own < chosen->own) chosen = &d;
      }
      if (chosen == nullptr || within_reach < magnitude(change)) return std::nullopt;
      hand_over(*chosen, k);
      point_ = point_ + change * chosen->vector;
    }
  }

 private:
  struct Direction {
    std::size_t own;
    Point vector;
  };

  void hand_over(Direction& chosen, std::size_t k) {
    chosen = {k, chosen.vector / chosen.vector[k]};
    for (Direction& d : directions_)
      if (&d != &chosen && d.vector[k].sign() != 0)
        d.vector = d.vector - d.vector[k] * chosen.vector;
  }

  Point point_, low_, high_;
  std::vector<Direction> directions_;
  std::vector<std::size_t> free_;
};

}  // namespace

Point nearest_minimiser(const Moments& data, const Minimum& least, const Point& point) {
  if (point.size() != least.theta.size()) fail("lsqed: w needs one entry for each feature");
  if (is_zero(point)) return least.theta;
  // nearest_to takes time with the square of the number of flat directions.
  if (least.flat.size() <= 4) return least.nearest_to(point);
  return point + minimum(of_residuals(data, point), least.intercept).theta;
}

std::optional<Point> minimiser_within(const Minimum& least, const Point& centre,
                                      const Point& margins) {
  return BoxSearch(least, centre, margins).run();
}

bool is_free(const Minimum& least, std::size_t k) {
  return std::ranges::any_of(least.flat, [&](const Point& flat) { return flat[k].sign() != 0; });
}

}  // namespace lsqed::runtime
