#include "runtime/forecast/arrival.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace lsqed::runtime {
namespace {

/// A Trajectory's weights, for each block.
using Weights = std::vector<Vector<Ball>>;

Weights pairwise(Weights a, const Weights& b, auto combine) {
  for (std::size_t block = 0; block < a.size(); ++block)
    for (std::size_t i = 0; i < a[block].size(); ++i)
      a[block][i] = combine(a[block][i], b[block][i]);
  return a;
}

Weights product(const Weights& a, const Weights& b) { return pairwise(a, b, std::multiplies()); }

class Search {
 public:
  Search(const std::vector<Approach>& approaches,
         const std::function<bool(const BigInteger&)>& arrived)
      : approaches_(approaches), arrived_(arrived), leaps_(1) {
    for (std::size_t block = 0; block < approaches.size(); ++block) {
      leaps_[0].push_back(approaches[block].trajectory->factors());
      for (std::size_t k = 0; k < approaches[block].tolerances.size(); ++k)
        suspects_.emplace_back(block, k);
    }
  }

  /// Among every other step each weight keeps its sign and shrinks, so its ends bound it.
  BigInteger first_from(int parity) {
    Weights start;
    for (const Approach& approach : approaches_)
      start.push_back(approach.trajectory->weights(parity));
    if (auto found = first_among(parity, start, 1)) return *found;
    for (std::size_t level = 1;; ++level)
      if (auto found =
              first_among((BigInteger(1) << level) + parity, product(start, leap(level)), level))
        return *found;
  }

 private:
  /// The factors to the power 2^level.
  const Weights& leap(std::size_t level) {
    while (leaps_.size() <= level) leaps_.push_back(product(leaps_.back(), leaps_.back()));
    return leaps_[level];
  }

  /// Searches first, first + 2, … short of first + 2^level, given the weights at `first`.
  std::optional<BigInteger> first_among(const BigInteger& first, const Weights& weights,
                                        std::size_t level) {
    if (level == 1) {
      if (rules_out(weights, first)) return std::nullopt;
      return is_inside(weights, first) || arrived_(first) ? std::optional(first) : std::nullopt;
    }
    const Weights at_end = product(weights, leap(level));
    const BigInteger end = first + (BigInteger(1) << level);
    const auto around = [](const Ball& a, const Ball& b) { return hull(a, b); };
    if (rules_out(pairwise(weights, at_end, around), end)) return std::nullopt;
    if (level + 64 <= first.bit_length() && is_inside(at_end, end)) return end - 2;
    if (auto found = first_among(first, weights, level - 1)) return found;
    return first_among(first + (BigInteger(1) << (level - 1)), product(weights, leap(level - 1)),
                       level - 1);
  }

  /// The coordinate that ruled out the last range is tried first, and mostly suffices.
  bool rules_out(const Weights& weights, const BigInteger& last) {
    const auto culprit = std::ranges::find_if(suspects_, [&](const auto& suspect) {
      const auto [block, k] = suspect;
      const Ball error = approaches_[block].trajectory->error(k, weights[block], last);
      const Ball& tolerance = approaches_[block].tolerances[k];
      return tolerance.below(error) || error.below(-tolerance);
    });
    if (culprit == suspects_.end()) return false;
    std::iter_swap(suspects_.begin(), culprit);
    return true;
  }

  bool is_inside(const Weights& weights, const BigInteger& step) const {
    return std::ranges::all_of(suspects_, [&](const auto& suspect) {
      const auto [block, k] = suspect;
      const Ball error = approaches_[block].trajectory->error(k, weights[block], step);
      return error.bound().below(approaches_[block].tolerances[k]);
    });
  }

  const std::vector<Approach>& approaches_;
  const std::function<bool(const BigInteger&)>& arrived_;
  std::vector<Weights> leaps_;
  std::vector<std::pair<std::size_t, std::size_t>> suspects_;
};

}  // namespace

BigInteger first_arrival(const std::vector<Approach>& approaches,
                         const std::function<bool(const BigInteger&)>& arrived) {
  Search search(approaches, arrived);
  return std::min(search.first_from(0), search.first_from(1));
}

}  // namespace lsqed::runtime
