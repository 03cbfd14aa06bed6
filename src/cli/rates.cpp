#include "cli/rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include <lsqed/exact/digits.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/update_rule.hpp>

#include "cli/figures.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

/// Below this condition number the best rate gains a digit in under 60 steps.
constexpr int ill_conditioned = 50;

}  // namespace

BigRational suggested_rate(const runtime::Spectrum& spectrum) {
  // A best rate of exactly 1 may be bounded on either side of it.
  const BigRational best = spectrum.alpha_best.high * BigRational(1'000'001, 1'000'000);
  const BigRational unit = ten_to_the<BigInteger>(decimal_order(best) - 1);
  const BigRational units = best / unit;
  const BigRational rate = BigRational(units.numerator() / units.denominator()) * unit;
  return 1000 * rate < 999 * spectrum.alpha_limit.low ? rate : rate - unit;
}

BigInteger steps_to_gain(const runtime::Spectrum& spectrum, const BigRational& alpha, int digits) {
  const BigRational gap =
      std::min(alpha * spectrum.smallest.low, 2 - alpha * spectrum.largest.high);
  const double decades = digits * std::log(10.0);
  const double steps = std::ceil(decades / -std::log1p(-std::min(as<double>(gap), 1.0)));
  const BigRational count =
      steps < 1e9 ? BigRational(std::max(steps, 1.0)) : BigRational(decades) / gap;
  return count.numerator() / count.denominator();
}

std::string time_to_gain(const runtime::Spectrum& spectrum, const BigRational& alpha, int digits) {
  const BigInteger steps = steps_to_gain(spectrum, alpha, digits);
  if (steps == 1) return "1 step";
  const std::string count = rounded(BigRational(steps), 2);
  const bool plain = !count.contains('e');
  return fmt::format("about {} steps", plain ? text::grouped(std::stoull(count)) : count);
}

Conditioning::Conditioning(const Problem& problem, const std::optional<runtime::Spectrum>& spectrum,
                           std::size_t rank)
    : centred_(problem.has_intercept()),
      penalised_(problem.quadratic().penalised()),
      raw_(spectrum) {
  if (!raw_ || raw_->condition.nearest < ill_conditioned) return;
  const runtime::Moments scaled = runtime::standardised(problem.moments(), problem.model());
  standardised_ = runtime::spectrum(objective(scaled, problem.model()).hessian, rank);
}

std::optional<std::string> Conditioning::explanation(int digits) const {
  if (!standardised_) return std::nullopt;
  const std::string before = rounded(raw_->condition.low, 3);
  const std::string after = rounded(standardised_->condition.low, 3);
  if (4 * standardised_->condition.low > raw_->condition.low)
    return fmt::format(
        "The columns are nearly dependent, which slows descent at any rate: the condition number "
        "is {}, and standardising would leave it at {}.",
        before, after);
  const BigRational rate = suggested_rate(*standardised_);
  return fmt::format(
      "Bad scaling slows descent here. Standardising the features ({}) would take the condition "
      "number from {} to {}, and a rate of {} would then gain {} in {}.{}",
      centred_ ? "subtract the mean, divide by the standard deviation"
               : "divide each by its root mean square",
      before, after, rounded(rate, 2), text::counted(static_cast<unsigned>(digits), "digit"),
      time_to_gain(*standardised_, rate, digits),
      penalised_ ? " The ridge would then act on the rescaled w, which gives a different fit."
                 : "");
}

Json::Members Conditioning::members() const {
  const auto of = [](const std::optional<runtime::Spectrum>& s) -> Json::Members {
    return {{"alpha_limit", s ? s->alpha_limit.nearest : Json()},
            {"alpha_best", s ? s->alpha_best.nearest : Json()},
            {"condition", s ? s->condition.nearest : Json()}};
  };
  return of(raw_) +
         Json::Members{{"standardised", standardised_ ? Json::object(of(standardised_)) : Json()}};
}

MomentumLimits::MomentumLimits(BigRational beta, const runtime::Hessian& hessian, std::size_t rank)
    : beta_(std::move(beta)) {
  // Each is 2/L for a multiple of the Hessian, and so is rounded only once.
  const auto limit = [&](bool nesterov) {
    const UpdateRule<BigRational> rule{beta_, nesterov};
    return runtime::spectrum(rule.plain_rate(1) * hessian, rank)->alpha_limit;
  };
  plain_ = limit(false);
  nesterov_ = limit(true);
}

void MomentumLimits::add_to(CommandReport& report) const {
  report.emplace_back(Heading{fmt::format("With the momentum β = {}", figure(beta_))});
  report.emplace_back(Grid{{},
                           {{"stable below", "2(1+β)/L", figure(plain_)},
                            {"by Nesterov's rule", "2(1+β)/(1+2β)L", figure(nesterov_)}}});
}

Json::Members MomentumLimits::members() const {
  return {{"beta", beta_},
          {"alpha_limit", plain_.nearest},
          {"nesterov_alpha_limit", nesterov_.nearest}};
}

}  // namespace lsqed::cli
