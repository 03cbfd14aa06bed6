#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/model/minimum.hpp>

// The one rule for a fit that is not unique: an answer is right when some minimiser lies within
// the margin of each of its coefficients.

namespace lsqed {

namespace detail {

/// The simplex method, looking for any point of a box on the set of minimisers. Each direction has
/// a coordinate of its own, which it moves by 1 and no other direction moves.
template <std::size_t F, ExactInteger Z>
class BoxSearch {
  using Exact = BasicRational<Z>;
  using Point = Theta<Exact, F>;

 public:
  constexpr BoxSearch(const Minimum<F, Z>& least, const Point& centre, const Point& margins)
      : point_(least.theta), low_(centre - margins), high_(centre + margins) {
    for (const Point& flat : least.flat) {
      std::size_t own = flat.size() - 1;
      while (flat[own].sign() == 0) --own;
      const Point direction = flat / flat[own];
      point_ = point_ + (centre[own] - point_[own]) * direction;
      directions_.push_back({own, direction});
    }
  }

  /// Always taking the first candidate is Bland's rule, which cannot cycle.
  constexpr std::optional<Point> run() {
    for (std::size_t k = first_stray(); k < point_.size(); k = first_stray()) {
      const Exact change = (point_[k] < low_[k] ? low_[k] : high_[k]) - point_[k];
      const std::size_t chosen = direction_for(k, change);
      if (chosen == directions_.size()) return std::nullopt;
      hand_over(chosen, k);
      point_ = point_ + change * directions_[chosen].vector;
    }
    return point_;
  }

 private:
  struct Direction {
    std::size_t own = 0;
    Point vector;
  };

  constexpr std::size_t first_stray() const {
    std::size_t k = 0;
    while (k < point_.size() && low_[k] <= point_[k] && point_[k] <= high_[k]) ++k;
    return k;
  }

  /// A direction that moves coordinate k the right way; none if all together cannot go so far.
  constexpr std::size_t direction_for(std::size_t k, const Exact& change) const {
    const std::size_t none = directions_.size();
    std::size_t chosen = none;
    Exact reach;
    for (std::size_t i = 0; i < none; ++i) {
      const auto& [own, vector] = directions_[i];
      const Point& end = vector[k].sign() == change.sign() ? high_ : low_;
      const Exact gain = (end[own] - point_[own]) * vector[k] * change.sign();
      if (gain.sign() <= 0) continue;
      reach += gain;
      if (chosen == none || own < directions_[chosen].own) chosen = i;
    }
    return reach < magnitude(change) ? none : chosen;
  }

  /// Makes k the chosen direction's own coordinate.
  constexpr void hand_over(std::size_t chosen, std::size_t k) {
    const Point pivot = directions_[chosen].vector / directions_[chosen].vector[k];
    for (Direction& other : directions_)
      if (other.vector[k].sign() != 0) other.vector = other.vector - other.vector[k] * pivot;
    directions_[chosen] = {k, pivot};
  }

  Point point_, low_, high_;
  Theta<Direction, F> directions_;
};

}  // namespace detail

/// A minimiser whose coefficients are each within their margin of `centre`, if there is one.
template <std::size_t F, ExactInteger Z>
constexpr std::optional<Theta<BasicRational<Z>, F>> minimiser_within(
    const Minimum<F, Z>& least, const Theta<BasicRational<Z>, F>& centre,
    const Theta<BasicRational<Z>, F>& margins) {
  return detail::BoxSearch<F, Z>(least, centre, margins).run();
}

}  // namespace lsqed
