#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/symbolic/polynomial.hpp>

// How a prover says no. A check returns a type: std::true_type, or one whose name and arguments
// tell what is wrong and whose conversion to bool stops the build.

namespace lsqed {

namespace user {

/// False, but only after using each operator of the exact types. Once g++
/// has met an error it instantiates no more of them, and would bury it in warnings that they are
/// undefined.
template <class Reason, class P = Polynomial, class Z = typename P::IntegerType>
inline constexpr bool refused = [] {
  const Z z = 3;
  const BasicRational<Z> q = 3;
  const P p = 3;
  const bool integers = ((z + z - -z) * z / z % z << 1 >> 1) < gcd(z, z) && z == z * 1;
  const bool rationals = (q + q - -q) * q / q > q && q == q * 1;
  return integers && rationals && (p + p - -p) * p / p == p;
}();

using Passed = std::type_identity<std::true_type>;

template <class Result>
inline constexpr bool passed = std::is_same_v<std::remove_const_t<Result>, Passed>;

/// The first of `Checks::at<Index>()`, … that does not pass. Later ones are never compiled.
template <class Checks, std::size_t Index = 0>
constexpr auto first_failure() {
  if constexpr (Index == Checks::count)
    return Passed{};
  else if constexpr (passed<decltype(Checks::template at<Index>())>)
    return first_failure<Checks, Index + 1>();
  else
    return Checks::template at<Index>();
}

}  // namespace user

template <class Output, class Input, shown::got Got, shown::want Want, shown::difference Difference>
struct CounterExample {
  constexpr operator bool() const {
    static_assert(user::refused<Output>, "lsqed: your function is wrong on this input");
    return true;
  }
};

template <class Rows>
struct CannotRunOnSymbols {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: your function cannot run on symbols. It may use std::pow, a comparison "
                  "or a double accumulator, divide by data or by zero, or pass the compiler's step "
                  "limit. An audit in your build can check it: docs/proving.md");
    return true;
  }
};

template <class Scalar, class Output, class Rows, shown::got Got, shown::want Want,
          shown::difference Difference>
struct WrongWhenRun {
  constexpr operator bool() const {
    static_assert(user::refused<Output>,
                  "lsqed: the formula is right for a few rows, but on this type and so many rows "
                  "the code is further off than rounding explains. Declare .precision or .max_rows "
                  "if that is meant. An audit in your build finds a witness: docs/proving.md");
    return true;
  }
};

template <class Scalar, class Rows>
struct CannotRunOnNumbers {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: the compiler cannot run your function on this type and so many rows. It "
                  "may read an uninitialised value, leave an array, overflow or pass the step "
                  "limit. Declare .max_rows if it has a limit; or audit it in your build: "
                  "docs/proving.md");
    return true;
  }
};

template <class Operation>
struct NoInduction {
  constexpr operator bool() const {
    static_assert(
        user::refused<Operation>,
        "lsqed: this fold is right for the row counts tried, but finish(add(sum, row)) is not "
        "finish(sum) plus the row's share for every sum, so it is not proved for all of them");
    return true;
  }
};

}  // namespace lsqed
