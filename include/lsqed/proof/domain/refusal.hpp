#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/user/refusal.hpp>
#include <lsqed/ranges/trace.hpp>

// How the provers of rounding and overflow say no.

namespace lsqed {

template <class Output, class Rows, shown::bound Bound, shown::limit Limit>
struct BoundAboveLimit {
  constexpr operator bool() const {
    static_assert(user::refused<Output>,
                  "lsqed: the rounding error that can be proved for this output, at this row "
                  "count, is above the limit");
    return true;
  }
};

template <class Type, class Rows, class Range>
struct DoesNotFit {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: with so many rows a value has this range, which does not fit this type. "
                  "If the type is unsigned, look for a signed value beside a size_t");
    return true;
  }
};

template <class Rows, class Range>
struct DivisorMayBeZero {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: with so many rows a divisor has this range, which includes zero. Narrow "
                  "the domain, or guard an integer divisor: if (divisor == 0) return ...");
    return true;
  }
};

template <class Type, class Rows, class Range>
struct ShiftOutOfRange {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: the count of a shift has this range, but must be at least 0 and below "
                  "the width of this type");
    return true;
  }
};

template <class Rows>
struct BranchesOnValues {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: your function compares floating-point values that can go either way, or "
                  "integers along more than 128 paths. Unqualified min, max, clamp and abs need no "
                  "branch");
    return true;
  }
};

template <class Type, class Rows>
struct ConvertsToBuiltIn {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: a value is converted to this built-in type, where its range is lost. "
                  "Declare it with auto or decltype, convert it with lsqed::cast, and call pow, "
                  "fma and abs unqualified");
    return true;
  }
};

template <class Rows>
struct CannotRunOnRanges {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: the compiler cannot run your function on ranges with so many rows. It "
                  "may read an uninitialised value, leave an array, overflow or divide by zero in "
                  "its constants, call what is not constexpr, such as std::pow for pow, or pass "
                  "the step limit");
    return true;
  }
};

template <class Type, class Rows>
struct DiffersOnNumbers {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: on this type and so many rows your function does not do what it does on "
                  "ranges. Look for an overload, sizeof or a type trait, an uninitialised value, "
                  "or an fma without `using std::fma`");
    return true;
  }
};

template <class Rows, class Budget>
struct TooManyRowCounts {
  constexpr operator bool() const {
    static_assert(user::refused<Rows>,
                  "lsqed: each row count is a run of its own, and together they have more rows "
                  "than .row_budget. Raise it, write the function as a Fold, or name fewer counts: "
                  ".rows = {first, last, step}");
    return true;
  }
};

template <class Argument>
struct BadDomain {
  constexpr operator bool() const {
    static_assert(user::refused<Argument>,
                  "lsqed: the domain needs {low, high} for this argument, in order and of values "
                  "that the type holds. Rows start at 1 or more, and a step must reach the last");
    return true;
  }
};

template <class Type>
struct CannotCall {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: the function must be generic, and take (x), (x, w, b), (x, y), "
                  "(x, y, w, b) or (x, y, w, b, alpha)");
    return true;
  }
};

template <class Type>
struct NotStrictArithmetic {
  constexpr operator bool() const {
    static_assert(user::refused<Type>,
                  "lsqed: no bound holds under -ffast-math or excess precision, where the compiler "
                  "may compute something other than what is written");
    return true;
  }
};

namespace ranged {

template <ArithmeticFault Found>
constexpr auto type_of() {
  using Narrow = std::conditional_t<Found.bits == 8, std::int8_t, std::int16_t>;
  using Broad = std::conditional_t<Found.bits == 32, std::int32_t, std::int64_t>;
  using Signed = std::conditional_t < Found.bits<32, Narrow, Broad>;
  if constexpr (Found.is_floating)
    return std::conditional_t<Found.bits == 32, float, double>{};
  else
    return std::conditional_t<Found.is_signed, Signed, std::make_unsigned_t<Signed>>{};
}

/// As whole numbers, wherever compilers print them well.
template <ArithmeticFault Found>
constexpr auto range_of() {
  constexpr Wide limit = 0x1p63L;
  if constexpr (!Found.is_floating && -limit < Found.low && Found.high < limit)
    return shown::range<static_cast<std::int64_t>(Found.low),
                        static_cast<std::int64_t>(Found.high)>{};
  else
    return shown::range<Found.low, Found.high>{};
}

/// The refusal for a fault, in a proof about the type V.
template <class V, ArithmeticFault Found, std::size_t Count>
constexpr auto refusal_for() {
  using Type = decltype(type_of<Found>());
  using Rows = shown::rows<Count>;
  using Values = decltype(range_of<Found>());
  if constexpr (Found.cause == FaultCause::does_not_fit)
    return std::type_identity<DoesNotFit<Type, Rows, Values>>{};
  else if constexpr (Found.cause == FaultCause::zero_divisor)
    return std::type_identity<DivisorMayBeZero<Rows, Values>>{};
  else if constexpr (Found.cause == FaultCause::shift_count)
    return std::type_identity<ShiftOutOfRange<Type, Rows, Values>>{};
  else if constexpr (Found.cause == FaultCause::comparison ||
                     Found.cause == FaultCause::too_many_paths)
    return std::type_identity<BranchesOnValues<Rows>>{};
  else if constexpr (Found.cause == FaultCause::left_the_ranges)
    return std::type_identity<ConvertsToBuiltIn<Type, Rows>>{};
  else if constexpr (Found.cause == FaultCause::stopped)
    return std::type_identity<CannotRunOnRanges<Rows>>{};
  else
    return std::type_identity<DiffersOnNumbers<V, Rows>>{};
}

}  // namespace ranged
}  // namespace lsqed
