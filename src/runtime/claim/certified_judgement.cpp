#include "runtime/claim/certified_judgement.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <lsqed/model/accuracy.hpp>

#include "runtime/solve/certified.hpp"

namespace lsqed::runtime {
namespace {

/// Whether all from a to b has one leading place, one nearest double and the same digits to show.
bool look_alike(const BigRational& a, const BigRational& b) {
  if (a == b) return true;
  if (a.sign() * b.sign() <= 0) return false;
  const int order = decimal_order(a);
  const BigRational unit = ten_to_the<BigInteger>(order + 1 - shown_digits);
  const auto digits = [&](const BigRational& value) {
    const BigInteger bottom = value.denominator() * unit.numerator();
    return (2 * magnitude(value.numerator()) * unit.denominator() + bottom) / (2 * bottom);
  };
  const auto bits = [](const BigRational& value) {
    return std::bit_cast<std::uint64_t>(as<double>(value));
  };
  return bits(a) == bits(b) && decimal_order(b) == order && digits(a) == digits(b);
}

std::optional<Judgement> judge_between(const std::array<solve::Equations, 2>& ends,
                                       const Vector<BigRational>& claim,
                                       const std::vector<int>& wanted,
                                       const BigRational& claimed_cost) {
  const Minimum one = basic_minimum(ends.front());
  const Minimum other = basic_minimum(ends.back());
  Judgement result{true, true, one.theta, {}, claimed_cost - one.cost, one.cost};
  if (!look_alike(one.cost, other.cost)) return std::nullopt;
  if (!look_alike(result.excess_cost, claimed_cost - other.cost)) return std::nullopt;

  // With the leading place fixed, the right digits can only fall as the claim gets further off. So
  // the ends decide, unless the claim lies between them and could have more.
  const Accuracy by_one(ends.front().sums(), one.theta);
  const Accuracy by_other(ends.back().sums(), other.theta);
  for (std::size_t k = 0; k < claim.size(); ++k) {
    if (!look_alike(one.theta[k], other.theta[k])) return std::nullopt;
    const int most = digits_to_count(wanted[k]);
    const int digits = by_one.correct_digits(k, claim[k], most);
    if (digits != by_other.correct_digits(k, claim[k], most)) return std::nullopt;
    if (digits < most && (claim[k] < one.theta[k]) != (claim[k] < other.theta[k]))
      return std::nullopt;
    result.digits.push_back(digits);
    result.holds = result.holds && digits >= wanted[k];
  }
  return result;
}

}  // namespace

std::optional<Judgement> certified_judgement(const Quadratic& quadratic,
                                             const Vector<BigRational>& claim,
                                             const std::vector<int>& wanted,
                                             const BigRational& claimed_cost) {
  constexpr std::size_t cheap_bits = 10'000;
  if (solve::determinant_bits(quadratic) <= cheap_bits) return std::nullopt;
  for (const std::size_t precision : solve::precisions_to_try(quadratic)) {
    const auto ends = solve::bracket(quadratic, precision);
    if (auto result = ends ? judge_between(*ends, claim, wanted, claimed_cost) : std::nullopt)
      return result;
  }
  return std::nullopt;
}

}  // namespace lsqed::runtime
