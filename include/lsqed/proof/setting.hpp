#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/certificate.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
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

  constexpr std::size_t size() const { return objective_.size(); }
  constexpr std::size_t features() const { return features_; }
  constexpr bool has_intercept() const { return size() > features_; }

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
  constexpr const Matrix& hessian() const { return objective_.hessian; }

 protected:
  constexpr Setting(std::size_t features, Source source)
      : features_(features), source_(std::move(source)) {}

  Objective<T, widen(F, 1)> objective_;

 private:
  std::size_t features_;
  Source source_;
};

/// Every dataset of F features at once: m and each sum of products are variables.
template <std::size_t F>
class AllData : public Setting<Polynomial, F, FreshVariables> {
 public:
  using typename AllData::Setting::SumsOfProducts;

  constexpr AllData() : AllData::Setting(F, {}), sums_(any_sums()) {
    sums_(F, F) = rows();
    this->objective_ = objective_of(sums_);
  }

  constexpr Polynomial rows() const { return FreshVariables::row_count; }
  constexpr const Polynomial& sum(std::size_t i, std::size_t j) const { return sums_(i, j); }

  /// The state of the sums after any rows at all.
  constexpr SumsOfProducts any_sums() {
    SumsOfProducts sums(F + 2);
    for (Polynomial& entry : sums.entries) entry = this->any();
    return sums;
  }

  constexpr Objective<Polynomial, F + 1> objective_of(const SumsOfProducts& sums) const {
    return objective_of_sums<F + 1>(sums, rows(), F + 1);
  }

  /// The sums with the row (z, y) added.
  constexpr SumsOfProducts with_row(SumsOfProducts sums, const Theta<Polynomial, F>& z,
                                    const Polynomial& y) const {
    Vector<Polynomial, F + 2> row;
    for (const Polynomial& entry : z) row.push_back(entry);
    row.push_back(y);
    sums.add_products(row);
    return sums;
  }

 private:
  SumsOfProducts sums_;
};

/// What the library works out about a dataset, and the theorems then check.
template <std::size_t F, ExactInteger Z>
struct Facts {
  Moments<F, Z> moments;
  Objective<BasicRational<Z>, widen(F, 1)> objective;
  Minimum<F, Z> minimum;
  Certificate<Z, widen(F, 1)> certificate;  ///< Of the Hessian.

  constexpr explicit Facts(const Moments<F, Z>& data, Intercept intercept = Intercept::fitted)
      : moments(data),
        objective(lsqed::objective(data, intercept)),
        minimum(lsqed::minimum(data, intercept)),
        certificate(certify(objective.hessian)) {}
};

/// One dataset: a Dataset, or Moments where the rows are not known. It refers to its arguments.
template <Field T, class Data, std::size_t F, ExactInteger Z, std::invocable Source>
class OnDataset : public Setting<T, F, Source> {
 public:
  using Exact = BasicRational<Z>;
  using IntegerType = Z;

  constexpr OnDataset(const Data& data, const Facts<F, Z>& facts, Source source)
      : OnDataset::Setting(facts.moments.features(), std::move(source)),
        data_(&data),
        facts_(&facts) {
    this->objective_ = as<T>(facts.objective);
  }

  constexpr const Data& data() const { return *data_; }
  constexpr const Facts<F, Z>& facts() const { return *facts_; }
  constexpr T rows() const { return T(facts_->moments.rows()); }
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

}  // namespace lsqed
