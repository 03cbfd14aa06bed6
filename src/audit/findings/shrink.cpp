#include "audit/findings/shrink.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include <lsqed/audit/audit.hpp>

#include "audit/judge/descent.hpp"
#include "audit/judge/digits.hpp"
#include "audit/probes/domain.hpp"

namespace lsqed::audit {
namespace {

/// Small enough to check in one's head, in the order of preference.
const std::vector<Sample<double>>& textbook_tables() {
  static const std::vector<Sample<double>> tables{
      {{{1}, {2}}, {3, 5}},
      {{{1}, {2}, {3}}, {3, 5, 7}},
      {{{1}, {2}, {4}}, {1, 3, 2}},
      {{{-1}, {0}, {2}}, {0.5, -1.5, 0}},
      {{{1, 0}, {0, 1}, {1, 1}, {2, 1}}, {3, 4, 6, 8}},
      {{{100}, {200}}, {3, 5}},
      {{{1000}, {2000}, {3000}}, {5, 9, 13}},
      {{{50000}, {60000}}, {3, 5}},
      {{{1.7e9}, {1.7e9 + 1}, {1.7e9 + 2}}, {1, 3, 5}},
  };
  return tables;
}

/// The plainest requests of an operation on one table.
std::vector<Request> textbook_requests(Operation op, const Sample<double>& table,
                                       const Standard& standard) {
  Request request{.op = op, .x = table.x, .y = table.y};
  for (std::size_t i = 0; i < request.rows() && standard.with.weights; ++i)
    request.weights.push_back(static_cast<double>(i + 1));
  request = standard.completed(std::move(request));
  if (request.ridge) request.ridge = 1;
  if (request.decay) request.decay = 0.5;
  if (request.momentum) request.momentum = 0.5;
  if (request.batch) request.batch = 2;
  const std::size_t n = request.features();
  std::vector<Request> requests;
  if (about(op).takes_queries()) {
    for (const Rows& at : {Rows{Values(n, 10), Values(n, 20)}, table.x})
      requests.emplace_back(request).at = at;
  } else if (!about(op).takes_point) {
    if (op == Operation::window) request.size = std::max(request.rows() - 1, n + 1);
    if (op == Operation::merge) request.parts = {request.rows() - 1, 1};
    requests.push_back(request);
  } else if (!about(op).takes_steps) {
    for (const Values& theta :
         {Values(n + 1, 0), Values(n + 1, 1), ExactReference(request.table()).solution().theta})
      requests.emplace_back(request).theta = theta;
  } else if (table.x[0][0] <= 1) {
    request.alpha = standard.convention == Convention::half_mean ? 0.125 : 0.03125;
    for (const double start : {0.0, 1.0})
      for (request.steps = 1; request.steps <= 3; ++request.steps)
        requests.emplace_back(request).theta.assign(n + 1, start);
  }
  return requests;
}

/// Rounding and dropping rows can take a request out of what right code must accept.
bool is_fair(const Request& request, const Standard& standard) {
  const double beta = request.momentum.value_or(0);
  return request.rows() - request.expired() <= standard.limits.max_rows &&
         request.features() <= standard.limits.max_features && has_weight(request) && beta < 1 &&
         (beta > 0 || !request.nesterov);
}

template <class T>
void erase(std::vector<T>& items, std::size_t first, std::size_t count) {
  const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
  items.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
}

void erase_rows(Request& request, std::size_t first, std::size_t count) {
  if (request.at == request.x) request.at.erase_rows(first, count);
  request.x.erase_rows(first, count);
  erase(request.y, first, count);
  if (!request.weights.empty()) erase(request.weights, first, count);
  std::size_t begin = 0;
  for (std::size_t& part : request.parts) {
    const std::size_t end = begin + part;
    part -= std::clamp(first + count, begin, end) - std::clamp(first, begin, end);
    begin = end;
  }
}

class Shrinker {
 public:
  Shrinker(const Examination& examination, Observation failure,
           std::function<bool(const Observation&)> same_fault)
      : examination_(&examination),
        same_fault_(std::move(same_fault)),
        best_(std::move(failure)),
        asked_(best_.asked()),
        least_severity_(std::min(best_.severity, 1e4) / 4) {}

  Observation run() && {
    for (const Sample<double>& table : textbook_tables())
      for (const Request& simple : textbook_requests(request().op, table, examination_->standard))
        if (attempt(simple)) return std::move(best_);
    for (int round = 0; round < 3; ++round) {
      const Request before = request();
      drop_features();
      lessen(&Request::steps);
      lessen(&Request::size);
      drop_rows();
      join_parts();
      drop_queries();
      simplify_together();
      if (request().rows() * request().features() <= 24) simplify_each();
      if (request() == before) break;
    }
    return std::move(best_);
  }

 private:
  const Request& request() const { return asked_; }

  /// Keeps a candidate that still fails, and visibly: not just outside its bound.
  bool attempt(const Request& change) {
    const Request candidate = examination_->standard.completed(change);
    if (!is_fair(candidate, examination_->standard)) return false;
    constexpr std::size_t most_work = 2'000'000;
    constexpr std::size_t most_attempts = 600;
    if (candidate == request() || work_ > most_work || attempts_ == most_attempts) return false;
    ++attempts_;
    work_ += candidate.rows() * candidate.features() * (candidate.steps + 4);
    Probe probe = probe_of(examination_->standard.representable(candidate));
    if (!suits_iteration(probe, examination_->standard)) return false;
    Observation seen = examination_->observe(std::move(probe));
    if (seen.asked() == request() || seen.history.has_value() != best_.history.has_value())
      return false;
    if (!seen.judged() || seen.verdict != best_.verdict || seen.reply.kind != best_.reply.kind ||
        seen.severity < least_severity_ || seen.undetermined() != best_.undetermined() ||
        !same_fault_(seen))
      return false;
    best_ = std::move(seen);
    asked_ = best_.asked();
    return true;
  }

  bool attempt_change(const std::function<void(Request&)>& change) {
    Request candidate = request();
    change(candidate);
    return attempt(candidate);
  }

  void drop_features() {
    for (std::size_t left = request().features(); left > 0 && request().features() > 1; --left) {
      const std::size_t j = left - 1;
      attempt_change([&](Request& r) {
        r.x.erase_column(j);
        r.at.erase_column(j);
        if (r.about().takes_point) erase(r.theta, j, 1);
      });
    }
  }

  void lessen(std::size_t Request::* count) {
    for (std::size_t cut = request().*count / 2; cut > 0; cut /= 2)
      while (request().*count > cut && attempt_change([&](Request& r) { r.*count -= cut; }))
        continue;
  }

  void join_parts() {
    for (std::size_t left = request().parts.size(); left > 1; --left) {
      const std::size_t k = left - 1;
      attempt_change([&](Request& r) {
        r.parts[k - 1] += r.parts[k];
        erase(r.parts, k, 1);
      });
    }
  }

  /// Removes runs of ever fewer items. A fault that needs a long table gets few tries at each
  /// length.
  void drop_runs(const std::function<std::size_t()>& size, std::size_t keep,
                 const std::function<void(Request&, std::size_t, std::size_t)>& remove) {
    for (std::size_t run = std::bit_floor(size()); run > 0; run /= 2) {
      std::size_t first = 0;
      for (int misses = 0; misses < 8 && first + run <= size() && size() >= keep + run;) {
        if (attempt_change([&](Request& r) { remove(r, first, run); })) continue;
        first += run;
        ++misses;
      }
    }
  }

  void drop_rows() {
    drop_runs([&] { return request().rows(); }, 2, erase_rows);
  }

  void drop_queries() {
    drop_runs(
        [&] { return request().at.size(); }, 1,
        [](Request& r, std::size_t first, std::size_t count) { r.at.erase_rows(first, count); });
  }

  void simplify_together() {
    attempt_change([](Request& r) { r.theta.assign(r.theta.size(), 0); });
    if (request().rows() > 6 && request().features() == 1) {
      attempt_change([](Request& r) {
        for (std::size_t i = 0; i < r.rows(); ++i) r.x[i][0] = static_cast<double>(i % 2);
      });
      attempt_change([](Request& r) { r.y.assign(r.rows(), 1); });
    }
    simplify([](Request& r, const Rounding& round) {
      for (const auto values : {r.x.values(), r.at.values()})
        std::ranges::transform(values, values.begin(), round);
    });
    simplify(
        [](Request& r, const Rounding& round) { std::ranges::transform(r.y, r.y.begin(), round); });
    simplify([](Request& r, const Rounding& round) {
      std::ranges::transform(r.theta, r.theta.begin(), round);
    });
    attempt_change([](Request& r) { r.weights.assign(r.weights.size(), 1); });
    simplify([](Request& r, const Rounding& round) {
      std::ranges::transform(r.weights, r.weights.begin(), round);
    });
    for (const auto setting : {&Request::ridge, &Request::decay, &Request::momentum})
      if (request().*setting)
        simplify([&](Request& r, const Rounding& round) { r.*setting = round(*(r.*setting)); });
    attempt_change([](Request& r) { r.alpha = to_digits(r.alpha, 1); });
  }

  void simplify_each() {
    for (std::size_t i = 0; i < request().rows(); ++i) {
      simplify([&](Request& r, const Rounding& round) { r.y[i] = round(r.y[i]); });
      for (std::size_t j = 0; j < request().features(); ++j)
        simplify([&](Request& r, const Rounding& round) {
          if (r.at == r.x) r.at[i][j] = round(r.at[i][j]);
          r.x[i][j] = round(r.x[i][j]);
        });
    }
    for (std::size_t k = 0; k < request().theta.size(); ++k)
      simplify([&](Request& r, const Rounding& round) { r.theta[k] = round(r.theta[k]); });
  }

  using Rounding = std::function<double(double)>;

  /// Applies the coarsest rounding that keeps the fault.
  void simplify(const std::function<void(Request&, const Rounding&)>& apply) {
    for (const int digits : {1, 2, 3, 5, 8, 11}) {
      for (const bool whole : {true, false}) {
        Request candidate = request();
        apply(candidate,
              [=](double v) { return to_digits(whole ? std::round(v) : v, digits) + 0; });
        if (examination_->standard.representable(candidate) == request() || attempt(candidate))
          return;
      }
    }
  }

  const Examination* examination_;
  std::function<bool(const Observation&)> same_fault_;
  Observation best_;
  Request asked_;
  double least_severity_;
  std::size_t attempts_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

std::size_t effort(const Request& request) {
  // A single row is a degenerate case, which shows a fault less clearly than a few rows do.
  const std::size_t rows = request.rows() == 1 ? 12 : request.rows();
  const auto extreme = [](double v) { return v != 0 && (std::abs(v) < 1e-4 || std::abs(v) > 1e5); };
  const std::size_t awkward = extreme(request.x[0][0]) || extreme(request.y[0]) ? 1000 : 0;
  return (rows * (request.steps + 1) + request.at.size()) * request.features() + awkward;
}

Observation shrink(const Examination& examination, Observation failure,
                   const std::function<bool(const Observation&)>& same_fault) {
  return Shrinker(examination, std::move(failure), same_fault).run();
}

}  // namespace lsqed::audit
