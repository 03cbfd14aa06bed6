#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <lsqed/model/accuracy.hpp>

#include "cli/problem.hpp"

namespace lsqed::cli {

using Exact = Vector<BigRational>;

struct LikelyCause {
  std::string_view id;
  std::string text;
};

/// Somebody's θ = (w, b), as it was typed.
struct Claim {
  Exact theta;
  std::vector<Decimal> typed;
  std::vector<int> wanted{};  ///< The significant digits that are asked of each coefficient.

  /// The significant digits that coefficient k is taken to have.
  int digits(std::size_t k) const { return std::clamp(typed[k].digits, 3, 8); }

  /// Whether coefficient k is `value`, rounded where it ends. One digit alone is too easily right.
  bool is_rounding_of(std::size_t k, const BigRational& value) const {
    const int least = is_long() ? 1 : 2;
    return typed[k].digits >= least &&
           2 * magnitude(theta[k] - value) <= ten_to_the<BigInteger>(typed[k].exponent);
  }

  /// Whether it has so many digits that a short coefficient among them is no lucky guess.
  bool is_long() const {
    constexpr int enough = 6;
    int total = 0;
    for (const Decimal& figure : typed) total += figure.digits;
    return total >= enough;
  }
};

/// A wrong claim beside the only minimiser.
struct WrongClaim {
  const Problem& problem;  // NOLINT(*-ref-data-members): lives for one call
  const Claim& claim;      // NOLINT(*-ref-data-members)
  const Exact& fit;        // NOLINT(*-ref-data-members)

  using Target = Accuracy<BigInteger, dynamic>;

  /// Whether a target has the claimed digits of coefficient k.
  bool agrees(const Target& target, std::size_t k) const {
    return target.accepts(k, claim.theta[k], claim.digits(k)) ||
           (claim.is_long() && claim.is_rounding_of(k, target.target()[k]));
  }

  /// The same of every coefficient.
  bool is_reproduced_by(const Exact& theta) const {
    const Target target(problem.moments(), theta);
    for (std::size_t k = 0; k < theta.size(); ++k)
      if (!agrees(target, k)) return false;
    return true;
  }
};

}  // namespace lsqed::cli
