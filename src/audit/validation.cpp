#include "audit/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "audit/findings/diagnosis.hpp"
#include "audit/judge/descent.hpp"

namespace lsqed::audit {
namespace {

constexpr std::size_t fewest_rows = 3;
constexpr const char* no_ridge_in_batches =
    "decay in place of a ridge for batches, since a ridge has no share for one batch";

void require(bool holds, std::string_view what) {
  if (!holds) throw std::invalid_argument(fmt::format("an audit needs {}", what));
}

bool is_not_negative(double value) { return is_finite(value) && value >= 0; }

void validate_settings(const std::optional<double>& ridge, const std::optional<double>& decay,
                       const std::optional<double>& momentum,
                       const std::optional<std::size_t>& batch) {
  require(is_not_negative(ridge.value_or(0)), "a ridge penalty that is not negative");
  require(is_not_negative(decay.value_or(0)), "a decay that is not negative");
  require(is_not_negative(momentum.value_or(0)) && momentum.value_or(0) < 1,
          "a momentum that is at least 0 and below 1");
  require(batch != 0, "at least one row in a batch");
}

void validate_request(const Request& request) {
  require(!request.x.empty() && request.x.size() == request.rows(), "rows, each with an x and a y");
  require(std::max(request.rows(), request.at.size()) * (request.features() + 1) <= most_values,
          fmt::format("a table of at most {} values", most_values));
  require(request.features() >= 1 && request.features() <= most_features,
          fmt::format("from 1 to {} features", most_features));
  constexpr std::string_view finite = "finite numbers within the range of double";
  require(request.at.empty() || request.at.width() == request.features(),
          "the same number of features in every row");
  require(all_finite(request.x.values()) && all_finite(request.at.values()), finite);
  require(all_finite(request.y) && all_finite(request.theta), finite);
  require(!request.about().takes_point || request.theta.size() == request.features() + 1,
          "a weight for each feature, and a b");
  require(
      request.intercept != Intercept::none || request.theta.empty() || request.theta.back() == 0,
      "b = 0 where there is no intercept");
  require(!request.about().takes_queries() || !request.at.empty(), "rows to predict at");
  validate_settings(request.ridge, request.decay, request.momentum, request.batch);
  require(request.weights.empty() || request.weights.size() == request.rows(),
          "a weight for each row");
  require(std::ranges::all_of(request.weights, is_not_negative), "weights that are not negative");
  require(request.op != Operation::window || request.size > 0, "at least one row in a window");
  require(request.op != Operation::merge ||
              std::reduce(request.parts.begin(), request.parts.end()) == request.rows(),
          "parts that add up to the rows");
  require(has_weight(request), "a weight above zero, in each batch if there are batches");
  if (!request.about().takes_steps) return;
  require(!request.batch || request.ridge.value_or(0) == 0, no_ridge_in_batches);
  require(request.alpha > 0 && is_finite(request.alpha), "a positive learning rate");
  require(request.steps <= most_steps, fmt::format("at most {} steps", most_steps));
}

void validate_limits(const Standard& standard) {
  constexpr double largest_whole = 0x1p53;
  const Limits& limits = standard.limits;
  const auto [resolution, digits] = standard.tolerance;
  require(limits.max_rows >= fewest_rows,
          fmt::format("a limit of at least {} rows, on which conventions differ", fewest_rows));
  require(limits.max_rows == dynamic || limits.max_rows <= most_values / 2,
          fmt::format("a limit of at most {} rows", most_values / 2));
  require(limits.max_features == dynamic ||
              (limits.max_features >= 1 && limits.max_features <= most_features),
          fmt::format("a limit of 1 to {} features", most_features));
  require(!resolution || (is_finite(*resolution) && *resolution > 0), "a resolution above zero");
  require(!digits || (*digits >= 1 && *digits <= most_digits),
          fmt::format("from 1 to {} digits", most_digits));
  if (!limits.range) return;
  const auto [low, high] = *limits.range;
  require(is_finite(high - low) && low < high, "a finite range, with its lower end first");
  const double step = standard.data_step();
  require(step == 0 || std::floor(high / step) > std::ceil(low / step),
          "a range that holds at least two whole numbers, or two multiples of the resolution");
  require(!limits.integers || std::max(-low, high) <= largest_whole,
          "a range of integers within 2^53, beyond which a double skips some");
}

/// The code was promised nothing else, and rounding a user's table would make it another.
void require_within(const Standard& standard, const Request& request) {
  const Limits& limits = standard.limits;
  require(request.rows() - request.expired() <= limits.max_rows,
          "a table within the code's limit on rows");
  require(request.features() <= limits.max_features, "a table within the code's limit on features");
  const auto check = [&](std::span<const double> values) {
    for (const double value : values) {
      if (limits.integers && value != std::trunc(value))
        require(false, fmt::format("whole numbers for integer code, not {}", value));
      if (limits.range && (value < limits.range->low || value > limits.range->high))
        require(false, fmt::format("values in the code's range, from {} to {}, not {}",
                                   limits.range->low, limits.range->high, value));
    }
  };
  check(request.x.values());
  check(request.at.values());
  check(request.y);

  Standard in_double = standard;
  in_double.precision = Precision::binary64;
  const Request rounded = in_double.representable(request);
  require(rounded.x == request.x && rounded.y == request.y && rounded.at == request.at,
          "values that are multiples of the resolution");
  require(rounded.weights == request.weights,
          fmt::format("whole weights up to {} for integer code", largest_count));
}

}  // namespace

void validate(const Options& options, const Standard& standard) {
  const With& with = options.with;
  validate_settings(with.ridge.fixed, with.decay.fixed, with.momentum.fixed, with.batch.fixed);
  require(!with.batch.declared || !with.ridge.declared, no_ridge_in_batches);
  require(options.intercept != Intercept::penalised || with.ridge.declared || with.decay.declared,
          "a ridge or a decay, for the intercept to be penalised by");
  validate_limits(standard);
  for (const std::string& what : options.allow) {
    if (what == name(Verdict::fragile)) continue;
    require(options.replay.empty(), "its whole run to allow a cause, since a replay names none");
    require(is_cause_id(what),
            fmt::format(R"("fragile" or the id of a cause to allow, not "{}")", what));
  }
  std::vector<Request> requests = options.replay;
  for (const Sample<double>& table : options.data)
    requests.push_back({.x = table.x, .y = table.y, .weights = table.weights});
  for (const Request& request : requests) {
    validate_request(request);
    require_within(standard, request);
  }
}

}  // namespace lsqed::audit
