#include "cli/causes/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

std::optional<Cause> wrong_order(const Mismatch& mismatch) {
  const Problem& problem = mismatch.problem;
  Exact reversed = mismatch.fit;
  std::reverse(reversed.begin(), reversed.begin() + problem.features());
  if (mismatch.is_reproduced_by(reversed))
    return Cause{"reverse-order", problem.table().x_columns.size() == 1
                                      ? "the weights are in reverse order: polyfit gives the "
                                        "highest power first, and --w takes the lowest first"
                                      : "the weights are in reverse order"};
  if (!problem.has_intercept()) return {};

  const auto is_rotation_of = [&](Exact theta, std::size_t first) {
    std::rotate(theta.begin(), theta.begin() + first, theta.end());
    return mismatch.is_reproduced_by(theta);
  };
  if (is_rotation_of(mismatch.fit, problem.features()))
    return problem.features() == 1
               ? Cause{"w-and-b-swapped", "w and b have changed places"}
               : Cause{"intercept-first", "the intercept comes first, but was taken to come last"};
  if (is_rotation_of(mismatch.fit, 1))
    return Cause{"intercept-last", "the intercept comes last, but was taken to come first"};
  if (is_rotation_of(reversed, 1) || is_rotation_of(reversed, problem.features()))
    return Cause{"reverse-order", "the coefficients are in reverse order, and b is out of place"};
  return {};
}

/// Whether each of the first `count` coefficients is right as far as it goes.
bool is_right_as_typed(const Mismatch& mismatch, std::size_t count) {
  const Mismatch::Target target(mismatch.problem.moments(), mismatch.fit);
  for (std::size_t k = 0; k < count; ++k)
    if (!mismatch.agrees(target, k) && !mismatch.claim.is_rounding_of(k, mismatch.fit[k]))
      return false;
  return true;
}

/// Whether the claimed b is the best one for the weights in θ.
bool has_intercept_for(const Mismatch& mismatch, const Exact& theta) {
  const runtime::Moments& sums = mismatch.problem.quadratic().sums();
  const std::size_t ones = sums.ones();
  BigRational left = sums.sum(ones, sums.target());
  for (std::size_t k = 0; k < ones; ++k) left -= theta[k] * sums.sum(k, ones);
  Exact derived = mismatch.claim.theta;
  derived[ones] = left / sums.sum(ones, ones);
  return mismatch.is_reproduced_by(derived);
}

std::optional<Cause> rounded_early(const Mismatch& mismatch) {
  const auto& [problem, claim, fit] = mismatch;
  const std::size_t features = problem.features();
  if (!problem.has_intercept() || !is_right_as_typed(mismatch, features)) return {};
  const auto cause = [&](std::string_view how) {
    return Cause{"rounded-early",
                 fmt::format("w was rounded{} before b was worked out from it; round last", how)};
  };
  if (has_intercept_for(mismatch, claim.theta)) return cause("");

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
    if (has_intercept_for(mismatch, rounded))
      return cause(" to " + text::counted(places, "decimal place"));
  }
  return {};
}

}  // namespace

std::optional<Cause> cause_of(const Mismatch& mismatch) {
  const auto& [problem, claim, fit] = mismatch;
  if (is_right_as_typed(mismatch, fit.size())) {
    // The fit itself explains the claim, so any slip that changes little would seem to as well.
    const Mismatch::Target target(problem.moments(), fit);
    for (std::size_t k = 0; k < fit.size(); ++k)
      if (!target.accepts(k, claim.theta[k], claim.wanted[k]) && !claim.is_rounding_of(k, fit[k]))
        return {};
    return Cause{"too-few-digits", "the claim is the fit, rounded to fewer digits than are asked"};
  }
  std::optional<Cause> found;
  for (const auto family : {wrong_order, rounded_early, rescaled_x}) {
    std::optional<Cause> cause = family(mismatch);
    if (cause && found) return {};
    if (cause) found = std::move(cause);
  }
  return found;
}

}  // namespace lsqed::cli
