#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/model/convention.hpp>
#include <lsqed/symbolic/polynomial.hpp>
#include <lsqed/symbolic/trace.hpp>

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

// The same for errors that are not lsqed's own, such as a template passed by name.
static_assert(!refused<void>);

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

template <Convention Followed, class Witness>
struct FollowsConvention {
  constexpr operator bool() const {
    static_assert(user::refused<Witness>,
                  "lsqed: your function is off by exactly the factor of the convention named here. "
                  "Set .convention to it if that is meant");
    return true;
  }
};

template <class Function>
struct NotGeneric {
  constexpr operator bool() const {
    static_assert(user::refused<Function>,
                  "lsqed: your function is not generic, or takes other arguments than its Coverage "
                  "says. Make it a lambda whose parameters are auto; x and y are spans. An audit "
                  "in your build can check it as it is: docs/proving.md");
    return true;
  }
};

template <Obstacle Cause, class Rows>
struct CannotRunOnSymbols {
  static constexpr Obstacle cause = Cause;

  template <Obstacle Other>
  static constexpr bool is_not = user::refused<Rows> || Cause != Other;

  constexpr operator bool() const {
    static_assert(is_not<Obstacle::comparison>,
                  "lsqed: your function compares values in a way that depends on the data. Branch "
                  "on sizes only, and guard a divisor with == 0, not with a tolerance. An audit in "
                  "your build can check it as it is: docs/proving.md");
    static_assert(is_not<Obstacle::accumulator>,
                  "lsqed: your function sums into a double or another built-in number. Give the "
                  "accumulator the type of the data. An audit in your build can check it as it is: "
                  "docs/proving.md");
    static_assert(is_not<Obstacle::conversion>,
                  "lsqed: your function turns a value into a double. Declare that variable or "
                  "parameter auto; for std::pow, std::fma or std::abs, write `using std::pow;` and "
                  "call pow. An audit in your build can check it as it is: docs/proving.md");
    static_assert(is_not<Obstacle::exponent>,
                  "lsqed: your function calls pow with an exponent that is not a whole number. An "
                  "audit in your build can check it: docs/proving.md");
    static_assert(is_not<Obstacle::divisor>,
                  "lsqed: your function divides by data that may be zero where there is an answer, "
                  "as a sum of x or a difference of two rows may. Divide by the count, the total "
                  "weight or, in a fit, the spread of x or a determinant. An audit in your build "
                  "can check it as it is: docs/proving.md");
    static_assert(is_not<Obstacle::zero_divisor>,
                  "lsqed: your function divides by zero on so many rows, or when a running fit is "
                  "empty. Guard that case");
    static_assert(is_not<Obstacle::not_constant>,
                  "lsqed: the compiler cannot run your function. Mark all that it calls constexpr; "
                  "for std::pow, std::fma or std::abs, write `using std::pow;` and call pow. Or it "
                  "reads an uninitialised value, leaves an array, or passes the step limit: lower "
                  ".rows. An audit in your build can check it as it is: docs/proving.md");
    static_assert(is_not<Obstacle::none>,
                  "lsqed: your function is not proved, though no small input refutes it. An audit "
                  "in your build can check it: docs/proving.md");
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

/// The parts of a proof by induction, to name the one that fails.
enum class Induction {
  state,  ///< It is not made of the scalar alone, or is not a Fold or a running fit at all.
  guess,  ///< A member is none of the usual sums, means and moments.
  first_row,
  next_row,
  result,
  zero_weight,
  remove,
  merge,
  empty,  ///< Merging with no rows, or removing the last.
  holds,
};

template <Induction Failed>
struct NoInduction {
  constexpr operator bool() const {
    constexpr bool no = user::refused<NoInduction>;
    static_assert(no || Failed != Induction::state,
                  "lsqed: this is not proved for all row counts. That needs a Fold or a running "
                  "fit whose members, the count too, are all of the data's type, and are public or "
                  "listed by state(): docs/fits.md");
    static_assert(no || Failed != Induction::guess,
                  "lsqed: this is not proved for all row counts, as a member of its state is none "
                  "of the usual sums, means and moments. Give an invariant: docs/fits.md");
    static_assert(no || Failed == Induction::state || Failed == Induction::guess,
                  "lsqed: this is not proved for all row counts, as the part named here is not "
                  "shown to agree with the invariant: docs/fits.md");
    return true;
  }
};

}  // namespace lsqed
