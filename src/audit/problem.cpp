#include "audit/problem.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <lsqed/model/normal_equations.hpp>
#include <lsqed/runtime/fit.hpp>

namespace lsqed::audit {
namespace {

runtime::Moments moments_of(const Rows& x, const Values& y) {
  Values flat;
  flat.reserve(x.size() * x.front().size());
  for (const Values& row : x) flat.insert(flat.end(), row.begin(), row.end());
  return runtime::moments(runtime::row_major(flat.data(), x.size(), x.front().size()),
                          runtime::column(y.data(), y.size()));
}

}  // namespace

Vector<Wide> widened(const Values& values) {
  Vector<Wide> result(values.size());
  std::ranges::copy(values, result.begin());
  return result;
}

Values narrowed(const Vector<Wide>& values) { return {values.begin(), values.end()}; }

bool all_finite(const Values& values) { return std::ranges::all_of(values, is_finite<double>); }

Problem::Problem(const Rows& x, const Values& y) : moments_(moments_of(x, y)) {
  const std::size_t columns = moments_.target() + 1;
  const auto m = static_cast<Wide>(y.size());
  Symmetric<Wide> sums(columns);
  for (std::size_t i = 0; i < columns; ++i)
    for (std::size_t j = 0; j <= i; ++j)
      sums(i, j) = wide(Fraction{moments_.scaled()(i, j), moments_.scale(i) * moments_.scale(j)});
  objective_ = objective_of_sums<dynamic>(sums, m, columns - 1);
  for (std::size_t j = 0; j < columns; ++j) {
    rms_.push_back(std::sqrt(sums(j, j) / m));
    mean_.push_back(sums(j, moments_.ones()) / m);
  }
}

const Objective<BigRational, dynamic>& Problem::exact() const {
  if (!exact_) exact_ = lsqed::objective(moments_);
  return *exact_;
}

const Solution& Problem::solution() const {
  if (solution_) return *solution_;
  const NormalEquations equations{runtime::Quadratic(moments_)};
  Solution& result = solution_.emplace();
  result.unique = equations.unique();
  result.residual = std::sqrt(2 * wide(equations.cost()));
  if (!result.unique) {
    for (const BigRational& value : runtime::minimum(moments_).theta)
      result.theta.push_back(as<double>(value));
    result.precise = widened(result.theta);
    return result;
  }
  for (std::size_t k = 0; k < equations.size(); ++k) {
    const auto coefficient = equations.coefficient(k, moments_.target());
    result.theta.push_back(nearest<double>(coefficient));
    result.precise.push_back(wide(coefficient));
    result.response.push_back(
        std::sqrt(wide(equations.inverse_diagonal(k)) * static_cast<Wide>(moments_.rows())));
    result.condition += result.response[k] * rms(k);
  }
  result.raw_condition =
      std::sqrt(objective_.hessian.trace() * dot(result.response, result.response));
  return result;
}

Wide Problem::term_size(const Vector<Wide>& theta) const {
  Wide size = rms_y();
  for (std::size_t j = 0; j < theta.size(); ++j) size += std::abs(theta[j]) * rms(j);
  return size;
}

}  // namespace lsqed::audit
