#include "runtime/reference/reference.hpp"

#include <algorithm>
#include <utility>

#include <lsqed/model/normal_equations.hpp>

namespace lsqed {

template <Binary T>
runtime::Moments moments_of(const Sample<T>& sample) {
  const std::size_t m = row_count(sample.x, sample.y);
  const std::size_t features = sample.x[0].size();
  std::vector<T> flat;
  flat.reserve(m * features);
  for (const std::vector<T>& row : sample.x) {
    if (row.size() != features) fail("lsqed: rows have different numbers of features");
    flat.append_range(row);
  }
  return runtime::moments_of_rows<T>(flat, sample.y, sample.weights);
}

template runtime::Moments moments_of(const Sample<float>&);
template runtime::Moments moments_of(const Sample<double>&);

namespace runtime {

Objective<Wide, dynamic> with_place_for_b(Objective<Wide, dynamic> j, std::size_t features) {
  if (j.size() > features) return j;
  Symmetric<Wide> hessian(features + 1);
  std::ranges::copy(j.hessian.entries, hessian.entries.begin());
  j.c.push_back(0);
  return {std::move(hessian), std::move(j.c), j.cost_at_zero};
}

ExactReference::ExactReference(const Moments& data, const Model& model, std::size_t rows,
                               bool weighted)
    : ExactReference(data, {data, model},
                     {rows, wide(data.sum(data.ones(), data.ones())), weighted}) {}

ExactReference::ExactReference(Moments data, Quadratic quadratic, const RowTotals& rows)
    : moments_(std::move(data)),
      quadratic_(std::move(quadratic)),
      rows_(rows),
      objective_(with_place_for_b(wide_objective(quadratic_), moments_.features())) {}

ExactReference ExactReference::decayed(const BigRational& decay) const {
  return {moments_, quadratic_.decayed(decay), rows_};
}

const Objective<BigRational, dynamic>& ExactReference::exact() const {
  if (!exact_) exact_ = lsqed::objective(quadratic_);
  return *exact_;
}

const Minimum& ExactReference::minimum() const {
  if (!minimum_) minimum_ = runtime::minimum(quadratic_);
  return *minimum_;
}

const std::optional<Spectrum>& ExactReference::spectrum() const {
  if (!spectrum_)
    spectrum_ = runtime::spectrum(exact().hessian, quadratic_.size() - minimum().flat.size());
  return *spectrum_;
}

const Solution& ExactReference::solution() const {
  if (solution_) return *solution_;
  const NormalEquations equations(quadratic_);
  const std::size_t n = objective_.size();
  Solution& result =
      solution_.emplace(Solution{equations.unique(), std::vector<double>(n), Vector<Wide>(n),
                                 root(2 * wide(equations.cost())), Vector<Wide>(n)});
  for (std::size_t k = 0; k < equations.size(); ++k) {
    const auto coefficient = result.unique ? equations.coefficient(k, moments_.target())
                                           : fraction<BigInteger>(minimum().theta[k]);
    result.theta[k] = nearest<double>(coefficient);
    result.precise[k] = wide(coefficient);
    if (!equations.independent(k)) continue;
    result.response[k] = root(wide(equations.inverse_diagonal(k)) * rows_.weight);
    result.condition += result.response[k] * rms(k);
  }
  result.raw_condition = root(objective_.hessian.trace() * dot(result.response, result.response));
  return result;
}

Wide ExactReference::rms(std::size_t j) const {
  return root(j == moments_.target() ? 2 * objective_.cost_at_zero : objective_.hessian(j, j));
}

Wide ExactReference::mean(std::size_t j) const {
  const std::size_t ones = moments_.ones();
  return wide(
      Fraction{moments_.scaled()(j, ones), moments_.scale(j) * moments_.scaled()(ones, ones)});
}

}  // namespace runtime
}  // namespace lsqed
