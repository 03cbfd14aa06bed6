#include "audit/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "audit/digits.hpp"
#include "audit/judge.hpp"
#include "audit/tables.hpp"

namespace lsqed::audit {
namespace {

using Samples = std::vector<Observation>;

using SamplesOfEach = std::map<Operation, Samples>;

/// Answers on easy data that floats hold exactly, at the fewest features that the subject takes.
/// No row count is below 3, where conventions coincide.
Samples sample(const Responder& subject, Operation op, Random& random, Standard standard,
               bool unequal_weights = false) {
  standard.precision = Precision::binary32;
  const Examination examination{subject, standard};
  Samples samples;
  for (std::size_t features = 1; features <= 8 && samples.empty(); ++features) {
    for (const std::size_t extra : {2, 4, 6, 8, 10, 3, 5, 7}) {
      const std::size_t rows = std::min(features + extra, standard.max_rows);
      Table table = ordinary_table(random, rows, features);
      Request request{.op = op, .x = std::move(table.x), .y = std::move(table.y)};
      if (about(op).takes_point) request.theta.assign(features + 1, -0.75);
      if (about(op).takes_steps) {
        request.alpha = 0.125;
        request.steps = 1;
      }
      if (about(op).takes_queries()) request.at = {request.x.front(), request.x.back()};
      for (std::size_t i = 0; i < rows && unequal_weights; ++i)
        request.weights.push_back(2 + static_cast<double>(i % 3));
      Observation seen = examination.observe(standard.completed(std::move(request)));
      if (seen.finite()) samples.push_back(std::move(seen));
    }
  }
  return samples;
}

/// Each number of each answer as a multiple of what is due under a convention.
Values ratios(const Samples& samples, Convention convention) {
  Values result;
  for (const Observation& seen : samples) {
    const Values expected = expectation(*seen.reference, seen.request, {convention}).expected;
    for (std::size_t k = 0; k < expected.size(); ++k) {
      const double base = seen.request.about().takes_steps ? seen.request.theta[k] : 0;
      if (expected[k] != base)
        result.push_back((seen.reply.values[k] - base) / (expected[k] - base));
    }
  }
  return result;
}

/// The first convention that most numbers follow closely, if a fair share of them follow any.
std::optional<Convention> followed(const Samples& samples) {
  std::optional<Convention> best;
  auto most = static_cast<std::ptrdiff_t>(samples.size() / 3);
  for (const Convention convention : conventions) {
    const auto votes = std::ranges::count_if(ratios(samples, convention),
                                             [](double r) { return std::abs(r - 1) < 1e-3; });
    if (votes <= most) continue;
    best = convention;
    most = votes;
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
Convention infer_convention(const SamplesOfEach& samples) {
  bool near_mean = false;
  for (const auto& [op, own] : samples) {
    if (!about(op).takes_point) continue;
    near_mean = near_mean || is_near_mean(own);
    const auto convention = followed(own);
    if (!convention) continue;
    if (op == Operation::cost) return *convention;
    const bool halved = convention == Convention::half_mean || convention == Convention::half_sum;
    return halved ? Convention::half_mean : Convention::mean;
  }
  return near_mean ? Convention::mean : Convention::half_mean;
}

/// A mean over rows of weight 1 may be over Σu or over m. Other weights tell which.
Convention with_divisor(const Responder& subject, const Standard& standard, Random& random) {
  const Convention mean = standard.convention;
  if (mean != Convention::half_mean && mean != Convention::mean) return mean;
  const Convention by_rows =
      mean == Convention::mean ? Convention::mean_by_rows : Convention::half_mean_by_rows;
  for (const Operation op : operations) {
    if (!about(op).takes_point) continue;
    const auto convention = followed(sample(subject, op, random, standard, true));
    if (convention == mean || convention == by_rows) return *convention;
  }
  return mean;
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

Standard declared(const Options& options) {
  Standard standard{options.convention.value_or(Convention::half_mean),
                    options.precision.value_or(Precision::binary64), options.with,
                    options.intercept, options.max_rows};
  With& with = standard.with;
  for (const Table& table : options.data) with.weights = with.weights || !table.weights.empty();
  // What is replayed says what the code takes.
  for (const Request& request : options.replay) {
    standard.intercept = request.intercept;
    with.weights = !request.weights.empty();
    if (request.ridge) with.ridge = *request.ridge;
    if (request.decay) with.decay = *request.decay;
    if (request.momentum) with.momentum = *request.momentum;
    if (request.batch) with.batch = *request.batch;
    with.nesterov = with.nesterov || request.nesterov;
  }
  with.momentum.declared = with.momentum.declared || with.nesterov;
  return standard;
}

Calibration calibrate(const Responder& subject, const Options& options) {
  Random random(0);  // What is inferred should not vary with the seed.
  Calibration result{declared(options), {}};
  Standard& standard = result.standard;
  SamplesOfEach samples;
  bool any_double = false;
  for (const Operation op : operations) {
    samples[op] = sample(subject, op, random, standard);
    const auto rounding = rounding_of(subject, samples[op]);
    if (rounding == Precision::binary32) result.like_float.insert(op);
    any_double = any_double || rounding == Precision::binary64;
  }
  if (!options.precision && !any_double && !result.like_float.empty())
    standard.precision = Precision::binary32;
  if (options.convention) return result;
  standard.convention = infer_convention(samples);
  if (standard.with.weights) standard.convention = with_divisor(subject, standard, random);
  return result;
}

}  // namespace lsqed::audit
