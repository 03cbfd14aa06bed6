#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <lsqed/exact/minors.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/refusal.hpp>
#include <lsqed/symbolic/symbol.hpp>

// Finds small whole numbers on which a wrong formula gives a wrong value.

namespace lsqed::user {

/// They grow more varied with the attempt.
struct SmallNumbers {
  std::uint32_t attempt = 0;
  std::uint32_t drawn = 0;

  constexpr int operator()(Role /*role*/) {
    ++drawn;
    const std::uint32_t mixed =
        (drawn * 2654435761U + attempt * 40503U) * (2 * (drawn + attempt) + 1);
    return 1 + static_cast<int>((mixed >> 16) % (4 + attempt));
  }
};

/// The values of another source, as symbols that report to a trace.
template <class Source>
struct Watched {
  Source source;
  SymbolTrace* trace;

  constexpr Symbol operator()(Role role) { return {source(role), trace}; }
};

template <class Source>
Watched(Source, SymbolTrace*) -> Watched<Source>;

template <class T, Coverage Scope, std::size_t Count>
struct SmallInput {
  ModelArguments<T, Scope> at;
  InputRows<T, Scope, Count> rows;

  constexpr SmallInput(auto numbers, std::size_t update) : at(numbers, update), rows(numbers) {}
};

struct Disagreement {
  bool found = false;
  std::uint32_t attempt = 0;
  std::size_t output = 0;
  double got = 0, want = 0, difference = 0;
};

/// Polynomials that differ agree at few points, so this ends within an attempt or two.
template <class Operation, auto Function, Coverage Scope, std::size_t Count>
constexpr Disagreement find_mismatch(std::size_t update) {
  constexpr std::uint32_t attempts = 12;
  const RowRange used = rows_used<Operation>(Scope, update, Count);
  for (std::uint32_t attempt = 0; attempt < attempts; ++attempt) {
    const SmallInput<Rational, Scope, Count> numbers(SmallNumbers{attempt}, update);
    const auto sums = numbers.rows.sums(used);
    if constexpr (Fitting<Operation>)
      if (determinant(numbers.at.penalised(sums), Scope.parameters()) == 0) continue;
    SymbolTrace trace;
    const SmallInput<Symbol, Scope, Count> symbols(Watched{SmallNumbers{attempt}, &trace}, update);
    const auto got = run<Operation>(Function, symbols.at, symbols.rows);
    if (trace.obstacle != Obstacle::none) continue;
    const auto want = wanted<Operation>(numbers.at, sums, Rational(used.size()),
                                        sums(Scope.features, Scope.features));
    for (std::size_t k = 0; k < want.size(); ++k) {
      const Rational value = polynomial_of(got[k]).evaluate([](Variable) { return 0; });
      if (value == want[k]) continue;
      return {
          true, attempt, k, as<double>(value), as<double>(want[k]), as<double>(value - want[k])};
    }
  }
  return {};
}

template <class Operation, auto Function, Coverage Scope, std::size_t Count, std::size_t Update>
concept Refutable = requires {
  typename std::enable_if_t<find_mismatch<Operation, Function, Scope, Count>(Update).found>;
};

/// `shown::input<Label<values…>>` for a number or a row; an empty one for an Absent.
template <template <auto...> class Label, auto Value, bool Taken = true>
constexpr auto labelled() {
  if constexpr (!Taken || std::is_same_v<std::remove_const_t<decltype(Value)>, Absent>) {
    return shown::input<>{};
  } else {
    return []<std::size_t... J>(std::index_sequence<J...>) {
      return shown::input<Label<feature(Value, J)...>>{};
    }(std::make_index_sequence<width(Value)>{});
  }
}

template <Coverage Scope, std::size_t Count, InputRows<int, Scope, Count> Data>
constexpr auto labelled_rows() {
  constexpr std::size_t f = Scope.features;
  const auto x = []<std::size_t... K>(std::index_sequence<K...>) {
    return shown::input<shown::x<feature(Data.x[K / f], K % f)...>>{};
  }(std::make_index_sequence<Count * f>{});
  const auto y = []<std::size_t... I>(std::index_sequence<I...>) {
    if constexpr (Scope.weights)
      return shown::input<shown::y<Data.y[I]...>, shown::u<Data.u[I]...>>{};
    else
      return shown::input<shown::y<Data.y[I]...>>{};
  }(std::make_index_sequence<Count>{});
  return x + y;
}

template <class Operation, auto Function, Coverage Scope, std::size_t Count, std::size_t Update>
constexpr auto counter_example() {
  constexpr Disagreement found = find_mismatch<Operation, Function, Scope, Count>(Update);
  constexpr SmallInput<int, Scope, Count> small(SmallNumbers{found.attempt}, Update);
  constexpr bool takes_theta = !Fitting<Operation>;
  constexpr bool takes_alpha = std::is_same_v<Operation, Step>;
  const auto input =
      labelled_rows<Scope, Count, small.rows>() + labelled<shown::w, small.at.w, takes_theta>() +
      labelled<shown::b, small.at.b, takes_theta>() + labelled<shown::vw, small.at.vw>() +
      labelled<shown::vb, small.at.vb>() + labelled<shown::alpha, small.at.alpha, takes_alpha>() +
      labelled<shown::lambda, small.at.lambda>() + labelled<shown::decay, small.at.decay>() +
      labelled<shown::beta, small.at.beta>() + labelled<shown::update, small.at.update>();
  return std::type_identity<
      CounterExample<typename Operation::template Output<Scope.features, found.output>,
                     std::remove_const_t<decltype(input)>, shown::got{found.got},
                     shown::want{found.want}, shown::difference{found.difference}>>{};
}

}  // namespace lsqed::user
