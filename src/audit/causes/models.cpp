#include "audit/causes/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include <lsqed/model/cost.hpp>

namespace lsqed::audit {
namespace {

std::span<const double> slopes(const Values& theta) { return {theta.data(), theta.size() - 1}; }

Values scaled(Values values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

}  // namespace

Values with_request(const Trial& trial, const std::function<void(Request&)>& edit, double factor) {
  Request request = trial.request();
  edit(request);
  if (request.y.empty() || !has_weight(request) || !is_finite(factor)) return {};
  request.alpha *= factor;
  const bool same_table = request.has_table_of(trial.request());
  const Probe probe =
      same_table ? Probe{std::move(request), trial.seen->reference} : probe_of(std::move(request));
  if (probe.undetermined()) return {};
  const Values answer = expectation(*probe.reference, probe.request, trial.standard).expected;
  return trial.about().scales() ? scaled(answer, factor) : answer;
}

Values with_factor(const Trial& trial, double factor) {
  if (!trial.about().takes_point) return {};
  return with_request(trial, [](Request&) {}, factor);
}

Values with_rows(const Trial& trial, std::size_t first, std::size_t last, Divisor divisor) {
  if (first >= last || trial.about().streams) return {};
  const Values& weights = trial.request().weights;
  const auto count = static_cast<double>(last - first);
  double total = weights.empty() ? count : 0;
  for (std::size_t i = first; i < last && !weights.empty(); ++i) total += weights[i];
  const double share = total / trial.total_weight() * trial.scale() /
                       scale_of(trial.standard.convention, count, total);
  const auto keep = [&](auto& items) {
    items.resize(last);
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first));
  };
  return with_request(
      trial,
      [&](Request& request) {
        request.x.erase_rows(last, request.x.size() - last);
        request.x.erase_rows(0, first);
        keep(request.y);
        if (!weights.empty()) keep(request.weights);
      },
      divisor == Divisor::all_rows ? share : 1);
}

Values with_loss(const Trial& trial, const std::function<double(double)>& term) {
  if (trial.op() != Operation::cost) return {};
  double sum = 0;
  for (std::size_t i = 0; i < trial.request().rows(); ++i)
    sum += term(residual_at(trial.request(), trial.request().theta, i));
  return {sum / trial.m()};
}

Values with_gradient(const Trial& trial, const GradientPart& gradient) {
  if (trial.op() == Operation::gradient)
    return scaled(gradient(trial.request().theta), trial.scale());
  if (trial.request().rule().batches(trial.request().rows()) > 1) return {};
  return with_update(
      trial, [&](const ReferenceDescent& right, const State& state, const Batch& batch) {
        return right.step(state, batch.scale * widened(gradient(narrowed(state.theta))));
      });
}

Values with_mean(const Trial& trial, const MeanPart& mean) {
  const Request& request = trial.request();
  if (trial.op() == Operation::cost) {
    const auto loss = [&](std::size_t i) { return square(residual_at(request, request.theta, i)); };
    return {trial.scale() * mean(loss, 2 * trial.m())};
  }
  return with_gradient(trial, [&](const Values& theta) {
    Values gradient(theta.size());
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      const auto slope = [&](std::size_t i) {
        return residual_at(request, theta, i) * (j < request.features() ? request.x[i][j] : 1);
      };
      gradient[j] = mean(slope, trial.m());
    }
    return gradient;
  });
}

Values with_update(const Trial& trial, const UpdatePart& update) {
  if (!trial.about().takes_steps) return {};
  const ReferenceDescent right(*trial.seen->reference, trial.request(), trial.standard);
  return narrowed(right.end(
      [&](const State& state, const Batch& batch) { return update(right, state, batch); }));
}

Values with_step(const Trial& trial, const StepPart& step) {
  const Request& request = trial.request();
  if (!trial.about().takes_steps || request.rule() != UpdateRule<>{}) return {};
  Values theta = request.theta;
  for (std::size_t k = 0; k < request.steps; ++k) step(theta, request.alpha * trial.scale());
  return theta;
}

Values with_fit(const Trial& trial, const FitPart& fit) {
  if (trial.about().takes_point || trial.seen->undetermined()) return {};
  Values theta = fit();
  if (theta.empty() || trial.about().fits()) return theta;
  Values predictions;
  for (const Values& row : trial.request().at.unpacked())
    predictions.push_back(prediction(row, slopes(theta), theta.back()));
  return predictions;
}

Values true_gradient(const Trial& trial, const Values& theta) {
  return narrowed(trial.seen->reference->objective().gradient(widened(theta)));
}

double residual_at(const Request& request, const Values& theta, std::size_t row) {
  return prediction(request.x[row], slopes(theta), theta.back()) - request.y[row];
}

void move_against(Values& theta, const Values& gradient, double rate) {
  theta = narrowed(descent_step(widened(theta), widened(gradient), Wide{rate}));
}

std::string naming_both(const Trial& trial, Convention used) {
  return fmt::format("this follows {}, and the audit {}", name(used),
                     name(trial.standard.convention));
}

Values through_means(const ExactReference& reference, Values w) {
  Wide b = reference.mean_y();
  for (std::size_t j = 0; j < w.size(); ++j) b -= w[j] * reference.mean(j);
  w.push_back(static_cast<double>(b));
  return w;
}

void change_data(Request& request, const std::function<double(double)>& change) {
  for (const auto values : {request.x.values(), request.at.values(), std::span(request.y)})
    std::ranges::transform(values, values.begin(), change);
}

}  // namespace lsqed::audit
