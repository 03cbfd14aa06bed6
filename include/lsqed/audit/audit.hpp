#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lsqed/audit/limits.hpp>
#include <lsqed/audit/report.hpp>
#include <lsqed/audit/request.hpp>

namespace lsqed::audit {

/// The largest table that an audit takes. Its x and its y count as values.
inline constexpr std::size_t most_values = 1'000'000;
inline constexpr std::size_t most_features = 64;
inline constexpr std::size_t most_steps = 100'000;
inline constexpr int most_digits = 15;

/// For a setting to which the audit may give any value.
struct Varied {};
inline constexpr Varied varied;

/// A setting that the code does not have, one that is `varied`, or one with a fixed value.
template <class T>
struct Hyperparameter {
  bool declared = false;
  std::optional<T> fixed{};

  Hyperparameter() = default;
  Hyperparameter(Varied /*any*/) : declared(true) {}
  Hyperparameter(T value) : declared(true), fixed(value) {}
};

/// What the code has beyond ordinary least squares and plain descent.
struct With {
  bool weights = false;
  Hyperparameter<double> ridge{};
  Hyperparameter<double> decay{};
  Hyperparameter<double> momentum{};
  bool nesterov = false;  ///< It needs a momentum, which is varied unless it is fixed.
  Hyperparameter<std::size_t> batch{};
};

struct Options {
  std::uint64_t seed = 1;
  std::optional<Convention> convention{};  ///< Required if given, otherwise inferred.
  std::optional<Precision> precision{};    ///< Likewise.
  With with{};
  Intercept intercept = Intercept::fitted;
  /// Only these are asked, and each must be answered. By default all but the streams are asked.
  std::vector<Operation> ops{};
  Limits limits{};
  Tolerance tolerance{};
  /// "fragile", or the ids of causes. Such findings are reported, but do not fail the audit.
  std::vector<std::string> allow{};
  /// Your own tables, probed beside the generated ones. Their x, y and weights are used.
  std::vector<Sample<double>> data{};
  std::vector<Request> replay{};  ///< If any, these are judged in place of the probes.
  std::function<void(std::size_t done, std::size_t all)> progress{};  ///< Called for each probe.
};

/// Probes a subject, judges its answers against the exact ones, and explains what is amiss.
/// Throws std::invalid_argument for options that make no sense. Whatever the subject throws, but
/// for BrokenSubject, passes through.
Report run(const Responder& subject, const Options& options = {});

}  // namespace lsqed::audit
