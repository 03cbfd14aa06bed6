#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include <lsqed/exact/kept.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/setting.hpp>
#include <lsqed/proof/theorems.hpp>

// Each result is a constant of its own, so each has the compiler's whole step budget.

namespace lsqed {

/// The facts of a constexpr Dataset, or of constexpr Moments.
template <const auto& Data>
constexpr const auto& moments_of_data() {
  return kept([] {
    if constexpr (requires { Data.model; })
      return moments(Data.x, Data.y);
    else
      return Data;
  });
}

template <const auto& Data>
constexpr const Model& model_of() {
  if constexpr (requires { Data.model; })
    return Data.model;
  else
    return ordinary;
}

template <const auto& Data>
constexpr const auto& facts_of() {
  return kept([] { return Facts{moments_of_data<Data>(), model_of<Data>()}; });
}

/// Where a theorem is proved: for all parameters on one dataset, …
template <const auto& Data>
struct On {
  static constexpr auto setting() {
    return on_dataset<Polynomial>(Data, facts_of<Data>(), FreshVariables{});
  }
};

/// … on its sums alone, where the theorems about rows do not apply, …
template <const auto& Data>
struct OnSumsOf {
  static constexpr auto setting() {
    return on_dataset<Polynomial>(moments_of_data<Data>(), facts_of<Data>(), FreshVariables{});
  }
};

/// … or for all parameters, penalties, weights and data with this many features, whatever the
/// number of rows.
template <std::size_t Features, Intercept Bias = Intercept::fitted>
struct OnAllData {
  static constexpr AllData<Features> setting() { return AllData<Features>(Bias); }
};

template <Theorem T, class Where>
constexpr const auto& verdict() {
  return kept([] { return check<T>(Where::setting()); });
}

/// The assertion is in a function, because clang reports a second error for one in a class.
template <class T, class Where, class Line, shown::got Got, shown::want Want,
          shown::difference Difference>
struct Refuted {
  template <bool Holds = false>
  constexpr operator bool() const {
    static_assert(Holds, "lsqed: this theorem is false here");
    return true;
  }
};

template <class T, class Where>
struct Unchecked {
  template <bool Checked = false>
  constexpr operator bool() const {
    static_assert(Checked, "lsqed: this theorem applies here, but its `check` claimed nothing");
    return true;
  }
};

/// One theorem in one place.
template <Theorem T, class Where>
struct Proof {
  using Statement = T;
  using Place = Where;
};

namespace detail {

/// Joins lists by their types alone; hana::cartesian_product would add seconds and pages of output.
template <class... P>
struct Proofs {
  static constexpr boost::hana::basic_tuple<P...> list() { return {}; }

  template <class... More>
  constexpr Proofs<P..., More...> operator+(Proofs<More...> /*more*/) const {
    return {};
  }
};

/// A class, since clang 22 crashes on a function with both packs in one call.
template <Theorem... T>
struct Each {
  template <class Where>
  static constexpr auto in_place() {
    return Proofs<Proof<T, Where>...>{};
  }
};

constexpr std::size_t index_of_failure(std::initializer_list<Status> statuses) {
  std::size_t index = 0;
  for (const Status status : statuses) {
    if (status == Status::refuted || status == Status::unchecked) break;
    ++index;
  }
  return index;
}

template <class Result>
inline constexpr bool holds = std::is_same_v<Result, std::true_type>;

}  // namespace detail

/// Each theorem of a list in each of some places, as a list.
template <Theorem... T, class... Where>
constexpr auto in_each(const boost::hana::basic_tuple<T...>& /*list*/,
                       const boost::hana::basic_tuple<Where...>& /*places*/) {
  using Each = detail::Each<T...>;
  return (detail::Proofs<>{} + ... + Each::template in_place<Where>()).list();
}

/// Names the first failure in a list of proofs without instantiating it, which keeps the
/// diagnostic to one error with a short stack.
template <class... P>
constexpr auto first_refuted(const boost::hana::basic_tuple<P...>& /*proofs*/) {
  constexpr TheoremVerdict verdicts[] = {verdict<typename P::Statement, typename P::Place>()...};
  constexpr std::size_t first =
      detail::index_of_failure({verdict<typename P::Statement, typename P::Place>().status...});
  if constexpr (first == sizeof...(P)) {
    return std::type_identity<std::true_type>{};
  } else {
    using Failed =
        std::remove_cvref_t<decltype(boost::hana::at_c<first>(boost::hana::basic_tuple<P...>{}))>;
    constexpr TheoremVerdict v = verdicts[first];
    return std::conditional<
        v.status == Status::unchecked,
        Unchecked<typename Failed::Statement, typename Failed::Place>,
        Refuted<typename Failed::Statement, typename Failed::Place, shown::line<v.line>,
                shown::got{v.got}, shown::want{v.want}, shown::difference{v.difference}>>{};
  }
}

/// `AllHold<proofs>()` is true, or a compile error that names the false theorem.
template <const auto& Proofs>
using AllHold = typename decltype(first_refuted(Proofs))::type;

/// The same for a list of theorems in one place.
template <const auto& List, class Where>
using NoneRefuted =
    typename decltype(first_refuted(in_each(List, boost::hana::basic_tuple<Where>{})))::type;

// A prover works out its `Result` as a template argument. A compiler then shows the witness along
// with the prover's name, and has only that one call to explain.

/// Proves one theorem. Where it does not apply, nothing is proved, and the build stops.
template <Theorem T, class Where,
          class Result =
              typename decltype(first_refuted(boost::hana::basic_tuple<Proof<T, Where>>{}))::type>
constexpr bool prove() {
  static_assert(detail::holds<Result>, "lsqed: this theorem is false here, or went unchecked");
  static_assert(verdict<T, Where>().status != Status::not_applicable,
                "lsqed: this theorem does not apply here: its hypothesis fails, or it has no "
                "meaning in this place");
  return true;
}

/// Proves every theorem whose hypothesis a dataset meets, for all parameters. Those that
/// speak of rows are left out: they are proved for all data.
template <const auto& Data, class Result = NoneRefuted<theorems, OnSumsOf<Data>>>
constexpr bool prove_dataset() {
  static_assert(detail::holds<Result>, "lsqed: this theorem is false here, or went unchecked");
  return true;
}

}  // namespace lsqed
