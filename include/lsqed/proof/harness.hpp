#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <cstddef>
#include <type_traits>

#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/setting.hpp>
#include <lsqed/proof/theorems.hpp>

// Each result is a constexpr variable of its own, so each has the compiler's whole step budget.

namespace lsqed {

/// The facts of a constexpr Dataset, or of constexpr Moments.
template <const auto& Data>
inline constexpr auto moments_of = [] {
  if constexpr (requires { Data.intercept; })
    return moments(Data.x, Data.y);
  else
    return Data;
}();

template <const auto& Data>
inline constexpr Intercept intercept_of = [] {
  if constexpr (requires { Data.intercept; })
    return Data.intercept;
  else
    return Intercept::fitted;
}();

template <const auto& Data>
inline constexpr Facts facts_of{moments_of<Data>, intercept_of<Data>};

/// Where a theorem is proved: for all parameters on one dataset, …
template <const auto& Data>
struct On {
  static constexpr auto setting() {
    return on_dataset<Polynomial>(Data, facts_of<Data>, FreshVariables{});
  }
};

/// … on its sums alone, where the theorems about rows do not apply, …
template <const auto& Data>
struct OnSumsOf {
  static constexpr auto setting() {
    return on_dataset<Polynomial>(moments_of<Data>, facts_of<Data>, FreshVariables{});
  }
};

/// … or for all parameters and all data with this many features, whatever the number of rows.
template <std::size_t Features>
struct OnAllData {
  static constexpr AllData<Features> setting() { return {}; }
};

template <Theorem T, class Where>
inline constexpr Verdict verdict = check<T>(Where::setting());

template <class T, class Where, class Line, shown::got, shown::want, shown::difference>
struct Refuted {
  static_assert(detail::never<T>, "lsqed: this theorem is false here");
  static constexpr bool value = true;  // One error is enough.
};

namespace detail {

/// Names the first refutation without instantiating it, which keeps the diagnostic's stack short.
template <class Where, class First, class... Rest>
constexpr auto first_refuted(const boost::hana::basic_tuple<First, Rest...>& /*list*/) {
  constexpr Verdict v = verdict<First, Where>;
  if constexpr (v.status == Status::refuted)
    return std::type_identity<Refuted<First, Where, shown::line<v.line>, shown::got{v.got},
                                      shown::want{v.want}, shown::difference{v.difference}>>{};
  else if constexpr (sizeof...(Rest) == 0)
    return std::type_identity<std::true_type>{};
  else
    return first_refuted<Where>(boost::hana::basic_tuple<Rest...>{});
}

}  // namespace detail

/// `NoneRefuted<list, Where>::value` is true, or a compile error that names the false theorem.
template <const auto& List, class Where>
using NoneRefuted = typename decltype(detail::first_refuted<Where>(List))::type;

/// Proves one theorem. False when its hypothesis fails there.
template <Theorem T, class Where>
constexpr bool prove() {
  using Result =
      typename decltype(detail::first_refuted<Where>(boost::hana::basic_tuple<T>{}))::type;
  return Result::value && verdict<T, Where>.status != Status::not_applicable;
}

/// Proves every theorem whose hypothesis a dataset meets, for all parameters. The two that go
/// over the rows again are left to their proofs for every row count.
template <const auto& Data>
constexpr bool prove_dataset() {
  return NoneRefuted<theorems, OnSumsOf<Data>>::value;
}

}  // namespace lsqed
