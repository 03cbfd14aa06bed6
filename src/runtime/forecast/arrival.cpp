#include "runtime/forecast/arrival.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace lsqed::runtime {
namespace {

/// A Trajectory's weights, for each block.
using BlockWeights = std::vector<Vector<Ball>>;

BlockWeights pairwise(const BlockWeights& a, const BlockWeights& b, auto combine) {
  BlockWeights result;
  for (std::size_t block = 0; block < a.size(); ++block) {
    result.emplace_back(a[block].size());
    for (std::size_t i = 0; i < a[block].size(); ++i)
      result[block][i] = combine(a[block][i], b[block][i]);
  }
  return result;
}

BlockWeights product(const BlockWeights& a, const BlockWeights& b) {
  return pairwise(a, b, std::multiplies());
}

/// Coordinates, as (block, k), that are not yet known to be within their tolerance.
using Suspects = std::vector<std::pair<std::size_t, std::size_t>>;

class Search {
 public:
  Search(const std::vector<Approach>& approaches,
         const std::function<bool(const BigInteger&)>& arrived)
      : approaches_(approaches), arrived_(arrived), leaps_(1) {
    for (std::size_t block = 0; block < approaches.size(); ++block) {
      leaps_[0].push_back(approaches[block].trajectory->factors());
      for (std::size_t k = 0; k < approaches[block].tolerances.size(); ++k)
        all_.emplace_back(block, k);
    }
  }

  /// Among every other step each weight keeps its sign and shrinks, so its ends bound it.
  BigInteger first_from(int parity) {
    BlockWeights start;
    for (const Approach& approach : approaches_)
      start.push_back(approach.trajectory->weights(parity));
    // Any first range will do. One in which the slowest mode halves spares many smaller ones.
    const auto lingers = [](const Vector<Ball>& powers) {
      return Ball(1).below(2 * powers.end()[-1]);
    };
    std::size_t level = 1;
    while (std::ranges::any_of(leap(level), lingers)) ++level;
    auto found = first_among(parity, start, level, all_);
    for (; !found; ++level)
      found =
          first_among((BigInteger(1) << level) + parity, product(start, leap(level)), level, all_);
    return *found;
  }

 private:
  /// The factors to the power 2^level.
  const BlockWeights& leap(std::size_t level) {
    while (leaps_.size() <= level) leaps_.push_back(product(leaps_.back(), leaps_.back()));
    return leaps_[level];
  }

  /// Searches first, first + 2, … short of first + 2^level, given the weights at `first`.
  std::optional<BigInteger> first_among(const BigInteger& first, const BlockWeights& weights,
                                        std::size_t level, const Suspects& suspects) {
    if (level == 1) {
      const auto left = sift(suspects, weights, first);
      return left && (left->empty() || arrived_(first)) ? std::optional(first) : std::nullopt;
    }
    const BlockWeights at_end = product(weights, leap(level));
    const BigInteger end = first + (BigInteger(1) << level);
    const auto around = [](const Ball& a, const Ball& b) { return hull(a, b); };
    const auto left = sift(suspects, pairwise(weights, at_end, around), end);
    if (!left) return std::nullopt;
    BigInteger middle = first + (BigInteger(1) << (level - 1));
    const BlockWeights at_middle = product(weights, leap(level - 1));
    // Every step of so short a range rounds to the same double.
    if (level + exact_step_bits <= first.bit_length() &&
        sift(*left, at_middle, middle) == Suspects())
      return middle;
    if (auto found = first_among(first, weights, level - 1, *left)) return found;
    return first_among(middle, at_middle, level - 1, *left);
  }

  /// Those that may be outside their tolerance; nothing if one of them surely is.
  std::optional<Suspects> sift(const Suspects& suspects, const BlockWeights& weights,
                               const BigInteger& last) const {
    Suspects left;
    for (const auto& [block, k] : suspects) {
      const Ball error = approaches_[block].trajectory->error(k, weights[block], last);
      const Ball& tolerance = approaches_[block].tolerances[k];
      if (error.bound().below(tolerance)) continue;
      if (tolerance.below(error) || error.below(-tolerance)) return std::nullopt;
      left.emplace_back(block, k);
    }
    return left;
  }

  const std::vector<Approach>& approaches_;
  const std::function<bool(const BigInteger&)>& arrived_;
  std::vector<BlockWeights> leaps_;
  Suspects all_;
};

}  // namespace

BigInteger first_arrival(const std::vector<Approach>& approaches,
                         const std::function<bool(const BigInteger&)>& arrived) {
  Search search(approaches, arrived);
  return std::min(search.first_from(0), search.first_from(1));
}

}  // namespace lsqed::runtime
