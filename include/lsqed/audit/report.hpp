#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lsqed/audit/limits.hpp>
#include <lsqed/audit/request.hpp>
#include <lsqed/model/convention.hpp>
#include <lsqed/reference/precision.hpp>

namespace lsqed::audit {

/// From best to worst.
enum class Verdict {
  pass,
  inconclusive,  ///< Nothing was amiss, but too little was answered for a pass.
  fragile,       ///< The right formula, but it loses far more digits than a stable method does.
  wrong,
  error,  ///< The subject broke, or answered nothing.
};

using lsqed::Convention;
using lsqed::conventions;
using lsqed::Precision;

inline constexpr std::array precisions{Precision::binary64, Precision::binary32};

constexpr std::string_view name(Verdict verdict) {
  constexpr std::array names{"pass", "inconclusive", "fragile", "wrong", "error"};
  return names[static_cast<std::size_t>(verdict)];
}
constexpr std::string_view name(Convention convention) {
  constexpr std::array names{"half-mean",         "mean",        "half-sum", "sum",
                             "half-mean-by-rows", "mean-by-rows"};
  return names[static_cast<std::size_t>(convention)];
}
constexpr std::string_view name(Precision precision) {
  return precision == Precision::binary64 ? "double" : "single";
}

/// The one of `operations`, `conventions` or `precisions` that has this name, if any.
template <Sequence Choices>
constexpr std::optional<ElementOf<Choices>> named(const Choices& choices, std::string_view word) {
  for (const auto choice : choices)
    if (name(choice) == word) return choice;
  return std::nullopt;
}

/// One number that is out of bounds.
struct Mismatch {
  std::string label;  ///< Such as "w[1]" or "cost after step 3".
  double expected = 0;
  double got = 0;
};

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
  bool loses_feature = false;             ///< Fragile code that drops a column, not just digits.
  std::optional<Mismatch> history{};      ///< The first wrong cost, where w and b are right.
  std::size_t failures = 1;               ///< How many probes show this fault.
  std::optional<Mismatch> worst{};        ///< The largest relative error on any of them.
  bool allowed = false;                   ///< By `Options::allow`.
};

/// Where a trainer that chooses its own number of steps left off. A distance is that from the
/// minimum, as a share of the start's.
struct Stopping {
  std::size_t runs = 0;  ///< That took another number of steps than was asked.
  double median_distance = 0;
  double largest_distance = 0;
  Request example{};  ///< A simple run that ends about as far off as any.
  Values minimum{};
  Values got{};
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
  std::string remarks{};  ///< On what the reader left out, to follow the count of rows.
};

struct Report {
  Verdict verdict = Verdict::error;
  std::optional<Convention> convention;  ///< None when no answer depends on it.
  std::optional<Precision> precision;
  std::uint64_t seed = 0;
  std::size_t probes = 0;  ///< Answered and judged.
  std::size_t passed = 0;
  std::optional<TableUse> table;
  std::optional<Verdict> data_verdict;  ///< On the user's own tables alone.
  std::map<Operation, Verdict> tested;
  std::vector<Untested> not_tested;
  std::vector<Untested> missing;  ///< What stands between an operation, or the data, and a pass.
  std::vector<Finding> findings;
  /// How the subject broke, with a blank line between breakdowns. It may quote the subject's own
  /// bytes: escape them before display.
  std::string error;
  std::vector<Operation> broken;  ///< Those whose probes a breakdown cut short.
  std::vector<Request> broke_on;  ///< For each of those, the request at which it first broke.
  Limits limits;
  Tolerance tolerance;
  std::optional<Stopping> stopping;
};

/// Records what was taken from a file. If that was only a sample of its rows, a pass on them is
/// no pass on the file.
void note_table(Report& report, const TableUse& table);

/// 0 for a pass, 1 for code that is wrong or fragile, and 2 where the audit cannot say.
constexpr int exit_status(Verdict verdict) {
  if (verdict == Verdict::pass) return 0;
  return verdict == Verdict::wrong || verdict == Verdict::fragile ? 1 : 2;
}

/// The same, where findings that are allowed do not count.
int exit_status(const Report& report);

/// For the `main` of an audit that is a step of a build: prints the report, to standard error
/// unless it is a pass, and returns its exit status.
int conclude(const Report& report);

std::string to_text(const Finding& finding);
std::string to_text(const Report& report);
std::string error_text(const Report& report);  ///< Only the error.
std::string to_json(const Report& report);
std::string to_junit(const Report& report);

}  // namespace lsqed::audit
