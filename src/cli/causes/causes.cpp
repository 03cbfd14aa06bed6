#include "cli/causes/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

std::optional<LikelyCause> wrong_order(const WrongClaim& wrong) {
  const Problem& problem = wrong.problem;
  Exact reversed = wrong.fit;
  std::reverse(reversed.begin(), reversed.begin() + problem.features());
  if (wrong.is_reproduced_by(reversed))
    return LikelyCause{"reverse-order", problem.table().x_columns.size() == 1
                                            ? "the weights are in reverse order: polyfit gives the "
                                              "highest power first, and --w takes the lowest first"
                                            : "the weights are in reverse order"};
  if (!problem.has_intercept()) return {};

  const auto is_rotation_of = [&](Exact theta, std::size_t first) {
    std::rotate(theta.begin(), theta.begin() + first, theta.end());
    return wrong.is_reproduced_by(theta);
  };
  if (is_rotation_of(wrong.fit, problem.features()))
    return problem.features() == 1
               ? LikelyCause{"w-and-b-swapped", "w and b have changed places"}
               : LikelyCause{"intercept-first",
                             "the intercept comes first, but was taken to come last"};
  if (is_rotation_of(wrong.fit, 1))
    return LikelyCause{"intercept-last", "the intercept comes last, but was taken to come first"};
  if (is_rotation_of(reversed, 1) || is_rotation_of(reversed, problem.features()))
    return LikelyCause{"reverse-order",
                       "the coefficients are in reverse order, and b is out of place"};
  return {};
}

/// Whether each of the first `count` coefficients is right as far as it goes.
bool is_right_as_typed(const WrongClaim& wrong, std::size_t count) {
  const WrongClaim::Target target(wrong.problem.moments(), wrong.fit);
  for (std::size_t k = 0; k < count; ++k)
    if (!wrong.agrees(target, k) && !wrong.claim.is_rounding_of(k, wrong.fit[k])) return false;
  return true;
}

/// Whether the claimed b is the best one for the weights in θ.
bool has_intercept_for(const WrongClaim& wrong, const Exact& theta) {
  const runtime::Moments& sums = wrong.problem.quadratic().sums();
  const std::size_t ones = sums.ones();
  BigRational left = sums.sum(ones, sums.target());
  for (std::size_t k = 0; k < ones; ++k) left -= theta[k] * sums.sum(k, ones);
  Exact derived = wrong.claim.theta;
  derived[ones] = left / sums.sum(ones, ones);
  return wrong.is_reproduced_by(derived);
}

std::optional<LikelyCause> rounded_early(const WrongClaim& wrong) {
  const auto& [problem, claim, fit] = wrong;
  const std::size_t features = problem.features();
  if (!problem.has_intercept() || !is_right_as_typed(wrong, features)) return {};
  const auto cause = [&](std::string_view how) {
    return LikelyCause{
        "rounded-early",
        fmt::format("w was rounded{} before b was worked out from it; round last", how)};
  };
  if (has_intercept_for(wrong, claim.theta)) return cause("");

  // The claim may show more of w than was used. Each try is one more chance for a short b.
  constexpr int telling_digits = 5;
  constexpr std::size_t most_places = 6;
  if (claim.digits(features) < telling_digits) return {};
  for (std::size_t places = 1; places <= most_places; ++places) {
    const BigRational step = 1 / power(BigRational(10), places);
    Exact rounded = fit;
    for (BigRational& entry : rounded) entry = nearest_multiple(entry, step);
    const auto is_lost = [](const BigRational& entry) { return entry.sign() == 0; };
    if (std::all_of(rounded.begin(), rounded.begin() + features, is_lost)) continue;
    if (has_intercept_for(wrong, rounded))
      return cause(" to " + text::counted(places, "decimal place"));
  }
  return {};
}

}  // namespace

std::optional<LikelyCause> cause_of(const WrongClaim& wrong) {
  const auto& [problem, claim, fit] = wrong;
  if (is_right_as_typed(wrong, fit.size())) {
    // The fit itself explains the claim, so any mistake that changes little would seem to as well.
    const WrongClaim::Target target(problem.moments(), fit);
    for (std::size_t k = 0; k < fit.size(); ++k)
      if (!target.accepts(k, claim.theta[k], claim.wanted[k]) && !claim.is_rounding_of(k, fit[k]))
        return {};
    return LikelyCause{"too-few-digits",
                       "the claim is the fit, rounded to fewer digits than are asked"};
  }
  std::optional<LikelyCause> found;
  for (const auto family : {wrong_order, rounded_early, rescaled_x}) {
    std::optional<LikelyCause> cause = family(wrong);
    if (cause && found) return {};
    if (cause) found = std::move(cause);
  }
  return found;
}

}  // namespace lsqed::cli
