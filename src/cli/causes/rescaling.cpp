#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <lsqed/reference/precision.hpp>
#include <lsqed/runtime/spectrum.hpp>

#include "cli/causes/causes.hpp"
#include "cli/figures.hpp"

namespace lsqed::cli {
namespace {

/// A column x becomes (x − centre) / scale.
struct Rescaling {
  BigRational centre = 0;
  BigRational scale = 1;
};

/// Only a guess rests on it, so 1 will do where a double cannot hold it.
BigRational root_of(const BigRational& value, std::size_t degree = 2) {
  const auto result = static_cast<double>(std::pow(wide(value), 1 / static_cast<Wide>(degree)));
  return std::isnormal(result) ? BigRational(result) : 1;
}

/// To twice the digits of a double, since the exact moments of high powers can be very long.
BigRational shortened(const Fraction<BigInteger>& value) {
  const auto leading = nearest<double>(value);
  if (!std::isnormal(leading)) return BigRational(value);
  return BigRational(leading) + BigRational(nearest<double>(value - fraction<BigInteger>(leading)));
}

BigRational mean(const runtime::Moments& data, std::size_t j) {
  const std::size_t ones = data.ones();
  return shortened({data.scaled()(j, ones), data.scale(j) * data.scaled()(ones, ones)});
}

BigRational variance(const runtime::Moments& data, std::size_t j) {
  const Symmetric<BigInteger>& sums = data.scaled();
  const BigInteger& weight = sums(data.ones(), data.ones());
  return shortened(
      {weight * sums(j, j) - square(sums(j, data.ones())), square(weight * data.scale(j))});
}

std::size_t degree_of(const Problem& problem) {
  return problem.features() / problem.table().x_columns.size();
}

/// The same fitted function, in the changed columns. Each has a run of powers in θ.
Exact rewritten(const WrongClaim& wrong, const std::vector<Rescaling>& changes) {
  const std::size_t features = wrong.problem.features();
  const std::size_t degree = features / changes.size();
  Exact theta = wrong.fit;
  for (std::size_t j = 0; j < changes.size(); ++j) {
    const auto& [centre, scale] = changes[j];
    const auto of_power = [&](std::size_t p) -> BigRational& {
      return theta[p == 0 ? features : j * degree + p - 1];
    };
    // Horner's rule, once for each power, moves the origin of a polynomial.
    for (std::size_t done = 0; done < degree && centre.sign() != 0; ++done)
      for (std::size_t p = degree; p > done; --p) of_power(p - 1) += centre * of_power(p);
    for (std::size_t p = 1; p <= degree; ++p) of_power(p) *= power(scale, p);
  }
  return theta;
}

/// What a variance is multiplied by: to divide by m, and to divide by m − 1.
std::vector<BigRational> corrections(const runtime::Moments& data) {
  return {1, BigRational(data.rows(), std::max<std::size_t>(data.rows() - 1, 1))};
}

LikelyCause fitted_on(std::string_view id, std::string_view what) {
  return {id, fmt::format("the claim is the fit on {}", what)};
}

LikelyCause standardised(bool centred = true) {
  return fitted_on("x-standardised",
                   centred ? "standardised x" : "x divided by its standard deviation");
}

/// By the mean and the deviation of every `stride`th feature.
std::optional<LikelyCause> by_moments(const WrongClaim& wrong, std::size_t stride) {
  const Problem& problem = wrong.problem;
  const runtime::Moments& data = problem.moments();
  const auto reproduces = [&](bool centred, const std::optional<BigRational>& correction) {
    if (centred && problem.intercept() != Intercept::fitted) return false;
    std::vector<Rescaling> changes;
    for (std::size_t j = 0; j < problem.features(); j += stride)
      changes.push_back(
          {centred ? mean(data, j) : 0, correction ? root_of(*correction * variance(data, j)) : 1});
    return wrong.is_reproduced_by(rewritten(wrong, changes));
  };
  if (reproduces(true, {})) return fitted_on("x-centred", "centred x");
  if (problem.quadratic().penalised()) return {};  // A penalty does not follow a change of scale.
  for (const BigRational& correction : corrections(data))
    for (const bool centred : {true, false})
      if (reproduces(centred, correction)) return standardised(centred);
  return {};
}

/// Under a ridge the standardised features have to be fitted anew.
std::optional<LikelyCause> by_refitting(const WrongClaim& wrong) {
  constexpr std::size_t most_features = 32;  // Beyond this, exact fits take a noticeable time.
  const Problem& problem = wrong.problem;
  const runtime::Moments& data = problem.moments();
  if (problem.intercept() != Intercept::fitted || problem.features() > most_features) return {};
  Exact through_mean = wrong.claim.theta;
  through_mean[data.ones()] = mean(data, data.target());
  if (!wrong.is_reproduced_by(through_mean)) return {};

  const runtime::Moments scaled = runtime::standardised(data, problem.model());
  for (const BigRational& correction : corrections(data)) {
    // Smaller features are penalised as a larger ridge would penalise these.
    Exact theta = runtime::minimum(scaled, ridge(correction * problem.quadratic().ridge())).theta;
    for (std::size_t k = 0; k < problem.features(); ++k) theta[k] *= root_of(correction);
    if (wrong.is_reproduced_by(theta)) return standardised();
  }
  return {};
}

/// How many of one unit make another, for a weight with so many digits to tell it by.
std::vector<BigRational> unit_factors(int digits) {
  constexpr int widest_prefix = 9;
  std::vector<BigRational> factors;
  for (int k = 1; k <= widest_prefix; ++k) factors.push_back(ten_to_the<BigInteger>(k));
  if (digits < 4) return factors;
  // Time; then the inch, foot, square foot, mile and pound.
  for (const char* factor :
       {"60", "3600", "24", "86400", "2.54", "0.3048", "0.09290304", "1.609344", "0.45359237"})
    factors.emplace_back(decimal(factor));
  return factors;
}

std::optional<LikelyCause> by_units(const WrongClaim& wrong) {
  const auto& [problem, claim, fit] = wrong;
  const std::vector<std::string>& columns = problem.table().x_columns;
  std::vector<Rescaling> changes(columns.size());
  std::vector<std::string> formulas;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const std::size_t k = j * degree_of(problem);
    if (fit[k].sign() == 0) continue;
    // No two factors are within 2% of each other. What this finds is checked in full below.
    const Wide ratio = wide(claim.theta[k]) / wide(fit[k]);
    for (const BigRational& factor : unit_factors(claim.digits(k)))
      for (const bool divided : {true, false}) {
        const BigRational scale = divided ? factor : 1 / factor;
        if (std::abs(ratio / wide(scale) - 1) > 0.01L) continue;
        changes[j].scale = scale;
        formulas.push_back(fmt::format("{} {} {}", text::excerpt(columns[j]), divided ? '/' : '*',
                                       figure(factor)));
      }
  }
  if (formulas.empty() || !wrong.is_reproduced_by(rewritten(wrong, changes))) return {};
  return fitted_on("x-in-other-units", in_words(formulas));
}

/// Whether values with the moments of x can have these as their least and their greatest.
bool can_span(const Problem& problem, const BigRational& low, const BigRational& high) {
  const runtime::Moments& data = problem.moments();
  const BigRational below = mean(data, 0) - low;
  const BigRational above = high - mean(data, 0);
  const BigRational slack = 1 + BigRational(0x1p-60);  // The moments are not exact.
  if (low >= high || variance(data, 0) > slack * below * above) return false;  // Bhatia and Davis.
  return !problem.table().weight_column.empty() ||
         square(below) + square(above) <= slack * data.rows() * variance(data, 0);
}

/// Whether chance alone would hardly make the claim the fit after this change. Any line is the fit
/// after some change, so only the ends' falling on the grid of x can tell. A curve has coefficients
/// to spare.
bool is_telling(const WrongClaim& wrong, const Rescaling& change, const BigRational& grid) {
  const auto& [problem, claim, fit] = wrong;
  const BigRational chance(1, 1000);
  const std::size_t degree = problem.features();
  const WrongClaim::Target claimed(problem.moments(), claim.theta);
  const auto unit = [&](std::size_t k) {
    return 2 * claimed.tolerance(k, std::clamp(claim.typed[k].digits, 1, claim.digits(k)));
  };
  // A solver that stops short looks like a slight change.
  if (10 * (magnitude(change.centre) + magnitude(change.scale - 1)) < 1) return false;
  const auto bends_b = [&](const BigRational& w) { return unit(degree) <= chance * magnitude(w); };
  if (degree > 1) return std::any_of(claim.theta.begin(), claim.theta.begin() + degree, bends_b);
  // A slope that is just halved, doubled or the like has likelier causes.
  if (change.centre == 0 && change.scale < 5 && change.scale.denominator() <= 2) return false;
  for (std::size_t k = 0; k < fit.size(); ++k) {
    // Round numbers fall on a grid whatever zeros follow them.
    const BigRational step = std::max(unit(k), BigRational(1, claim.theta[k].denominator()));
    if (step > chance * grid * magnitude(fit[0])) return false;
  }
  return true;
}

/// The least and greatest x are not kept, so they are read off the two highest coefficients.
std::optional<LikelyCause> by_range(const WrongClaim& wrong) {
  const auto& [problem, claim, fit] = wrong;
  if (problem.table().x_columns.size() != 1 || !problem.has_intercept()) return {};
  const std::size_t degree = problem.features();
  const std::size_t top = degree - 1;
  const std::size_t next = degree == 1 ? 1 : degree - 2;
  if (fit[top].sign() * claim.theta[top].sign() <= 0) return {};
  const BigRational scale = root_of(claim.theta[top] / fit[top], degree);
  const BigRational centre =
      (claim.theta[next] / power(scale, top) - fit[next]) / (degree * fit[top]);

  const BigRational grid(1, problem.moments().scale(0));
  const BigRational high = nearest_multiple(centre + scale, grid);
  for (const bool window : {false, true}) {
    const BigRational low = nearest_multiple(window ? centre - scale : centre, grid);
    const BigRational origin = window ? (low + high) / 2 : low;
    const Rescaling change{origin, high - origin};
    if (!can_span(problem, low, high) || !is_telling(wrong, change, grid)) continue;
    if (!wrong.is_reproduced_by(rewritten(wrong, {change}))) continue;
    constexpr int digits = 12;
    const std::string formula = fmt::format(
        "({} {} {}) / {}", text::excerpt(problem.table().x_columns[0]), origin < 0 ? '+' : '-',
        rounded(magnitude(origin), digits), rounded(change.scale, digits));
    return window ? fitted_on("x-in-window",
                              formula + ", as in the window [-1, 1] of NumPy's Polynomial.fit")
                  : fitted_on("x-min-max", formula + ", as after min-max scaling");
  }
  return {};
}

}  // namespace

std::optional<LikelyCause> rescaled_x(const WrongClaim& wrong) {
  if (auto cause = by_moments(wrong, 1)) return cause;
  if (wrong.problem.quadratic().penalised()) return by_refitting(wrong);
  // The powers may have been taken after x was rescaled.
  if (const std::size_t degree = degree_of(wrong.problem); degree > 1)
    if (auto cause = by_moments(wrong, degree)) return cause;
  if (auto cause = by_units(wrong)) return cause;
  return by_range(wrong);
}

}  // namespace lsqed::cli
