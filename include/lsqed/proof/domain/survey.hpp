#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

#include <lsqed/exact/kept.hpp>
#include <lsqed/proof/domain/analysis.hpp>
#include <lsqed/proof/domain/refusal.hpp>

// Every row count of a domain. A function may do anything with x.size(), so no count says anything
// of another: each is run, in an evaluation of its own with the compiler's whole step budget.

namespace lsqed::ranged {

/// One domain can serve several functions: the range of an argument that is not taken is ignored.
constexpr Domain part_for(const CallShape& shape, Domain domain) {
  const InputRange zero{0, 0};
  if (!shape.has_rows()) {
    domain.rows = {1, 1};
    domain.y = zero;
  }
  if (!shape.has_parameters()) {
    domain.w = {0, 0};
    domain.b = zero;
  }
  if (shape.form != Form::step) domain.alpha = zero;
  return domain;
}

template <auto Function, RangedScalar T, Domain Inputs>
struct Job {
  using Ranged = T;
  using Number = NumberOf<T>;
  using Callable = const decltype(Function)&;
  static constexpr auto function = Function;
  static constexpr CallShape shape =
      shape_taken<Number, Callable,
                  CallShape{Form::step, Inputs.x_width(), Inputs.w_width(), Inputs.rows.last}>();
  static constexpr const Domain& domain() {
    return kept([] { return part_for(shape, Inputs); });
  }
  static constexpr RowCounts counts = part_for(shape, Inputs).rows;
  static constexpr bool is_over_budget = counts.valid() && counts.size() > 1 &&
                                         counts.total() > Inputs.row_budget;
  using Found = Findings<shape.outputs()>;

  static constexpr Found analysed(std::size_t m) {
    return analyse<T, shape>(function, domain(), m);
  }

  /// Trial 0 is the sample input, and the others are corners.
  static constexpr bool passes(std::size_t trial, std::size_t m, const Found& found) {
    if (trial == 0) return matches_sample<Number, shape>(function, domain(), m, found);
    return holds_at<Number, shape>(corners[trial - 1], function, domain(), m, found);
  }
};

/// Known by its value and not by the user's function, so g++ leaves it out of the program at -O0.
template <auto Value>
struct Evaluated {
  static constexpr auto value = Value;
};

// Each pair evaluates once, and falls back on its second where that is not a constant expression.

template <class J, std::size_t M>
Evaluated<J::analysed(M)> try_ranges(int);
template <class J, std::size_t M>
Evaluated<typename J::Found{.fault = {FaultCause::stopped}}> try_ranges(...);

template <class J, std::size_t M>
constexpr const auto& on_ranges() {
  return decltype(try_ranges<J, M>(0))::value;
}

template <class J, std::size_t M, std::size_t Trial>
Evaluated<J::passes(Trial, M, on_ranges<J, M>())> try_numbers(int);
template <class J, std::size_t M, std::size_t Trial>
Evaluated<on_ranges<J, M>().calls_libm && !FoldsLibm<double>> try_numbers(...);

template <class J, std::size_t M, std::size_t... Trial>
constexpr bool same_on_numbers(std::index_sequence<Trial...> /*trials*/) {
  return (decltype(try_numbers<J, M, Trial>(0))::value && ...);
}

/// The sample is tried at every row count, and the corners at the first and the last.
template <class J, std::size_t M>
constexpr ArithmeticFault fault_at() {
  constexpr bool at_an_end = M == J::counts.first || M == J::counts.last;
  constexpr std::make_index_sequence<1 + (at_an_end ? std::size(corners) : 0)> trials;
  if constexpr (on_ranges<J, M>().fault.cause != FaultCause::none)
    return on_ranges<J, M>().fault;
  else
    return {same_on_numbers<J, M>(trials) ? FaultCause::none : FaultCause::differs_on_numbers};
}

/// The first fault; or else the largest error of each output, and the row count that has it.
template <std::size_t Capacity>
struct Summary {
  ArithmeticFault fault{};
  std::size_t faulty_rows = 0;
  std::size_t count = 0;
  Wide errors[Capacity]{};
  std::size_t rows[Capacity]{};

  constexpr Summary then(const Summary& later) const {
    if (later.fault.cause != FaultCause::none) return later;
    Summary both = *this;
    if (later.count > count) both.count = later.count;
    for (std::size_t k = 0; k < later.count; ++k) {
      if (later.errors[k] <= errors[k]) continue;
      both.errors[k] = later.errors[k];
      both.rows[k] = later.rows[k];
    }
    return both;
  }
};

template <std::size_t Capacity>
constexpr Summary<Capacity> summary_of(const Findings<Capacity>& found, ArithmeticFault fault,
                                       std::size_t m) {
  Summary<Capacity> one{fault, m, found.count};
  for (std::size_t k = 0; k < found.count; ++k) {
    one.errors[k] = found.outputs[k].error;
    one.rows[k] = m;
  }
  return one;
}

template <class J, std::size_t First, std::size_t Count>
constexpr Summary<J::shape.outputs()> summarise();

template <class J, std::size_t First = 0, std::size_t Count = J::counts.size()>
constexpr const auto& summary() {
  return Evaluated<summarise<J, First, Count>()>::value;
}

/// By halves, which keeps templates shallow. Counts after a fault are never compiled.
template <class J, std::size_t First, std::size_t Count>
constexpr Summary<J::shape.outputs()> summarise() {
  constexpr std::size_t m = J::counts[First];
  constexpr std::size_t half = Count / 2;
  if constexpr (Count == 1)
    return summary_of(on_ranges<J, m>(), fault_at<J, m>(), m);
  else if constexpr (summary<J, First, half>().fault.cause != FaultCause::none)
    return summary<J, First, half>();
  else
    return summary<J, First, half>().then(summary<J, First + half, Count - half>());
}

/// Whether a range is given, and every number in it is a finite V. Integer ends must be whole.
template <class V>
constexpr bool is_sound(const InputRange& range) {
  using Limits = std::numeric_limits<V>;
  if (!range.given || !(range.low <= range.high)) return false;
  if (range.low < Limits::lowest() || Limits::max() < range.high) return false;
  if (Binary<V>) return true;
  // Where long double is double, a larger end may have been rounded inwards.
  constexpr Wide exact_below = 2 / std::numeric_limits<Wide>::epsilon();
  if (range.low <= -exact_below || exact_below <= range.high) return false;
  return static_cast<V>(range.low) == range.low && static_cast<V>(range.high) == range.high;
}

template <class V>
constexpr bool is_sound(const FeatureRanges& ranges, std::size_t width) {
  for (std::size_t j = 0; j < width; ++j)
    if (!is_sound<V>(ranges[j])) return false;
  return width >= 1;
}

template <class Argument>
using Bad = std::type_identity<BadDomain<Argument>>;

/// Passed, if no input of the domain meets a fault.
template <class J>
constexpr auto survey() {
  using V = typename J::Number;
  constexpr const Domain& domain = J::domain();
  constexpr CallShape shape = J::shape;
  if constexpr (shape.form == Form::unknown)
    return std::type_identity<CannotCall<V>>{};  // NOLINT(bugprone-branch-clone): asked in order
  else if constexpr (!takes<typename J::Ranged, typename J::Callable, shape>())
    return std::type_identity<CannotCall<V>>{};
  else if constexpr (!J::counts.valid())
    return Bad<shown::rows<J::counts.first>>{};
  else if constexpr (!is_sound<V>(domain.x, shape.x_width))
    return Bad<shown::x<>>{};
  else if constexpr (!is_sound<V>(domain.y))
    return Bad<shown::y<>>{};
  else if constexpr (!is_sound<V>(domain.w, shape.w_width))
    return Bad<shown::w<>>{};
  else if constexpr (!is_sound<V>(domain.b))
    return Bad<shown::b<>>{};
  else if constexpr (!is_sound<V>(domain.alpha))
    return Bad<shown::alpha<>>{};
  else if constexpr (J::is_over_budget)
    return std::type_identity<
        TooManyRowCounts<shown::rows<J::counts.total()>, shown::row_budget<domain.row_budget>>>{};
  else if constexpr (summary<J>().fault.cause != FaultCause::none)
    return refusal_for<V, summary<J>().fault, summary<J>().faulty_rows>();
  else
    return user::Passed{};
}

}  // namespace lsqed::ranged
