#include <cstddef>
#include <utility>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/runtime/claim.hpp>

#include "runtime/claim/certified_judgement.hpp"
#include "runtime/claim/nearest_minimiser.hpp"

namespace lsqed::runtime {

Judgement judge(const Quadratic& quadratic, const Vector<BigRational>& claim,
                const std::vector<int>& wanted) {
  if (wanted.size() != claim.size()) fail("lsqed: each coefficient needs its number of digits");
  for (const int digits : wanted)
    if (digits < 1 || digits > 1000) fail("lsqed: digits must be from 1 to 1000");
  if (claim.size() != quadratic.size()) fail("lsqed: w needs one entry for each feature");
  const Moments& data = quadratic.sums();
  const BigRational claimed_cost = of_residuals(data, claim).sum(data.target(), data.target()) /
                                   (2 * BigRational(quadratic.total_weight()));
  if (auto quick = certified_judgement(quadratic, claim, wanted, claimed_cost))
    return std::move(*quick);

  const Minimum least = minimum(quadratic);
  Judgement result{false, least.unique(), nearest_minimiser(data, least, claim), {}, 0, least.cost};
  result.excess_cost = claimed_cost - least.cost;

  // A coefficient that the data leaves free has no exact value to count digits of. The claim says
  // what size it has, and a minimiser has to come that close.
  const Accuracy claimed(data, claim);
  const auto score = [&] {
    const Accuracy exact(data, result.minimiser);
    result.digits.clear();
    result.holds = true;
    for (std::size_t k = 0; k < claim.size(); ++k) {
      const int most = digits_to_count(wanted[k]);
      result.digits.push_back(is_free(least, k)
                                  ? claimed.correct_digits(k, result.minimiser[k], most)
                                  : exact.correct_digits(k, claim[k], most));
      result.holds = result.holds && result.digits[k] >= wanted[k];
    }
  };
  score();
  if (result.holds || result.unique) return result;

  // Rounding a minimiser can leave it nearest to another one, whose digits it does not have.
  Vector<BigRational> margins;
  for (std::size_t k = 0; k < claim.size(); ++k) margins.push_back(claimed.tolerance(k, wanted[k]));
  if (const auto other = minimiser_within(data, least, claim, margins)) {
    result.minimiser = *other;
    score();
  }
  return result;
}

}  // namespace lsqed::runtime
