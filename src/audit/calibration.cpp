#include "audit/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "audit/digits.hpp"
#include "audit/judge.hpp"
#include "audit/tables.hpp"

namespace lsqed::audit {
namespace {

using Samples = std::vector<Observation>;

/// Answers on easy data that floats hold exactly, at the fewest features that the subject takes.
/// No row count is below 3, where conventions coincide.
Samples sample(const Responder& subject, Operation op, Random& random) {
  const Examination examination{subject, {.precision = Precision::binary32}};
  Samples samples;
  for (std::size_t features = 1; features <= 8 && samples.empty(); ++features) {
    for (const std::size_t extra : {2, 4, 6, 8, 10, 3, 5, 7}) {
      Table table = ordinary_table(random, features + extra, features);
      Request request{.op = op, .x = std::move(table.x), .y = std::move(table.y)};
      if (takes_point(op)) request.theta.assign(features + 1, -0.75);
      if (op == Operation::descend) request.alpha = 0.125, request.steps = 1;
      if (op == Operation::predict) request.at = {request.x[0], request.x[1]};
      Observation seen = examination.observe(std::move(request));
      if (seen.finite()) samples.push_back(std::move(seen));
    }
  }
  return samples;
}

/// Each number of each answer as a multiple of the half-mean one, under each convention in turn.
Values ratios(const Samples& samples, Convention convention) {
  Values result;
  for (const Observation& seen : samples) {
    for (std::size_t k = 0; k < seen.reply.values.size(); ++k) {
      const double base = seen.request.op == Operation::descend ? seen.request.theta[k] : 0;
      const double due =
          (seen.reference.expected[k] - base) * Standard{convention}.scale(seen.request.rows());
      if (due != 0) result.push_back((seen.reply.values[k] - base) / due);
    }
  }
  return result;
}

/// The convention that most numbers follow closely, if a fair share of them follow any.
std::optional<Convention> followed(const Samples& samples) {
  std::optional<Convention> best;
  auto most = static_cast<std::ptrdiff_t>(samples.size() / 3);
  for (const Convention convention : conventions) {
    const auto votes = std::ranges::count_if(ratios(samples, convention),
                                             [](double r) { return std::abs(r - 1) < 1e-3; });
    if (votes > most) best = convention, most = votes;
  }
  return best;
}

/// For code that follows none, whether it is nearer the mean than the half-mean.
bool is_near_mean(const Samples& samples) {
  const Values all = ratios(samples, Convention::mean);
  const auto near = std::ranges::count_if(all, [](double r) { return 0.75 < r && r < 1.55; });
  return 4 * static_cast<std::size_t>(near) > 3 * all.size();
}

/// Only the cost can vouch for a sum: in a gradient it looks just like a forgotten 1/m.
Convention infer_convention(const std::array<Samples, operations.size()>& samples) {
  if (const auto by_cost = followed(samples[0])) return *by_cost;
  for (std::size_t op = 1; op <= 2; ++op) {
    const auto convention = followed(samples[op]);
    if (!convention) continue;
    const bool halved = convention == Convention::half_mean || convention == Convention::half_sum;
    return halved ? Convention::half_mean : Convention::mean;
  }
  return std::any_of(samples.begin(), samples.begin() + 3, is_near_mean) ? Convention::mean
                                                                         : Convention::half_mean;
}

/// Whether most answers change when the data does, by a relative amount of `nudge`.
bool notices(const Responder& subject, const Samples& samples, double nudge) {
  std::size_t changed = 0;
  for (const Observation& seen : samples) {
    Request request = seen.request;
    for (Values& row : request.x)
      for (double& value : row) value *= 1 - nudge;
    for (double& value : request.y) value *= 1 + nudge;
    if (ask(subject, request).values != seen.reply.values) ++changed;
  }
  return 2 * changed > samples.size();
}

/// How an operation rounds. The size of its error is no evidence: that would let a small fault in
/// double arithmetic pass for single precision. Answers cut to a few digits tell nothing.
std::optional<Precision> rounding_of(const Responder& subject, const Samples& samples) {
  int digits = 0;
  bool floats = true;
  for (const Observation& seen : samples) {
    for (const double value : seen.reply.values) {
      digits = std::max(digits, significant_digits(value));
      floats = floats && is_float(value);
    }
  }
  if (digits < 8) return std::nullopt;
  if (floats) return Precision::binary32;
  if (notices(subject, samples, 0x1p-31)) return Precision::binary64;
  if (digits >= 15 && notices(subject, samples, 0x1p-20)) return Precision::binary32;
  return std::nullopt;
}

}  // namespace

Calibration calibrate(const Responder& subject, const Options& options) {
  Random random(0);  // What is inferred should not vary with the seed.
  Calibration result;
  std::array<Samples, operations.size()> samples;
  bool any_double = false;
  for (const Operation op : operations) {
    Samples& own = samples[static_cast<std::size_t>(op)];
    own = sample(subject, op, random);
    const auto rounding = rounding_of(subject, own);
    if (rounding == Precision::binary32) result.like_float.insert(op);
    any_double = any_double || rounding == Precision::binary64;
  }
  const bool single = !any_double && !result.like_float.empty();
  result.standard = {
      options.convention.value_or(infer_convention(samples)),
      options.precision.value_or(single ? Precision::binary32 : Precision::binary64)};
  return result;
}

}  // namespace lsqed::audit
