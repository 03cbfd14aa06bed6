#include <lsqed/testing/matchers.hpp>

#include <algorithm>
#include <optional>
#include <vector>

#include <lsqed/model/accuracy.hpp>

#include "testing/literal.hpp"

namespace lsqed::testing {
namespace {

/// A result as θ, with the names of its entries; or what is wrong with its form.
struct Entries {
  Vector<double> values;
  std::vector<std::string> names;
  std::string fault;

  bool finite() const { return std::ranges::all_of(values, is_finite<double>); }
};

/// Without an intercept a derivative by b is ignored, and b itself must be zero.
Entries entries_of(const Point<double>& got, std::size_t features, Intercept intercept,
                   const std::string& prefix = "") {
  Entries result;
  if (got.w.size() != features)
    result.fault = fmt::format("which has {} weights for {} features", got.w.size(), features);
  else if (intercept == Intercept::none && prefix.empty() && got.b != 0)
    result.fault = fmt::format("whose b is {}, in a model without an intercept", got.b);
  for (const double weight : got.w) {
    result.values.push_back(weight);
    result.names.push_back(prefix +
                           (features == 1 ? "w" : fmt::format("w[{}]", result.names.size())));
  }
  if (intercept == Intercept::fitted) {
    result.values.push_back(got.b);
    result.names.push_back(prefix + 'b');
  }
  return result;
}

/// Expected, got and the correct digits of each entry; `remark(k)` ends line k.
std::string comparison(const runtime::Moments& data, const ExactVector& expected,
                       const Entries& got, const std::function<std::string(std::size_t)>& remark) {
  const Accuracy<BigInteger, dynamic> accuracy(data, expected);
  std::string text;
  for (std::size_t k = 0; k < expected.size(); ++k) {
    const double value = got.values[k];
    const int digits = is_finite(value) ? accuracy.correct_digits(k, BigRational(value)) : 0;
    text += fmt::format("\n  {}: expected {}, got {}, correct digits {}{}", got.names[k],
                        as<double>(expected[k]), value, digits, remark(k));
  }
  return text;
}

/// Nothing when every entry is within its bound.
std::string beyond(const runtime::Moments& data, const ExactVector& expected,
                   const ExactVector& bound, const Entries& got) {
  if (!got.fault.empty()) return got.fault;
  const auto within = [&](std::size_t k) {
    return is_finite(got.values[k]) &&
           magnitude(BigRational(got.values[k]) - expected[k]) <= bound[k];
  };
  bool all = true;
  for (std::size_t k = 0; k < expected.size(); ++k) all = all && within(k);
  if (all) return "";
  return "which is further off than rounding explains:" +
         comparison(data, expected, got, [&](std::size_t k) {
           return within(k) ? "" : fmt::format(", allowed error {:.3g}", as<double>(bound[k]));
         });
}

template <Binary T>
Entries entries_of(const Point<double>& got, const Reference<T>& reference,
                   const std::string& prefix = "") {
  return entries_of(got, reference.moments().features(), reference.sample().intercept, prefix);
}

std::string no_remark(std::size_t /*k*/) { return ""; }

}  // namespace

template <Binary T>
Matches is_fit_of(const Reference<T>& reference, int digits) {
  if (digits < 1 || digits > 17) fail("lsqed: digits must be from 1 to 17");
  return {fmt::format("the least-squares fit to {} significant digits", digits),
          [=](const Point<double>& result) -> std::string {
            Entries got = entries_of(result, reference);
            if (!got.fault.empty()) return got.fault;
            const auto& best = reference.minimum();
            if (got.finite()) {
              // Far along a flat direction, the digits of θ say nothing about the fit. The part of
              // θ that the data determines is what must be right.
              ExactVector theta = as<BigRational>(got.values);
              theta = theta - best.flat_part(theta);
              if (Accuracy(reference.moments(), best.theta).accepts(theta, digits)) return "";
              got.values = as<double>(theta);
            }
            return (best.unique() ? "where" : "where, without its part along flat directions,") +
                   comparison(reference.moments(), best.theta, got, no_remark);
          }};
}

template <Binary T>
Matches is_cost_of(const Reference<T>& reference, const Point<T>& at) {
  return {"the cost", [=, theta = reference.exact(at)](const Point<double>& got) {
            return beyond(reference.moments(), {reference.objective().cost(theta)},
                          {reference.cost_error(theta)},
                          {{got.b}, {"J"}, got.w.empty() ? "" : "which is not one number"});
          }};
}

template <Binary T>
Matches is_gradient_of(const Reference<T>& reference, const Point<T>& at) {
  return {"the gradient", [=, theta = reference.exact(at)](const Point<double>& got) {
            return beyond(reference.moments(), reference.objective().gradient(theta),
                          reference.gradient_error(theta), entries_of(got, reference, "d"));
          }};
}

template <Binary T>
Matches is_step_of(const Reference<T>& reference, const Point<T>& from,
                   std::type_identity_t<T> alpha) {
  return {
      "the next point of descent", [=, theta = reference.exact(from)](const Point<double>& got) {
        return beyond(reference.moments(), reference.objective().step(theta, BigRational(alpha)),
                      reference.step_error(theta, alpha), entries_of(got, reference));
      }};
}

template <Binary T>
Matches has_descended(const Reference<T>& reference, const Point<T>& start,
                      std::type_identity_t<T> alpha, std::size_t steps) {
  const ExactVector theta = reference.exact(start);
  const ExactVector limit = reference.minimum().nearest_to(theta);
  const BigRational radius = reference.descent_error(theta, alpha, steps);
  return {fmt::format("within {:.3g} of the minimum, as {} steps at rate {} must be",
                      as<double>(radius), steps, literal(alpha)),
          [=](const Point<double>& result) -> std::string {
            const Entries got = entries_of(result, reference);
            if (!got.fault.empty()) return got.fault;
            if (got.finite()) {
              const ExactVector error = as<BigRational>(got.values) - limit;
              if (dot(error, error) <= square(radius)) return "";
            }
            return "where" + comparison(reference.moments(), limit, got, no_remark);
          }};
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define LSQED_INSTANTIATE(T)                                             \
  template Matches is_fit_of(const Reference<T>&, int);                  \
  template Matches is_cost_of(const Reference<T>&, const Point<T>&);     \
  template Matches is_gradient_of(const Reference<T>&, const Point<T>&); \
  template Matches is_step_of(const Reference<T>&, const Point<T>&, T);  \
  template Matches has_descended(const Reference<T>&, const Point<T>&, T, std::size_t);
// NOLINTEND(bugprone-macro-parentheses)
LSQED_INSTANTIATE(float)
LSQED_INSTANTIATE(double)

}  // namespace lsqed::testing
