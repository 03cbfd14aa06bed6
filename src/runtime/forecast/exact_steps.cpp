#include "runtime/forecast/exact_steps.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <lsqed/exact/elimination.hpp>

namespace lsqed::runtime {

ExactSteps::ExactSteps(const ParameterBlock& block, const BigRational& alpha)
    : denominator_(common_denominator(block.error)) {
  const Hessian iteration = iteration_matrix(block.hessian, alpha);
  step_denominator_ = common_denominator(iteration.entries);
  iteration_ = to_integers(iteration, step_denominator_);
  for (const BigRational& entry : block.error)
    error_.push_back(entry.numerator() * (denominator_ / entry.denominator()));
}

void ExactSteps::advance(std::uint64_t steps) {
  for (std::uint64_t i = 0; i < steps; ++i) error_ = iteration_ * error_;
  denominator_ = denominator_ * power(step_denominator_, steps);
}

BigRational ExactSteps::excess_cost(const Hessian& hessian) const {
  const BigInteger common = common_denominator(hessian.entries);
  return {quadratic_form(to_integers(hessian, common), error_), 2 * common * square(denominator_)};
}

/// Berlekamp and Massey.
Recurrence::Recurrence(std::vector<BigRational> terms) : terms_(std::move(terms)), connection_{1} {
  std::vector<BigRational> earlier{1};
  BigRational earlier_miss = 1;
  std::size_t order = 0;
  std::size_t age = 0;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    ++age;
    BigRational miss;
    for (std::size_t j = 0; j <= order; ++j) miss += connection_[j] * terms_[i - j];
    if (miss.sign() == 0) continue;
    std::vector<BigRational> before = connection_;
    connection_.resize(std::max(connection_.size(), earlier.size() + age));
    const BigRational factor = miss / earlier_miss;
    for (std::size_t j = 0; j < earlier.size(); ++j) connection_[j + age] -= factor * earlier[j];
    if (2 * order > i) continue;
    order = i + 1 - order;
    earlier = std::move(before);
    earlier_miss = miss;
    age = 0;
  }
  connection_.resize(order + 1);
}

/// x^index modulo the characteristic polynomial says how to combine the first terms.
Ball Recurrence::term(std::uint64_t index, std::size_t bits) const {
  const std::size_t order = connection_.size() - 1;
  if (order == 0) return 0;
  std::vector<Ball> connection;
  connection.reserve(order + 1);
  for (const BigRational& c : connection_) connection.emplace_back(c, bits);
  std::vector<Ball> remainder(order);
  remainder[0] = 1;
  for (auto bit = std::bit_width(index); bit > 0; --bit) {
    std::vector<Ball> product(2 * order);
    for (std::size_t i = 0; i < order; ++i)
      for (std::size_t j = 0; j < order; ++j)
        product[i + j + (index >> (bit - 1) & 1)] += remainder[i] * remainder[j];
    for (std::size_t end = 2 * order; end > order; --end) {
      const std::size_t i = end - 1;
      for (std::size_t j = 1; j <= order; ++j) product[i - j] += -connection[j] * product[i];
    }
    product.resize(order);
    remainder = std::move(product);
  }
  Ball sum;
  for (std::size_t i = 0; i < order; ++i) sum += remainder[i] * Ball(terms_[i], bits);
  return sum;
}

Recurrence recurrence_of_error(const ParameterBlock& block, const BigRational& alpha, std::size_t k,
                               std::uint64_t steps) {
  ExactSteps run(block, alpha);
  run.advance(steps % 2);
  std::vector<BigRational> terms;
  for (; terms.size() < 2 * (block.hessian.size() - block.nullity); run.advance(2))
    terms.push_back(run.error(k));
  return Recurrence(std::move(terms));
}

}  // namespace lsqed::runtime
