// Times each contender on each workload, under the name "workload|contender" that arrays.py reads.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <future>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <lsqed/model/descent.hpp>
#include <lsqed/runtime/fit.hpp>

#include "peers.hpp"

namespace {

namespace runtime = lsqed::runtime;

enum class Kind { ordinary, wide, lognormal, timestamps, perfect, noiseless, singular, every_form };

void add_other_forms(Data& data, std::mt19937_64& random) {
  constexpr std::int64_t epoch = 1'700'000'000'000'000'000;
  std::lognormal_distribution<double> weight;
  for (std::size_t i = 0; i < data.rows; ++i) {
    data.weights.push_back(weight(random));
    data.nanoseconds.push_back(epoch + std::llround(1e13 * data.z[i]));
    for (std::size_t j = 0; j < data.features; ++j)
      data.by_rows.push_back(data.z[j * data.rows + i]);
  }
}

/// Normal x, and y = Σ x / 2 + 3 + normal noise, unless the kind says otherwise.
Data generate(std::size_t rows, std::size_t features, Kind kind) {
  std::mt19937_64 random(rows + features);
  std::normal_distribution<double> normal;
  std::uniform_int_distribution exponent(-300, 300);
  Data data{rows, features, std::vector(rows * (features + 1), 1.0), std::vector(rows, 3.0)};
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < features; ++j) {
      double& x = data.z[j * rows + i] = normal(random);
      if (kind == Kind::wide) x = std::ldexp(x, exponent(random));
      if (kind == Kind::lognormal) x = std::exp(3 * x);
      if (kind == Kind::timestamps) x = 1.7e9 + 1e3 * x;
      if (kind == Kind::singular && j == features / 2) x = data.z[i];
      data.y[i] += x / 2;
    }
    data.y[i] += std::ldexp(normal(random), kind == Kind::wide ? exponent(random) : 0);
    if (kind == Kind::perfect) data.y[i] = 2 * data.z[i];
    if (kind == Kind::noiseless) data.y[i] = 0.1 * data.z[i] + 0.7 * data.z[rows + i];
  }
  if (kind == Kind::every_form) add_other_forms(data, random);
  return data;
}

auto x(const Data& data) { return runtime::column_major(data.z.data(), data.rows, data.features); }
auto y(const Data& data) { return runtime::column(data.y.data(), data.rows); }

struct Contender {
  std::string name;
  std::function<double(const Data&)> first_weight;
  bool needs_memory = false;  ///< Then an untimed run goes first, to allocate and touch it.
};

Contender coefficients(const std::string& name, unsigned threads) {
  return {
      name, [threads](const Data& data) {
        return runtime::coefficients(x(data), y(data), lsqed::Intercept::fitted, {threads}).w[0];
      }};
}

Contender full_fit(const std::string& name, unsigned threads) {
  return {name, [threads](const Data& data) {
            return runtime::fit(x(data), y(data), lsqed::Intercept::fitted, {threads}).w[0];
          }};
}

double fit_of_moments(const Data& data) {
  return runtime::fit(runtime::moments(x(data), y(data), {1})).w[0];
}

void add(const std::string& workload, std::size_t rows, std::size_t features, Kind kind,
         const std::vector<Contender>& contenders) {
  const std::shared_future lazy = std::async(std::launch::deferred, generate, rows, features, kind);
  for (const auto& [name, first_weight, needs_memory] : contenders) {
    const auto run = [lazy, solve = first_weight, warm_up = needs_memory](benchmark::State& state) {
      const Data& data = lazy.get();
      double w = warm_up ? solve(data) : 0;
      for ([[maybe_unused]] const auto iteration : state) w = solve(data);
      state.counters["w"] = w;
    };
    benchmark::RegisterBenchmark(std::string(workload).append("|").append(name).c_str(), run)
        ->MeasureProcessCPUTime()
        ->UseRealTime();
  }
}

void add_fits() {
  const std::vector<Contender> ours{
      coefficients("coefficients", 1), full_fit("fit", 1), {"moments", fit_of_moments}};
  auto general = ours;
  general.insert(general.end(), {{"Eigen QR", peers::eigen_qr, true},
                                 {"LAPACK dgels", peers::lapack_dgels, true},
                                 {"Eigen normal equations", peers::eigen_normal_equations},
                                 {"OpenBLAS normal equations", peers::openblas_normal_equations}});
  auto line = ours;
  line.emplace_back("Boost.Math", peers::boost_math);
  auto all = general;
  all.insert(all.end(), {line.back(), {"gsl_fit_linear", peers::gsl_fit_linear}});

  add("line: 100 rows", 100, 1, Kind::ordinary, line);
  add("line: 1e4 rows", 10'000, 1, Kind::ordinary, all);
  all.insert(all.end(),
             {coefficients("coefficients, two threads", 2), full_fit("fit, two threads", 2)});
  add("line: 1e7 rows", 10'000'000, 1, Kind::ordinary, all);
  add("line: 1e6 rows over 2^±300", 1'000'000, 1, Kind::wide, line);
  add("line: 1e6 timestamps", 1'000'000, 1, Kind::timestamps, line);

  const auto add_shape = [&](std::size_t rows, std::size_t features, Kind kind = Kind::ordinary,
                             const std::string& data = "normal") {
    add("shape: " + std::to_string(rows) + " " + std::to_string(features) + " " + data, rows,
        features, kind, general);
  };
  add_shape(50, 3);
  add_shape(200, 1);
  add_shape(200, 1, Kind::timestamps, "timestamps");
  add_shape(500, 10);
  for (const std::size_t features : {3U, 12U, 40U, 150U}) add_shape(2'000, features);
  add_shape(2'000, 40, Kind::perfect, "a perfect fit");
  add_shape(2'000, 40, Kind::noiseless, "no noise but rounding");
  add_shape(20'000, 1, Kind::lognormal, "lognormal");
  add_shape(20'000, 12, Kind::lognormal, "lognormal");
  add_shape(20'000, 150);
  add_shape(50'000, 50, Kind::lognormal, "lognormal");
  add_shape(100'000, 64);
  add_shape(200'000, 12, Kind::timestamps, "timestamps");
  add_shape(1'000'000, 8);
}

/// Each call on each form of input, to set against plain columns of doubles.
void add_forms() {
  using Input = std::pair<runtime::Columns, runtime::Response>;
  const auto add_form = [](const std::string& name, Input (*input)(const Data&)) {
    const auto first_weight = [input](const Data& data) {
      const auto [columns, response] = input(data);
      return runtime::coefficients(columns, response, lsqed::ordinary, {1}).w[0];
    };
    const auto of_fit = [input](const Data& data) {
      const auto [columns, response] = input(data);
      return runtime::fit(columns, response, lsqed::ordinary, {1}).w[0];
    };
    for (const std::size_t features : {1U, 12U, 40U}) {
      add("form: " + std::to_string(features) + " " + name, 20'000, features, Kind::every_form,
          {{"coefficients", first_weight}, {"fit", of_fit}});
    }
  };
  add_form("columns of doubles", [](const Data& data) { return Input(x(data), y(data)); });
  add_form("stored by rows", [](const Data& data) {
    return Input(runtime::row_major(data.by_rows.data(), data.rows, data.features), y(data));
  });
  add_form("with weights", [](const Data& data) {
    return Input(x(data), runtime::weighted(y(data), data.weights));
  });
  add_form("a column of int64 nanoseconds", [](const Data& data) {
    const auto others = runtime::column_major(&data.z[data.rows], data.rows, data.features - 1);
    return Input(runtime::side_by_side(data.nanoseconds, others), y(data));
  });
}

/// A window of 1,000 rows that slides 100 rows on, one at a time, and then back.
void add_windows() {
  static constexpr std::size_t window = 1000, moves = 100;
  const auto run = [](benchmark::State& state, std::size_t features, bool fits) {
    const Data data = generate(window + moves, features, Kind::every_form);
    const auto row = [&](std::size_t i) {
      return std::span(&data.by_rows[i * features], features);
    };
    runtime::Accumulator sums(features);
    for (std::size_t i = 0; i < window; ++i) sums.add(row(i), data.y[i]);
    std::size_t step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      std::size_t leaving = step % moves, coming = leaving + window;
      if (step++ / moves % 2 != 0) std::swap(leaving, coming);
      sums.add(row(coming), data.y[coming]);
      sums.remove(row(leaving), data.y[leaving]);
      if (fits) benchmark::DoNotOptimize(fit(sums.moments()));  // Unqualified, as users write it.
    }
    state.counters["w"] = 0;
  };
  for (const std::size_t features : {1U, 8U, 64U}) {
    const std::string workload = "window: " + std::to_string(features);
    benchmark::RegisterBenchmark((workload + "|slide").c_str(), run, features, false);
    benchmark::RegisterBenchmark((workload + "|slide and fit").c_str(), run, features, true);
  }
}

void add_descent() {
  static constexpr double alpha =
      0.001;  // Too small to arrive early, so that both take every step.
  constexpr std::size_t steps = 1000;
  const auto ours = [](const Data& data) {
    const auto moments = runtime::moments(x(data), y(data), {1});
    return lsqed::descend(moments, 0.0, 0.0, alpha, {.steps = steps}).w[0];
  };
  const auto eigen = [](const Data& data) { return peers::eigen_descent(data, alpha, steps); };
  add("descent", 1'000'000, 1, Kind::ordinary, {{"descend", ours}, {"Eigen", eigen}});
}

/// With the default threads, as a caller would have them.
void add_hard_cases() {
  const Contender minimum{"minimum", [](const Data& data) {
                            const auto moments = runtime::moments(x(data), y(data));
                            return lsqed::as<double>(runtime::minimum(moments).theta[0]);
                          }};
  for (const std::size_t features : {8U, 64U, 200U}) {
    const auto add_case = [&](const char* name, std::size_t rows, Kind kind) {
      add("hard: " + std::to_string(features) + " " + name, rows, features, kind,
          {full_fit("fit", 0)});
    };
    add("hard: " + std::to_string(features) + " ordinary", 10'000, features, Kind::ordinary,
        {full_fit("fit", 0), minimum});
    add_case("timestamps", 10'000, Kind::timestamps);
    add_case("a perfect fit", 10'000, Kind::perfect);
    add_case("a repeated column", 10'000, Kind::singular);
    add_case("half as many rows as features", features / 2, Kind::ordinary);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("openblas", peers::openblas_version());
  add_fits();
  add_forms();
  add_windows();
  add_descent();
  add_hard_cases();
  benchmark::RunSpecifiedBenchmarks();
}
