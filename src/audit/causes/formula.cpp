// Faults in the terms of the sums over rows, which the cost, the gradient and the fit all have.

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// The gradient with each dw replaced, given the right gradient and the feature.
Values with_dw(const Trial& t,
               const std::function<double(const Values& g, double w, std::size_t j)>& dw) {
  return with_gradient(t, [&](const Values& theta) {
    Values g = true_gradient(t, theta);
    for (std::size_t j = 0; j + 1 < g.size(); ++j) g[j] = dw(g, theta[j], j);
    return g;
  });
}

constexpr Cause formula_faults[] = {
    {.id = "return-in-loop",
     .advice = "the function returns inside its loop, after the first row or the first step; move "
               "the return out of the loop",
     .variants = 3,
     .model =
         [](const Trial& t) {
           const bool of_steps = t.one_of({false, false, true});
           if (!of_steps) return with_rows(t, 0, 1, t.form<Divisor>());
           if (!t.about().takes_steps) return Values{};
           return with_request(t, [](Request& r) { r.steps = std::min<std::size_t>(r.steps, 1); });
         }},
    {.id = "sum-overwritten",
     .advice = "only the last row counts, as when = stands for +=; add up the rows",
     .model =
         [](const Trial& t) {
           return with_rows(t, t.request().rows() - 1, t.request().rows(), Divisor::all_rows);
         }},
    {.id = "swapped-w-b",
     .advice = "the values for w and for b have changed places; return and unpack them in the same "
               "order",
     .variants = 2,
     .model =
         [](const Trial& t) {
           const auto b_first = [](Values pair) {
             std::ranges::rotate(pair, pair.end() - 1);
             return pair;
           };
           if (t.about().answer != Description::AnswerForm::point) return Values{};
           const bool only_on_return = t.one_of({true, false});
           if (only_on_return) return b_first(t.expected());
           return with_gradient(t, [&](const Values& at) { return b_first(true_gradient(t, at)); });
         }},
    {.id = "sign",
     .advice = "the sign is reversed; the residual is prediction - y, and a step subtracts",
     .model = [](const Trial& t) { return with_factor(t, -1); }},
    {.id = "dw-lacks-x",
     .advice = "dw is the mean residual, like db; multiply each residual by its x",
     .model =
         [](const Trial& t) {
           return with_dw(t, [](const Values& g, double, std::size_t) { return g.back(); });
         }},
    {.id = "dw-uses-w",
     .advice = "dw multiplies the residuals by w; multiply each by its x",
     .model =
         [](const Trial& t) {
           return with_dw(t, [](const Values& g, double w, std::size_t) { return g.back() * w; });
         }},
    {.id = "dw-of-first-feature",
     .advice = "every dw uses the first feature; multiply the residuals by feature j for dw[j]",
     .model =
         [](const Trial& t) {
           return with_dw(t, [](const Values& g, double, std::size_t) { return g.front(); });
         }},
    {.id = "product-of-means",
     .advice = "dw is mean(residual) * mean(x); take the mean of the products",
     .model =
         [](const Trial& t) {
           return with_dw(t, [&](const Values& g, double, std::size_t j) {
             return g.back() * static_cast<double>(t.seen->reference->mean(j));
           });
         }},
    {.id = "broadcast",
     .advice = "every prediction is compared with every y, as when a column minus a row "
               "broadcasts; give both the same shape",
     .variants = 2,
     .model =
         [](const Trial& t) {
           const double factor = t.one_of({1.0, t.m()});
           const auto mean = static_cast<double>(t.seen->reference->mean_y());
           Values answer = with_request(t, [&](Request& r) { r.y.assign(r.rows(), mean); }, factor);
           if (t.op() != Operation::cost || answer.empty()) return answer;
           for (const double y : t.request().y)
             answer[0] += factor * t.scale() * square(y - mean) / (2 * t.m());
           return answer;
         }},
    {.id = "absolute-loss",
     .advice = "the cost averages the absolute residuals; square them",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_loss(t, [&](double r) { return std::abs(r) / t.one_of({1, 2}); });
         }},
    {.id = "root-of-cost",
     .advice = "this is a root mean square or a norm; the cost is a sum of squares, with no root",
     .variants = 7,
     .model =
         [](const Trial& t) {
           const Values mean = with_loss(t, [](double r) { return r * r; });
           if (mean.empty()) return Values{};
           const double m = t.m();
           const double divisor = t.one_of({m, 2 * m, 4 * m, 1.0, 4.0, m * m, 4 * m * m});
           return Values{std::sqrt(m * mean[0] / divisor)};
         }},
    {.id = "last-row-dropped",
     .advice = "the last row is left out; run the loop over all m rows",
     .variants = 2,
     .model =
         [](const Trial& t) { return with_rows(t, 0, t.request().rows() - 1, t.form<Divisor>()); }},
    {.id = "first-row-dropped",
     .advice = "the first row is left out; start the loop at row 0",
     .variants = 2,
     .model =
         [](const Trial& t) { return with_rows(t, 1, t.request().rows(), t.form<Divisor>()); }},
    {.id = "tail-dropped",
     .advice = "the rows after the last full block are left out; add a loop for the remainder",
     .variants = 2,
     .sizes = 10,
     .model =
         [](const Trial& t) {
           const std::size_t m = t.request().rows();
           return with_rows(t, 0, m - m % (std::size_t{2} << t.size), t.form<Divisor>());
         }},
    {.id = "row-limit",
     .advice = "only the first rows are used, up to a fixed number; use all m",
     .variants = 2,
     .sizes = 12,
     .model =
         [](const Trial& t) {
           constexpr std::array<std::size_t, 12> limits{4,   8,   10,  16,  32,   64,
                                                        100, 128, 256, 512, 1000, 1024};
           const std::size_t limit = limits[t.size];
           return with_rows(t, 0, std::min(limit, t.request().rows()), t.form<Divisor>());
         }},
    {.id = "narrow-count",
     .advice = "the number of rows is held in 8 or 16 bits, and wraps; use std::size_t",
     .variants = 3,
     .sizes = 2,
     .model =
         [](const Trial& t) {
           const std::size_t wrap = std::size_t{1} << std::array{8, 16}[t.size];
           const std::size_t counted = t.request().rows() % wrap;
           const bool only_divisor = t.one_of({false, false, true});
           if (only_divisor) return with_factor(t, t.m() / static_cast<double>(counted));
           return with_rows(t, 0, counted, t.form<Divisor>());
         }},
    {.id = "intercept-ignored",
     .advice = "b is left out of the predictions; add it to each",
     .model =
         [](const Trial& t) {
           if (t.op() == Operation::cost)
             return with_request(t, [](Request& r) { r.theta.back() = 0; });
           return with_gradient(t, [&](Values theta) {
             theta.back() = 0;
             return true_gradient(t, theta);
           });
         }},
    {.id = "swapped-x-y",
     .advice = "x and y have changed places; pass them in the other order",
     .model =
         [](const Trial& t) {
           if (t.request().features() != 1) return Values{};
           return with_request(t, [](Request& r) {
             for (std::size_t i = 0; i < r.rows(); ++i) std::swap(r.x[i][0], r.y[i]);
           });
         }},
};

}  // namespace

std::span<const Cause> formula_causes() { return formula_faults; }

}  // namespace lsqed::audit
