#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lsqed/audit/request.hpp>
#include <lsqed/model/convention.hpp>
#include <lsqed/reference/precision.hpp>

namespace lsqed::audit {

/// From best to worst.
enum class Verdict {
  pass,
  fragile,  ///< The right formula, but it loses far more digits than a stable method does.
  wrong,
  error,  ///< The audit could not be done.
};

using lsqed::Convention;
using lsqed::Precision;

inline constexpr std::array conventions{Convention::half_mean, Convention::mean,
                                        Convention::half_sum, Convention::sum};
inline constexpr std::array precisions{Precision::binary64, Precision::binary32};

constexpr std::string_view name(Verdict verdict) {
  constexpr std::array names{"pass", "fragile", "wrong", "error"};
  return names[static_cast<std::size_t>(verdict)];
}
constexpr std::string_view name(Convention convention) {
  constexpr std::array names{"half-mean", "mean", "half-sum", "sum"};
  return names[static_cast<std::size_t>(convention)];
}
constexpr std::string_view name(Precision precision) {
  return precision == Precision::binary64 ? "double" : "single";
}

/// The one of `operations`, `conventions` or `precisions` that has this name, if any.
template <class T, std::size_t N>
constexpr std::optional<T> named(const std::array<T, N>& choices, std::string_view word) {
  for (const T choice : choices)
    if (name(choice) == word) return choice;
  return std::nullopt;
}

/// One thing that is amiss, shown on the smallest request found that has it.
struct Finding {
  Verdict verdict = Verdict::wrong;
  Request request{};
  Values expected{};
  Reply got{};
  std::vector<std::size_t> mismatches{};  ///< The positions at which `got` is out of bounds.
  std::string cause_id{};                 ///< Such as "sequential-update"; empty if none fits.
  std::string cause{};                    ///< What the code does, and the fix.
  std::string data{};                     ///< The kind of data on which fragile code fails.
  std::vector<Operation> also{};          ///< Other operations that fail for the same reason.
};

struct Untested {
  std::string what;  ///< An operation, or a part of one: "fit with several features".
  std::string why;
};

/// What was taken from a user's file. The names are the user's bytes.
struct TableUse {
  std::vector<std::string> features;
  std::string y;
  std::size_t rows_used = 0;
  std::size_t rows = 0;
};

struct Report {
  Verdict verdict = Verdict::error;
  std::optional<Convention> convention;  ///< None when no answer depends on it.
  std::optional<Precision> precision;
  std::uint64_t seed = 0;
  std::size_t probes = 0;  ///< Answered and judged.
  std::size_t passed = 0;
  std::optional<TableUse> table;
  std::vector<Operation> tested;
  std::vector<Untested> not_tested;
  std::vector<Finding> findings;
  std::string error;  ///< May quote the subject's own bytes: escape them before display.
};

std::string to_text(const Finding& finding);
std::string to_text(const Report& report);
std::string error_text(const Report& report);  ///< Only the error.
std::string to_json(const Report& report);
std::string to_junit(const Report& report);

}  // namespace lsqed::audit
