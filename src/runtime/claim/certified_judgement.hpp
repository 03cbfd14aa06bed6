// A judgement from intervals, for data whose exact minimum would take long to find.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <lsqed/runtime/claim.hpp>

namespace lsqed::runtime {

/// Enough to tell any two doubles apart.
inline constexpr int shown_digits = 17;

inline int digits_to_count(int wanted) { return std::max(wanted, shown_digits); }

/// None where the exact minimum is cheap or not unique, or where the intervals leave any doubt.
std::optional<Judgement> certified_judgement(const Quadratic& quadratic,
                                             const Vector<BigRational>& claim,
                                             const std::vector<int>& wanted,
                                             const BigRational& claimed_cost);

}  // namespace lsqed::runtime
