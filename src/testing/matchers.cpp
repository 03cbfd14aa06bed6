#include <lsqed/testing/matchers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/reference/minimisers.hpp>

#include "audit/judge/descent.hpp"
#include "audit/reports/text.hpp"
#include "testing/reference_state.hpp"

namespace lsqed::testing {
namespace {

using audit::Observation;
using audit::Operation;
using audit::Values;

/// What is wrong with the form of a result, or nothing.
std::string misshapen(const Point<double>& got, const audit::Request& request) {
  if (request.answer_size() == 1) return got.w.empty() ? "" : "which is not one number";
  if (got.w.size() != request.features())
    return fmt::format("which has {} weights for {} features", got.w.size(), request.features());
  if (request.intercept == Intercept::none && !request.about().scales() && got.b != 0)
    return fmt::format("whose b is {}, in a model without an intercept", got.b);
  return "";
}

/// A question for the audit's judge, which lacks only the answer.
Observation question(audit::Request request,
                     std::shared_ptr<const runtime::ExactReference> reference,
                     const audit::Standard& standard) {
  if (!audit::has_weight(request)) fail("lsqed: every weight in a batch is zero");
  Observation open{{std::move(request), std::move(reference)}};
  open.due = audit::expectation(*open.reference, open.request, standard);
  return open;
}

Observation answered(Observation open, const Point<double>& got) {
  Values values = got.w;
  values.push_back(got.b);
  open.reply = audit::in_right_shape({.values = values}, open.request);
  return open;
}

/// Expected, got and the correct digits of each entry; `remark(k)` ends line k.
std::string comparison(const Observation& seen, const ExactVector& expected,
                       const std::function<std::string(std::size_t)>& remark = {}) {
  const Accuracy<BigInteger, dynamic> accuracy(seen.reference->moments(), expected);
  std::string text;
  for (std::size_t k = 0; k < expected.size(); ++k) {
    const double value = seen.reply.values[k];
    const int digits = is_finite(value) ? accuracy.correct_digits(k, BigRational(value)) : 0;
    text += fmt::format("\n  {}: expected {}, got {}, correct digits {}{}",
                        audit::label(seen.request, k), as<double>(expected[k]), value, digits,
                        remark ? remark(k) : "");
  }
  return text;
}

/// Matches what the audit would pass.
Matches as_audited(std::string subject, Observation open, const audit::Standard& standard) {
  if (!audit::all_finite(open.due.expected) || !audit::all_finite(open.due.gram))
    fail("lsqed: the right answer is beyond the range of double");
  return {std::move(subject), [open = std::move(open), standard](const Point<double>& got) {
            if (std::string fault = misshapen(got, open.request); !fault.empty()) return fault;
            const Observation seen = answered(open, got);
            if (audit::verdict_on(seen, standard) == audit::Verdict::pass) return std::string();
            const auto allowed = [&](std::size_t k) {
              const double bound =
                  std::min(seen.due.gram[k], standard.far_more() * seen.due.stable[k]);
              return seen.error(k) <= bound
                         ? ""
                         : fmt::format(", allowed error {:.3g}", bound + seen.due.tolerated[k]);
            };
            const std::size_t size =
                std::min(seen.due.expected.size(), seen.reference->quadratic().size());
            return "which is further off than rounding explains:" +
                   comparison(seen, audit::exactly(seen.due.expected, size), allowed);
          }};
}

/// The audit does not judge a fit where QR may keep no digit. A matcher must, so it asks for what
/// QR does give there: a gradient that is zero but for rounding.
bool is_stable_fit(const Observation& seen, const audit::Standard& standard) {
  if (seen.due.keeps_digits) return audit::verdict_on(seen, standard) == audit::Verdict::pass;
  const Vector<Wide> theta = audit::widened(seen.reply.values);
  const Vector<Wide> slope = seen.reference->objective().gradient(theta);
  const Vector<Wide> error = standard.bounds(*seen.reference).gradient(theta, standard.far_more());
  for (std::size_t k = 0; k < slope.size(); ++k)
    if (magnitude(slope[k]) > error[k]) return false;
  return true;
}

template <Binary T>
Matches descent_matcher(std::string subject, const Reference<T>& reference, const Point<T>& start,
                        T alpha, std::size_t steps) {
  const auto& state = reference.state();
  reference.exact(start);  // Refuses a start of the wrong shape.
  const audit::Request request = state.request(Operation::descend, start, alpha, steps);
  return as_audited(std::move(subject), question(request, state.plain, state.standard),
                    state.standard);
}

template <Binary T>
Matches formula_matcher(std::string subject, Operation op, const Reference<T>& reference,
                        const Point<T>& at) {
  const auto& state = reference.state();
  reference.exact(at);  // Refuses a point of the wrong shape.
  audit::Request request = state.request(op, at);
  request.batch.reset();
  return as_audited(std::move(subject), question(request, state.plain, state.standard),
                    state.standard);
}

/// The question to which the minimum is the answer.
template <Binary T>
Observation fit_question(const Reference<T>& reference, const audit::Standard& standard) {
  const auto& state = reference.state();
  audit::Request request = state.request(Operation::fit);
  request.batch.reset();
  return question(request, state.decayed, standard);
}

}  // namespace

namespace detail {

template <Binary T>
Matches fit_matcher(const Reference<T>& reference, std::optional<int> digits, Precision precision) {
  const int usual_digits = precision == Precision::binary32 ? 4 : 8;
  const int asked = digits.value_or(usual_digits);
  if (asked < 1 || asked > 17) fail("lsqed: digits must be from 1 to 17");
  const audit::Standard standard{.precision = precision,
                                 .tolerance = reference.state().standard.tolerance};
  const double step = standard.tolerance.resolution.value_or(0);
  return {fmt::format("the least-squares fit to {} significant digits{}{}", asked,
                      digits ? "" : ", or to within rounding",
                      step == 0 ? "" : fmt::format(", give or take {}", step)),
          [=, open = fit_question(reference, standard)](const Point<double>& got) -> std::string {
            if (std::string fault = misshapen(got, open.request); !fault.empty()) return fault;
            const Observation seen = answered(open, got);
            const runtime::Minimum& best = reference.minimum();
            if (!seen.finite()) return "where" + comparison(seen, best.theta);
            // Far along a flat direction the digits of θ say nothing about the fit, so they are
            // counted on the minimiser of least norm.
            const ExactVector theta = audit::exactly(seen.reply.values, best.theta.size());
            ExactVector margins = Accuracy(reference.moments(), best.theta).tolerances(asked);
            for (BigRational& margin : margins) margin += BigRational(step);
            if (minimiser_within(best, theta, margins)) return "";
            if (!digits && is_stable_fit(seen, standard)) return "";
            return (best.unique() ? "where" : "where, beside the nearest of many minimisers,") +
                   comparison(seen, best.nearest_to(theta));
          }};
}

}  // namespace detail

template <Binary T>
Matches is_cost_of(const Reference<T>& reference, const Point<T>& at) {
  return formula_matcher("the cost", Operation::cost, reference, at);
}

template <Binary T>
Matches is_gradient_of(const Reference<T>& reference, const Point<T>& at) {
  return formula_matcher("the gradient", Operation::gradient, reference, at);
}

template <Binary T>
Matches is_step_of(const Reference<T>& reference, const Point<T>& from,
                   std::type_identity_t<T> alpha) {
  return descent_matcher("the next point of descent", reference, from, alpha, 1);
}

template <Binary T>
Matches has_descended(const Reference<T>& reference, const Point<T>& start,
                      std::type_identity_t<T> alpha, std::size_t steps) {
  const std::string run = fmt::format("{} steps at rate {}", steps, detail::literal(alpha));
  const UpdateRule<T>& rule = reference.state().rule;
  if (rule.momentum != 0 || rule.batch != 0 || reference.state().standard.tolerance.resolution)
    return descent_matcher(fmt::format("where {} lead", run), reference, start, alpha, steps);

  const ExactVector theta = reference.exact(start);
  const ExactVector limit = reference.minimum().nearest_to(theta);
  const BigRational radius = reference.descent_error(theta, alpha, steps);
  const Observation open{{reference.state().request(Operation::fit), reference.state().decayed}};
  return {fmt::format("within {:.3g} of the minimum, as {} must be", as<double>(radius), run),
          [=](const Point<double>& got) -> std::string {
            if (std::string fault = misshapen(got, open.request); !fault.empty()) return fault;
            const Observation seen = answered(open, got);
            if (seen.finite()) {
              const ExactVector error = audit::exactly(seen.reply.values, limit.size()) - limit;
              if (dot(error, error) <= square(radius)) return "";
            }
            return "where" + comparison(seen, limit);
          }};
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define LSQED_INSTANTIATE(T)                                                                \
  template Matches detail::fit_matcher(const Reference<T>&, std::optional<int>, Precision); \
  template Matches is_cost_of(const Reference<T>&, const Point<T>&);                        \
  template Matches is_gradient_of(const Reference<T>&, const Point<T>&);                    \
  template Matches is_step_of(const Reference<T>&, const Point<T>&, T);                     \
  template Matches has_descended(const Reference<T>&, const Point<T>&, T, std::size_t);
// NOLINTEND(bugprone-macro-parentheses)
LSQED_INSTANTIATE(float)
LSQED_INSTANTIATE(double)
#undef LSQED_INSTANTIATE

}  // namespace lsqed::testing
