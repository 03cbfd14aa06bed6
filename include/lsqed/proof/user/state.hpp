#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <lsqed/exact/vector.hpp>
#include <lsqed/symbolic/symbol.hpp>

// The numbers in the state of a fold or a running fit. Induction must see all of them.

namespace lsqed::user {

/// Can initialise a base class of State, and nothing else.
template <class State>
struct AnyBase {
  template <class Base>
    requires(std::is_base_of_v<Base, State> && !std::is_same_v<Base, State>)
  operator Base() const;
};

/// A struct of up to twelve members, none of them inherited.
template <class State>
concept PlainStruct = std::is_aggregate_v<State> && !requires { State{AnyBase<State>{}}; } &&
                      !requires { State{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; };

template <class T>
inline constexpr bool is_tie = false;
template <class... Parts>
inline constexpr bool is_tie<std::tuple<Parts&...>> = true;

/// The members of a plain struct. C++20 has no shorter way.
template <PlainStruct State>
constexpr auto tie_members(State& state) {
  if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = state;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = state;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g, h, i, j] = state;
    return std::tie(a, b, c, d, e, f, g, h, i, j);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g, h, i] = state;
    return std::tie(a, b, c, d, e, f, g, h, i);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g, h] = state;
    return std::tie(a, b, c, d, e, f, g, h);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f, g] = state;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e, f] = state;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (requires { State{{}, {}, {}, {}, {}}; }) {
    auto& [a, b, c, d, e] = state;
    return std::tie(a, b, c, d, e);
  } else if constexpr (requires { State{{}, {}, {}, {}}; }) {
    auto& [a, b, c, d] = state;
    return std::tie(a, b, c, d);
  } else if constexpr (requires { State{{}, {}, {}}; }) {
    auto& [a, b, c] = state;
    return std::tie(a, b, c);
  } else if constexpr (requires { State{{}, {}}; }) {
    auto& [a, b] = state;
    return std::tie(a, b);
  } else if constexpr (requires { State{{}}; }) {
    auto& [a] = state;
    return std::tie(a);
  } else {
    return std::tuple<>{};
  }
}

/// References to the direct parts of a state. One that cannot be opened has none.
template <class State>
constexpr auto parts_of(State& state) {
  if constexpr (requires { requires is_tie<decltype(state.state())>; }) {
    return state.state();
  } else if constexpr (std::is_array_v<State>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::tie(state[I]...);
    }(std::make_index_sequence<std::extent_v<State>>{});
  } else if constexpr (requires { std::tuple_size<State>::value; }) {
    using std::get;
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::tie(get<I>(state)...);
    }(std::make_index_sequence<std::tuple_size_v<State>>{});
  } else if constexpr (PlainStruct<State>) {
    return tie_members(state);
  } else {
    return std::tuple<>{};
  }
}

/// How many numbers of type T can be reached in a state.
template <class T, class State>
constexpr std::size_t member_count() {
  if constexpr (std::is_same_v<State, T>) {
    return 1;
  } else {
    return []<class... Parts>(std::type_identity<std::tuple<Parts&...>>) {
      return (std::size_t{0} + ... + member_count<T, Parts>());
    }(std::type_identity<decltype(parts_of(std::declval<State&>()))>{});
  }
}

/// Whether the symbols that can be reached fill the state, so that no count or flag is hidden.
template <class State>
constexpr bool is_transparent() {
  if constexpr (sizeof(State) % sizeof(Symbol) != 0)
    return false;
  else
    return member_count<Symbol, State>() * sizeof(Symbol) == sizeof(State);
}

template <class T, class State, std::size_t N>
constexpr void collect_members(State& state, Vector<T*, N>& found) {
  if constexpr (std::is_same_v<State, T>) {
    for (const T* member : found)
      if (member == &state) fail("lsqed: state() lists a member twice");
    found.push_back(&state);
  } else {
    std::apply([&](auto&... parts) { (collect_members(parts, found), ...); }, parts_of(state));
  }
}

template <class T, class State>
constexpr auto members_of(State& state) {
  constexpr std::size_t member_size = sizeof(T);
  Vector<T*, sizeof(State) / member_size> found;
  collect_members(state, found);
  return found;
}

template <class State>
constexpr bool same_state(State a, std::type_identity_t<State> b) {
  const auto left = members_of<Symbol>(a);
  const auto right = members_of<Symbol>(b);
  for (std::size_t k = 0; k < left.size(); ++k)
    if (!identical(*left[k], *right[k])) return false;
  return true;
}

template <std::size_t N>
constexpr bool same_values(const Vector<Symbol, N>& a, const Vector<Symbol, N>& b) {
  for (std::size_t k = 0; k < a.size(); ++k)
    if (!identical(a[k], b[k])) return false;
  return true;
}

}  // namespace lsqed::user
