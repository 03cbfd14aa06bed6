#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <lsqed/runtime/spectrum.hpp>

#include "cli/problem.hpp"

// What study and descend say about learning rates.

namespace lsqed::cli {

/// The best rate, cut to two digits that stay clear of the limit.
BigRational suggested_rate(const runtime::Spectrum& spectrum);

/// About how many steps at a stable rate shrink every error by so many digits.
BigInteger steps_to_gain(const runtime::Spectrum& spectrum, const BigRational& alpha, int digits);

/// The same in words.
std::string time_to_gain(const runtime::Spectrum& spectrum, const BigRational& alpha, int digits);

/// The condition number, and what standardising the features does to it.
class Conditioning {
 public:
  Conditioning(const Problem& problem, const std::optional<runtime::Spectrum>& spectrum,
               std::size_t rank);

  /// Why descent is slow on this data, if it is.
  std::optional<std::string> explanation(int digits) const;

  /// "alpha_limit", "alpha_best", "condition" and "standardised".
  Json::Members members() const;

 private:
  bool centred_;
  bool penalised_;
  std::optional<runtime::Spectrum> raw_;
  std::optional<runtime::Spectrum> standardised_;  ///< Only when the raw data is ill-conditioned.
};

/// The rates below which descent with a momentum converges, for a Hessian that is not zero.
class MomentumLimits {
 public:
  MomentumLimits(BigRational beta, const runtime::Hessian& hessian, std::size_t rank);

  void add_to(CommandReport& report) const;

  /// "beta", "alpha_limit" and "nesterov_alpha_limit".
  Json::Members members() const;

 private:
  BigRational beta_;
  runtime::Enclosure plain_, nesterov_;
};

}  // namespace lsqed::cli
