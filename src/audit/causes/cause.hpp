#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "audit/judge/judge.hpp"

// The catalogue of known faults. It explains failures, and has no part in detecting them.
// To add a cause, add one entry to the table in one of the files beside this one.

namespace lsqed::audit {

/// One form of a suspected fault, put to one of the subject's answers.
struct Trial {
  const Observation* seen = nullptr;
  Standard standard;
  bool like_float = false;  ///< This operation was seen to round as floats do.
  std::size_t variant = 0;  ///< From 0 up to Cause::variants.
  std::size_t size = 0;     ///< From 0 up to Cause::sizes.
  double amount = 0;        ///< Estimated from the answers, when Cause::fitted is set.

  /// The choice that this variant stands for. There must be one for each.
  template <class T>
  T one_of(std::initializer_list<T> choices) const {
    return std::vector<T>(choices).at(variant);
  }

  /// The same, where the choices are the values of an enumeration.
  template <class Form>
    requires std::is_enum_v<Form>
  Form form() const {
    return static_cast<Form>(variant);
  }

  const Request& request() const { return seen->request; }
  const Description& about() const { return seen->request.about(); }
  Operation op() const { return seen->request.op; }
  const Values& got() const { return seen->reply.values; }
  const Values& expected() const { return seen->due.expected; }
  double m() const { return static_cast<double>(seen->request.rows()); }
  double total_weight() const { return static_cast<double>(seen->reference->rows().weight); }

  /// A fit on hard data may be far off for reasons of its own.
  bool is_hard() const {
    return seen->undetermined() || seen->due.gram_fails || seen->due.looks_singular;
  }

  /// A convention's cost as a multiple of J; by default, that of the subject's.
  double scale(Convention convention) const { return scale_of(convention, m(), total_weight()); }
  double scale() const { return scale(standard.convention); }
};

enum class Match { contradicts, silent, reproduces };

struct Cause {
  std::string_view id;
  std::string_view advice;  ///< What the code does; then the fix.
  std::size_t variants = 1;
  std::size_t sizes = 1;
  bool fitted = false;
  Verdict verdict = Verdict::wrong;
  Symptom symptom = Symptom::wrong_number;
  bool special_case = false;  ///< It touches only an edge case, so it may stand beside any other.
  bool loses_feature = false;
  bool exclusive = true;  ///< Once it is found, no later cause is tried.
  /// On how many tables it must be seen, for a sign that other faults can show by chance.
  std::size_t least_tables = 1;

  /// What code with this fault answers, or nothing where the model does not apply.
  Values (*model)(const Trial&) = nullptr;
  /// In its place, for a fault that fixes only some property of the answer.
  Match (*test)(const Trial&) = nullptr;
  /// Or, for one that sets in at a limit: the request's share of that limit, or NaN if it has none.
  double (*load)(const Trial&) = nullptr;

  std::string (*detail)(const Trial&) = nullptr;  ///< What the variant and size add to the advice.
};

/// This one is found by asking again, since no model can know what the subject remembers.
inline constexpr Cause leaked_state{
    .id = "leaked-state",
    .advice =
        "the same request gets different answers; reset what is kept between calls, and use "
        "no randomness beyond a reported start"};

constexpr Match match_if(bool fits) { return fits ? Match::reproduces : Match::contradicts; }

std::span<const Cause> weight_and_penalty_causes();
std::span<const Cause> update_rule_causes();
std::span<const Cause> divisor_causes();
std::span<const Cause> formula_causes();
std::span<const Cause> descent_causes();
std::span<const Cause> fit_causes();
std::span<const Cause> rounding_causes();
std::span<const Cause> integer_causes();
std::span<const Cause> stream_causes();
std::span<const Cause> history_causes();

}  // namespace lsqed::audit
