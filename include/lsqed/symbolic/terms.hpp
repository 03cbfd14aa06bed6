#pragma once

#include <cstddef>
#include <cstdint>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/integer.hpp>

// The terms of a polynomial, and the one routine that adds lists of them.

namespace lsqed {

/// A variable is a prime, and a monomial is the product of its variables. Monomials then
/// multiply as integers do, and multiplying by one keeps their order.
struct Variable {
  std::uint32_t prime = 2;

  constexpr Variable next() const {
    std::uint32_t candidate = prime + 1;
    while (has_divisor(candidate)) ++candidate;
    return {candidate};
  }

 private:
  static constexpr bool has_divisor(std::uint32_t number) {
    for (std::uint32_t divisor = 2; divisor * divisor <= number; ++divisor)
      if (number % divisor == 0) return true;
    return false;
  }
};

namespace detail {

using Monomial = UInt128;

constexpr Monomial product(Monomial a, Monomial b) {
  Monomial result = 0;
  if (product_overflows(a, b, result)) fail("lsqed: a polynomial's degree is too high");
  return result;
}

/// The variables that two monomials share, by Euclid's algorithm.
constexpr Monomial shared_factor(Monomial a, Monomial b) {
  return b == 0 ? a : shared_factor(b, a % b);
}

template <ExactInteger Z>
struct Term {
  Monomial monomial;
  Z coefficient;

  constexpr bool operator==(const Term&) const = default;

  constexpr Term times(const Term& other) const {
    return {product(monomial, other.monomial), coefficient * other.coefficient};
  }

  constexpr bool divides(const Term& other) const {
    if (other.monomial % monomial != 0) return false;
    return coefficient.is_one() || (other.coefficient % coefficient).sign() == 0;
  }

  constexpr Term over(const Term& factor) const {
    return {monomial / factor.monomial, coefficient / factor.coefficient};
  }

  /// The least term whose product with this one is a multiple of `divisor`. Both are positive.
  constexpr Term missing_from(const Term& divisor) const {
    return {divisor.monomial / shared_factor(monomial, divisor.monomial),
            missing_factor(coefficient, divisor.coefficient)};
  }
};

/// A sum of terms, in increasing order of monomial and with no zero coefficient.
template <ExactInteger Z, std::size_t Capacity>
struct Terms {
  /// An unused slot holds no integer, so compilers spend nothing on it.
  union Slot {
    bool unused;
    Term<Z> term;
  };

  Slot slots[Capacity]{};
  std::size_t size = 0;

  /// For a term whose monomial is above all that are here.
  constexpr void append(const Term<Z>& term) {
    if (term.coefficient.sign() == 0) return;
    if (size == Capacity) fail("lsqed: a polynomial has too many terms");
    slots[size] = Slot{.term = term};
    ++size;
  }

  /// Adds factor · other. The lists are merged in place from the back, so that no term is copied
  /// more than once, and the terms below all the new ones are not touched.
  constexpr void add(const Terms& other, const Term<Z>& factor) {
    if (other.size == 0) return;
    // If the highest product fits, all do.
    product(other.slots[other.size - 1].term.monomial, factor.monomial);
    std::size_t unmoved = size;  // So many of the old terms are still where they were.
    size += other.size - count_shared(other, factor.monomial);
    if (size > Capacity) fail("lsqed: a polynomial has too many terms");

    std::size_t place = size;  // The merged terms fill the slots from here up.
    bool cancelled = false;
    const bool scaled = !factor.coefficient.is_one();
    for (std::size_t j = other.size; j != 0; --j) {
      Slot next = other.slots[j - 1];
      next.term.monomial *= factor.monomial;
      if (scaled) next.term.coefficient = next.term.coefficient * factor.coefficient;
      while (unmoved != 0 && slots[unmoved - 1].term.monomial > next.term.monomial) {
        --unmoved;
        --place;
        slots[place] = Slot(slots[unmoved]);
      }
      if (unmoved != 0 && slots[unmoved - 1].term.monomial == next.term.monomial) {
        --unmoved;
        next.term.coefficient += slots[unmoved].term.coefficient;
        if (next.term.coefficient.sign() == 0) cancelled = true;
      }
      --place;
      slots[place] = next;
    }
    if (cancelled) drop_zeros(unmoved);
  }

  /// The greatest term that divides `start` and every term here. It is positive.
  constexpr Term<Z> common_factor(Term<Z> start) const {
    for (std::size_t i = 0; i < size; ++i) {
      if (start.monomial == 1 && start.coefficient.is_one()) break;
      const Term<Z>& term = slots[i].term;
      start = {shared_factor(start.monomial, term.monomial),
               gcd(start.coefficient, term.coefficient)};
    }
    return start;
  }

  /// Divides every term by one that divides them all.
  constexpr void divide(const Term<Z>& factor) {
    if (factor.monomial == 1 && factor.coefficient.is_one()) return;
    for (std::size_t i = 0; i < size; ++i) slots[i].term = slots[i].term.over(factor);
  }

  /// Long division, from the highest term down. It changes nothing unless it leaves no remainder.
  constexpr bool divide_exactly(const Terms& divisor) {
    if (size == 0) return true;
    const Term<Z>& highest = divisor.slots[divisor.size - 1].term;
    if (!divisor.slots[0].term.divides(slots[0].term)) return false;
    if (!highest.divides(slots[size - 1].term)) return false;
    Terms rest = *this;
    Terms descending;
    while (rest.size != 0) {
      if (!highest.divides(rest.slots[rest.size - 1].term)) return false;
      const Term<Z> next = rest.slots[rest.size - 1].term.over(highest);
      descending.append(next);
      rest.add(divisor, {next.monomial, -next.coefficient});
    }
    size = 0;
    for (std::size_t i = descending.size; i != 0; --i) append(descending.slots[i - 1].term);
    return true;
  }

 private:
  /// How many monomials of factor · other are here already.
  constexpr std::size_t count_shared(const Terms& other, Monomial factor) const {
    std::size_t shared = 0;
    std::size_t i = size;
    for (std::size_t j = other.size; i != 0 && j != 0; --j) {
      const Monomial wanted = other.slots[j - 1].term.monomial * factor;
      while (i != 0 && slots[i - 1].term.monomial > wanted) --i;
      if (i != 0 && slots[i - 1].term.monomial == wanted) ++shared;
    }
    return shared;
  }

  constexpr void drop_zeros(std::size_t first) {
    const std::size_t end = size;
    size = first;
    for (std::size_t i = first; i < end; ++i) append(slots[i].term);
  }
};

}  // namespace detail
}  // namespace lsqed
