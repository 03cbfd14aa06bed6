#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/certificate.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/symbolic/polynomial.hpp>

// A theorem is written once, against a setting. The setting decides what "any θ" means: a fresh
// variable, which makes the check a proof, or a random rational, which makes it a property test.

namespace lsqed {

/// The library's model of one problem in the scalar T, and a source of arbitrary values.
template <Field T, std::size_t F, std::invocable Source>
class Setting {
 public:
  using Scalar = T;
  using Point = Theta<T, F>;
  using Matrix = Symmetric<T, widen(F, 1)>;
  using SumsOfProducts = Symmetric<T, widen(F, 2)>;
  using Cost = CostFold<T, widen(F, 1)>;
  using Gradient = GradientFold<T, widen(F, 1)>;
  using Rule = UpdateRule<T>;

  /// One row of data, with its weight.
  struct Row {
    Point z;
    T y;
    T u;
  };

  constexpr std::size_t size() const { return objective_.size(); }
  constexpr std::size_t features() const { return features_; }
  constexpr Intercept intercept() const { return intercept_; }
  constexpr bool has_intercept() const { return intercept_ != Intercept::none; }
  constexpr const Penalty<T>& penalty() const { return penalty_; }

  /// λ where the penalty reaches parameter k, and 0 elsewhere.
  constexpr T penalty_on(std::size_t k) const {
    if (k < penalty_.count) return penalty_.lambda;
    return T{};
  }

  constexpr T any() { return T(source_()); }

  constexpr T any_nonzero() {
    T value = any();
    if (value == T{}) return T(1);
    return value;
  }

  constexpr Point any_point() {
    Point point(size());
    for (T& entry : point) entry = any();
    return point;
  }

  constexpr Row any_row() { return {any_point(), any(), any()}; }

  /// t along axis k.
  constexpr Point on_axis(std::size_t k, const T& t) const {
    Point point(size());
    point[k] = t;
    return point;
  }

  constexpr T cost(const Point& theta) const { return objective_.cost(theta); }
  constexpr Point gradient(const Point& theta) const { return objective_.gradient(theta); }
  constexpr Point step(const Point& theta, const T& alpha) const {
    return objective_.step(theta, alpha);
  }
  constexpr Slice<T> slice(std::size_t k) const { return objective_.slice(k); }
  constexpr Slice<T> slice(std::size_t k, const Point& through) const {
    return objective_.slice(k, through);
  }
  constexpr DescentState<T, widen(F, 1)> update(const UpdateRule<T>& rule,
                                                const DescentState<T, widen(F, 1)>& state,
                                                const T& alpha) const {
    return rule.step(state, gradient(state.theta), alpha, penalised_count(features_, intercept_));
  }
  constexpr const Matrix& hessian() const { return objective_.hessian; }

 protected:
  constexpr Setting(std::size_t features, Intercept intercept, Source source)
      : features_(features), intercept_(intercept), source_(std::move(source)) {}

  Objective<T, widen(F, 1)> objective_;
  Penalty<T> penalty_;

 private:
  std::size_t features_;
  Intercept intercept_;
  Source source_;
};

/// Every dataset of F features at once: U, λ and each sum of products are variables.
template <std::size_t F>
class AllData : public Setting<Polynomial, F, FreshVariables> {
 public:
  using typename AllData::Setting::Row;
  using typename AllData::Setting::SumsOfProducts;

  /// A polynomial can be divided by one term only. So a sum that has λ added to it is written as a
  /// variable less λ, which loses nothing: every number has that form.
  constexpr explicit AllData(Intercept intercept)
      : AllData::Setting(F, intercept, {}), sums_(any_sums()) {
    Polynomial lambda = this->any();
    if (intercept == Intercept::penalised) lambda -= total_weight();
    this->penalty_ = {lambda, penalised_count(F, intercept)};
    for (std::size_t k = 0; k < F; ++k) sums_(k, k) -= lambda;
    sums_(F, F) = total_weight();
    this->objective_ = objective_of(sums_);
  }

  constexpr Polynomial total_weight() const { return FreshVariables::total_weight; }
  constexpr const Polynomial& sum(std::size_t i, std::size_t j) const { return sums_(i, j); }

  /// The state of the sums after any rows at all.
  constexpr SumsOfProducts any_sums() {
    SumsOfProducts sums(F + 2);
    for (Polynomial& entry : sums.entries) entry = this->any();
    return sums;
  }

  constexpr Objective<Polynomial, F + 1> objective_of(const SumsOfProducts& sums) const {
    return objective_of_sums<F + 1>(this->penalty_.added_to(sums), total_weight(),
                                    parameter_count(F, this->intercept()));
  }

  /// A row as the columns (x, 1, y) of the sums.
  constexpr Vector<Polynomial, F + 2> columns_of(const Row& row) const {
    Vector<Polynomial, F + 2> columns;
    for (const Polynomial& entry : row.z) columns.push_back(entry);
    if (!this->has_intercept()) columns.push_back(1);
    columns.push_back(row.y);
    return columns;
  }

  constexpr SumsOfProducts with_row(SumsOfProducts sums, const Row& row) const {
    sums.add_products(columns_of(row), row.u);
    return sums;
  }

 private:
  SumsOfProducts sums_;
};

/// What the library works out about a model on a dataset, and the theorems then check.
template <std::size_t F, ExactInteger Z>
struct Facts {
  Moments<F, Z> moments;
  Model model;
  Quadratic<F, Z> quadratic;
  Objective<BasicRational<Z>, widen(F, 1)> objective;
  Minimum<F, Z> minimum;
  Certificate<Z, widen(F, 1)> certificate;  ///< Of the Hessian.

  constexpr explicit Facts(const Moments<F, Z>& data, const Model& fitted = ordinary)
      : moments(data),
        model(fitted),
        quadratic(data, fitted),
        objective(lsqed::objective(quadratic)),
        minimum(lsqed::minimum(NormalEquations(quadratic))),
        certificate(certify(objective.hessian)) {}
};

/// One dataset: a Dataset, or Moments where the rows are not known. It refers to its arguments.
template <Field T, class Data, std::size_t F, ExactInteger Z, std::invocable Source>
class OnDataset : public Setting<T, F, Source> {
 public:
  using Exact = BasicRational<Z>;
  using IntegerType = Z;

  constexpr OnDataset(const Data& data, const Facts<F, Z>& facts, Source source)
      : OnDataset::Setting(facts.moments.features(), facts.model.intercept(), std::move(source)),
        data_(&data),
        facts_(&facts) {
    this->objective_ = as<T>(facts.objective);
    this->penalty_ = penalty_of<T>(facts.model, this->features());
  }

  constexpr const Data& data() const { return *data_; }
  constexpr const Facts<F, Z>& facts() const { return *facts_; }
  constexpr T total_weight() const { return sum(this->features(), this->features()); }
  constexpr T sum(std::size_t i, std::size_t j) const { return as<T>(facts_->moments.sum(i, j)); }
  constexpr Theta<T, F> minimiser() const { return as<T>(facts_->minimum.theta); }

 private:
  const Data* data_;
  const Facts<F, Z>* facts_;
};

/// `on_dataset<Polynomial>(data, facts, FreshVariables{})` proves; with a rational type and a
/// source of random rationals, it tests.
template <Field T, class Data, std::size_t F, ExactInteger Z, std::invocable Source>
constexpr OnDataset<T, Data, F, Z, Source> on_dataset(const Data& data, const Facts<F, Z>& facts,
                                                      Source source) {
  return {data, facts, std::move(source)};
}

template <class S>
concept AnySetting = requires(S& s) { s.cost(s.any_point()); };

template <class S>
concept DatasetSetting = AnySetting<S> && requires(S& s) { s.facts(); };

template <class S>
concept AllDataSetting = AnySetting<S> && requires(S& s) { s.any_sums(); };

template <class S>
concept RowsSetting = DatasetSetting<S> && requires(S& s) { s.data().y; };

// Bases for a theorem that has no meaning in some settings.

/// It speaks of what elimination finds, and elimination branches on the data.
struct AboutOneDataset {
  template <class S>
  static constexpr bool meaningful_in = DatasetSetting<S>;
};

/// It speaks of single rows, which a dataset's sums do not have.
struct AboutRows {
  template <class S>
  static constexpr bool meaningful_in = RowsSetting<S> || AllDataSetting<S>;
};

/// It takes formal derivatives, which numbers do not have.
struct AboutFormulas {
  template <class S>
  static constexpr bool meaningful_in = AllDataSetting<S>;
};

}  // namespace lsqed
