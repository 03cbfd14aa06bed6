#include "audit/causes/models.hpp"

#include <algorithm>
#include <span>

#include <lsqed/model/cost.hpp>

namespace lsqed::audit {
namespace {

std::span<const double> weights(const Values& theta) { return {theta.data(), theta.size() - 1}; }

Values scaled(Values values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

}  // namespace

Values with_request(const Trial& trial, const std::function<void(Request&)>& edit, double factor) {
  Request request = trial.request();
  edit(request);
  if (request.y.empty() || !is_finite(factor)) return {};
  request.alpha *= factor;
  const bool same_data = request.x == trial.request().x && request.y == trial.request().y;
  const auto problem = same_data ? trial.seen->problem : probe_of(request).problem;
  if (!takes_point(request.op) && !problem->solution().unique) return {};
  const Values answer = reference(*problem, request, trial.standard).expected;
  const bool scales = request.op == Operation::cost || request.op == Operation::gradient;
  return scales ? scaled(answer, factor) : answer;
}

Values with_factor(const Trial& trial, double factor) {
  if (!takes_point(trial.op())) return {};
  return with_request(trial, [](Request&) {}, factor);
}

Values with_rows(const Trial& trial, std::size_t first, std::size_t last, bool divide_by_all) {
  if (first >= last) return {};
  const std::size_t m = trial.request().rows();
  const std::size_t kept = last - first;
  const double share = static_cast<double>(kept) / static_cast<double>(m) *
                       trial.standard.scale(m) / trial.standard.scale(kept);
  const auto keep = [&](auto& items) {
    items.resize(last);
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first));
  };
  return with_request(
      trial,
      [&](Request& request) {
        keep(request.x);
        keep(request.y);
      },
      divide_by_all ? share : 1);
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
    return scaled(gradient(trial.request().theta), trial.standard.scale(trial.request().rows()));
  return with_step(trial,
                   [&](Values& theta, double rate) { move_against(theta, gradient(theta), rate); });
}

Values with_step(const Trial& trial, const StepPart& step) {
  if (trial.op() != Operation::descend) return {};
  const Request& request = trial.request();
  Values theta = request.theta;
  for (std::size_t k = 0; k < request.steps; ++k)
    step(theta, request.alpha * trial.standard.scale(request.rows()));
  return theta;
}

Values with_fit(const Trial& trial, const FitPart& fit) {
  if (takes_point(trial.op()) || !trial.seen->problem->solution().unique) return {};
  Values theta = fit();
  if (theta.empty() || trial.op() == Operation::fit) return theta;
  Values predictions;
  for (const Values& row : trial.request().at)
    predictions.push_back(prediction(row, weights(theta), theta.back()));
  return predictions;
}

Values true_gradient(const Trial& trial, const Values& theta) {
  return narrowed(trial.seen->problem->objective().gradient(widened(theta)));
}

double residual_at(const Request& request, const Values& theta, std::size_t row) {
  return prediction(request.x[row], weights(theta), theta.back()) - request.y[row];
}

void move_against(Values& theta, const Values& gradient, double rate) {
  theta = narrowed(descent_step(widened(theta), widened(gradient), Wide{rate}));
}

Values through_means(const Trial& trial, Values w) {
  Wide b = trial.seen->problem->mean_y();
  for (std::size_t j = 0; j < w.size(); ++j) b -= w[j] * trial.seen->problem->mean(j);
  w.push_back(static_cast<double>(b));
  return w;
}

void change_data(Request& request, const std::function<double(double)>& change) {
  for (Rows* rows : {&request.x, &request.at})
    for (Values& row : *rows) std::ranges::transform(row, row.begin(), change);
  std::ranges::transform(request.y, request.y.begin(), change);
}

}  // namespace lsqed::audit
