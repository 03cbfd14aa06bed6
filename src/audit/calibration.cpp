#include "audit/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "audit/judge/digits.hpp"
#include "audit/judge/judge.hpp"
#include "audit/probes/domain.hpp"
#include "audit/probes/tables.hpp"

namespace lsqed::audit {
namespace {

using Samples = std::vector<Observation>;

using SamplesOfEach = std::map<Operation, Samples>;

/// A step that is neither lost in rounding nor wild. On ordinary data that is an eighth.
double easy_rate(const Request& request, const Standard& standard) {
  if (!standard.limits.range) return 0.125;
  const ExactReference reference(request.table());
  return static_cast<float>(0.25L / reference.objective().hessian.trace());
}

Request easy_request(Operation op, const Sample<double>& table, const Standard& standard) {
  Request request{.op = op, .x = table.x, .y = table.y};
  if (about(op).takes_point) request.theta.assign(request.features() + 1, -0.75);
  if (about(op).takes_steps) {
    request.alpha = easy_rate(request, standard);
    request.steps = 1;
  }
  if (about(op).takes_queries()) request.at = {table.x[0], table.x[1], table.x[2]};
  if (op == Operation::window) request.size = request.rows();
  if (op == Operation::merge) request.parts = {request.rows()};
  return request;
}

/// Answers on easy data that floats hold exactly, at the fewest features that the subject takes.
/// No row count is below 3, where conventions coincide.
Samples sample(const Responder& subject, Operation op, Random& random, Standard standard,
               bool unequal_weights = false) {
  // A narrow range far from zero may hold no two floats.
  if (!standard.limits.range) standard.precision = Precision::binary32;
  const Examination examination{subject, standard};
  const std::size_t widest = std::min<std::size_t>(8, standard.limits.max_features);
  Samples samples;
  for (std::size_t features = 1; features <= widest && samples.empty(); ++features) {
    for (const std::size_t extra : {2, 4, 6, 8, 10, 3, 5, 7}) {
      Sample<double> table =
          cut_to_shape(ordinary_table(random, features + extra, features), standard.limits);
      table = moved_into_range(std::move(table), random, standard);
      Request request = easy_request(op, table, standard);
      for (std::size_t i = 0; i < request.rows() && unequal_weights; ++i)
        request.weights.push_back(2 + static_cast<double>(i % 3));
      Observation seen = examination.observe(standard.completed(request));
      // After many steps every convention ends at the minimum, so the rate is shared among them.
      if (seen.request.steps > 1) {
        request.alpha /= static_cast<double>(seen.request.steps);
        seen = examination.observe(standard.completed(request));
      }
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
      const double move = expected[k] - base;
      const double excused = seen.due.tolerated[k];
      const double miss = seen.reply.values[k] - expected[k];
      if (std::abs(move) > 4 * excused)
        result.push_back(1 + (miss - std::clamp(miss, -excused, excused)) / move);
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

/// Whether the cost is the length of the residuals, or half of it: the root of a sum.
bool is_norm(Samples costs) {
  for (Observation& seen : costs) seen.reply.values[0] *= seen.reply.values[0];
  if (followed(costs) == Convention::sum) return true;
  for (Observation& seen : costs) seen.reply.values[0] *= 4;
  return followed(costs) == Convention::sum;
}

/// Where the cost and the slope disagree, the one that follows the more usual convention is taken
/// to be right. Only the cost can vouch for a sum: in a gradient it looks just like a forgotten
/// 1/m.
Convention infer_convention(const SamplesOfEach& samples) {
  const Samples& costs = samples.at(Operation::cost);
  const std::optional<Convention> of_cost = followed(costs);
  std::optional<Convention> of_slope = followed(samples.at(Operation::gradient));
  if (!of_slope) of_slope = followed(samples.at(Operation::descend));
  for (const Convention usual : {Convention::half_mean, Convention::mean})
    if (of_cost == usual || of_slope == usual) return usual;
  if (of_cost) return *of_cost;
  if (of_slope && is_norm(costs)) return *of_slope;
  if (of_slope) return of_slope == Convention::half_sum ? Convention::half_mean : Convention::mean;
  const bool near_mean = std::ranges::any_of(samples, [](const auto& entry) {
    return about(entry.first).takes_point && is_near_mean(entry.second);
  });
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
bool notices(const Examination& examination, const Samples& samples, double nudge) {
  Standard in_double = examination.standard;
  in_double.precision = Precision::binary64;
  std::size_t changed = 0;
  for (const Observation& seen : samples) {
    Request request = seen.request;
    for (double& value : request.x.values()) value *= 1 - nudge;
    for (double& value : request.y) value *= 1 + nudge;
    if (examination.subject(in_double.representable(request)).values != seen.reply.values)
      ++changed;
  }
  return 2 * changed > samples.size();
}

/// A step that goes by the gradient's sign, as Adam's first does, all but ignores the data.
bool follows_data(const Samples& samples) {
  return !samples.front().request.about().takes_steps || followed(samples).has_value();
}

/// How an operation rounds. The size of its error is no evidence: that would let a small fault in
/// double arithmetic pass for single precision. Answers cut to a few digits tell nothing, and
/// those in fixed point look like floats.
std::optional<Precision> rounding_of(const Examination& examination, const Samples& samples) {
  int digits = 0;
  bool floats = true;
  for (const Observation& seen : samples) {
    for (const double value : seen.reply.values) {
      digits = std::max(digits, significant_digits(value));
      floats = floats && is_float(value);
    }
  }
  if (digits < 8 || examination.standard.tolerance.resolution) return std::nullopt;
  if (floats) return Precision::binary32;
  if (examination.standard.limits.integers || notices(examination, samples, 0x1p-31))
    return Precision::binary64;
  if (digits >= 15 && follows_data(samples) && notices(examination, samples, 0x1p-20))
    return Precision::binary32;
  return std::nullopt;
}

}  // namespace

Standard declared_by(const Options& options) {
  Standard standard{options.convention.value_or(Convention::half_mean),
                    options.precision.value_or(Precision::binary64),
                    options.with,
                    options.intercept,
                    options.limits,
                    options.tolerance};
  if (standard.limits.integers && !standard.limits.range) standard.limits.range = sixteen_bits;
  const auto ask = [&](Operation op) { standard.asked.set(static_cast<std::size_t>(op)); };
  std::ranges::for_each(options.ops, ask);
  for (const Operation op : operations)
    if (options.ops.empty() && options.replay.empty() && !about(op).streams) ask(op);
  With& with = standard.with;
  for (const Sample<double>& table : options.data)
    with.weights = with.weights || !table.weights.empty();
  // What is replayed says what the code takes.
  for (const Request& request : options.replay) {
    ask(request.op);
    if (request.about().takes_point) ask(Operation::cost);  // For the convention.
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

Calibration calibrate(const Responder& subject, const Options& options, const Standard& declared) {
  Random random(0);  // What is inferred should not vary with the seed.
  Calibration result{declared, {}};
  Standard& standard = result.standard;
  SamplesOfEach samples;
  bool any_double = false;
  for (const Operation op : operations) {
    samples[op] = standard.asks(op) ? sample(subject, op, random, standard) : Samples{};
    const auto rounding = rounding_of({subject, standard}, samples[op]);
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
