// Faults in what the sums over rows are divided by.

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

Convention convention_tried(const Trial& t) { return conventions[t.variant]; }

Convention sum_tried(const Trial& t) { return t.one_of({Convention::half_sum, Convention::sum}); }

/// The mean of the batches' means, or their sum. A short last batch then counts as much
/// as a full one.
Values with_batch_means(const Trial& t) {
  constexpr std::array<std::size_t, 13> lengths{2,   4,   8,   10,  16,   32,  64,
                                                100, 128, 256, 512, 1000, 1024};
  const std::size_t m = t.request().rows();
  const std::size_t length = lengths[t.size];
  if (!t.about().takes_point || !t.request().weights.empty()) return {};
  const auto weigh = [&](Request& r) {
    for (std::size_t i = 0; i < m; ++i)
      r.weights.push_back(1 / static_cast<double>(std::min(length, m - i / length * length)));
  };
  const double batches = std::ceil(t.m() / static_cast<double>(length));
  return with_request(t, weigh, t.one_of({1.0, batches}));
}

/// The sum so far is divided after every row, so each row counts m times as much as the one before.
Values divided_in_loop(const Trial& t) {
  // A cost is taken to have its convention in its divisor, and a gradient to be scaled afterwards.
  const double in_divisor = t.op() == Operation::cost ? t.scale() : 1;
  return with_mean(t, [&](const RowTerm& term, double divisor) {
    double sum = 0;
    for (std::size_t i = 0; i < t.request().rows(); ++i)
      sum = (sum + term(i)) / (divisor / in_divisor);
    return sum / in_divisor;
  });
}

constexpr Cause divisor_faults[] = {
    {.id = "missing-mean",
     .advice = "the sum over the rows is not divided by m; divide by the number of rows, or name "
               "a sum convention if that is meant",
     .variants = 2,
     .model = [](const Trial& t) { return with_factor(t, t.scale(sum_tried(t)) / t.scale()); },
     .detail = [](const Trial& t) { return naming_both(t, sum_tried(t)); }},
    {.id = "times-m",
     .advice = "the sum is multiplied by m, as 1.0/2*m does; write 1.0/(2*m)",
     .model = [](const Trial& t) { return with_factor(t, t.m() * t.m()); }},
    {.id = "m-minus-one",
     .advice = "the sum is divided by m - 1; divide by m",
     .model = [](const Trial& t) { return with_factor(t, t.m() / (t.m() - 1)); }},
    {.id = "m-plus-one",
     .advice = "the sum is divided by m + 1; divide by m",
     .model = [](const Trial& t) { return with_factor(t, t.m() / (t.m() + 1)); }},
    {.id = "mixed-conventions",
     .advice = "this is on another scale than the rest of the code, or than was asked for; keep "
               "the same factors of 2 and m in the cost, the gradient and the step",
     .variants = std::size(conventions),
     .model =
         [](const Trial& t) { return with_factor(t, t.scale(convention_tried(t)) / t.scale()); },
     .detail = [](const Trial& t) { return naming_both(t, convention_tried(t)); }},
    {.id = "averaged-twice",
     .advice = "a mean is divided by m again; divide once",
     .variants = 3,
     .model = [](const Trial& t) { return with_factor(t, t.one_of({1.0, 2.0, 0.5}) / t.m()); }},
    {.id = "divided-by-columns",
     .advice = "the sum is divided by the number of columns; divide by the number of rows",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_factor(
               t, t.m() / (static_cast<double>(t.request().features()) + t.one_of({0, 1})));
         }},
    {.id = "divided-in-loop",
     .advice = "the sum is divided inside the loop over the rows; divide once, after it",
     .model = divided_in_loop},
    {.id = "integer-division",
     .advice = "1/m or 2/m is computed in integers, which gives 0; divide in floating point",
     .variants = 3,
     .model =
         [](const Trial& t) {
           const double numerator = t.one_of({0.5, 1.0, 2.0});
           return with_factor(t, std::floor(numerator / t.m()) * t.m() / t.scale());
         }},
    {.id = "batch-means",
     .advice = "the means of batches are averaged or added up, which is not the mean of all the "
               "rows; add up the batches' sums, and divide by m",
     .variants = 2,
     .sizes = 13,
     .model = with_batch_means},
};

}  // namespace

std::span<const Cause> divisor_causes() { return divisor_faults; }

}  // namespace lsqed::audit
