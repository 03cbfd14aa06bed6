#pragma once

#include <concepts>
#include <type_traits>

#include <lsqed/ranges/trace.hpp>

// What the two scalars share. Each stands for a built-in `Number`, and `With<V>` is its like for
// another. Mixed operands are converted as the language converts the numbers that they stand for.

namespace lsqed {

namespace ranged {

template <class T>
concept RangedScalar = requires { typename T::StandsFor; };

/// A built-in number, or a constant of an unscoped enumeration.
template <class T>
concept BuiltInConstant =
    std::is_arithmetic_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>);

template <class T>
struct StandsFor : std::type_identity<T> {};
template <RangedScalar T>
struct StandsFor<T> : std::type_identity<typename T::StandsFor> {};

template <class T>
using NumberOf = typename StandsFor<T>::type;

template <class A, class B>
concept Operands = (RangedScalar<A> && (RangedScalar<B> || BuiltInConstant<B>)) ||
                   (BuiltInConstant<A> && RangedScalar<B>);

/// The scalar for V, from whichever of A and B is one.
template <class V, class A, class B = A>
using Like = typename std::conditional_t<RangedScalar<A>, A, B>::template With<V>;

/// The usual arithmetic conversions.
template <class A, class B>
  requires Operands<A, B>
using Common = Like<decltype(NumberOf<A>{} + NumberOf<B>{}), A, B>;

template <RangedScalar A, RangedScalar B>
constexpr Trace* trace_of(const A& a, const B& b) {
  return a.trace != nullptr ? a.trace : b.trace;
}

template <class A, class B, class C = Common<A, B>>
constexpr bool operator<(const A& a, const B& b) {
  return is_less(C(a), C(b));
}
template <class A, class B, class C = Common<A, B>>
constexpr bool operator>(const A& a, const B& b) {
  return is_less(C(b), C(a));
}
template <class A, class B, class C = Common<A, B>>
constexpr bool operator<=(const A& a, const B& b) {
  return !is_less(C(b), C(a));
}
template <class A, class B, class C = Common<A, B>>
constexpr bool operator>=(const A& a, const B& b) {
  return !is_less(C(a), C(b));
}
template <RangedScalar A, class B, class C = Common<A, B>>
constexpr bool operator==(const A& a, const B& b) {
  return is_equal(C(a), C(b));
}

// A compound assignment works in the common type, and converts back. With a built-in number on the
// left it compiles too, so that the conversion can tell the user why it has no proof.

template <class A, class B>
  requires Operands<A, B>
constexpr A& operator+=(A& a, const B& b) {
  a = static_cast<A>(a + b);
  return a;
}
template <class A, class B>
  requires Operands<A, B>
constexpr A& operator-=(A& a, const B& b) {
  a = static_cast<A>(a - b);
  return a;
}
template <class A, class B>
  requires Operands<A, B>
constexpr A& operator*=(A& a, const B& b) {
  a = static_cast<A>(a * b);
  return a;
}
template <class A, class B>
  requires Operands<A, B>
constexpr A& operator/=(A& a, const B& b) {
  a = static_cast<A>(a / b);
  return a;
}

template <RangedScalar A>
constexpr A& operator++(A& a) {
  a += 1;
  return a;
}
template <RangedScalar A>
constexpr A& operator--(A& a) {
  a -= 1;
  return a;
}
template <RangedScalar A>
constexpr A operator++(A& a, int) {
  const A before = a;
  a += 1;
  return before;
}
template <RangedScalar A>
constexpr A operator--(A& a, int) {
  const A before = a;
  a -= 1;
  return before;
}

/// For std::common_type, which unlike arithmetic does not promote two of a kind.
template <class A, class B>
struct CommonType {
  // NOLINTNEXTLINE(readability-identifier-naming): the standard's name
  using type = Like<std::common_type_t<NumberOf<A>, NumberOf<B>>, A, B>;
};

}  // namespace ranged

/// `static_cast<To>(value)`, in a form that the proofs of rounding and overflow can follow.
template <class To, class From>
  requires ranged::RangedScalar<From> || ranged::BuiltInConstant<From>
constexpr auto cast(const From& value) {
  if constexpr (ranged::RangedScalar<From>)
    return ranged::Like<To, From>(value);
  else
    return static_cast<To>(value);
}

}  // namespace lsqed

template <class A, class B>
  requires lsqed::ranged::Operands<A, B>
struct std::common_type<A, B> : lsqed::ranged::CommonType<A, B> {};
