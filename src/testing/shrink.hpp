#pragma once

#include <utility>
#include <vector>

#include <lsqed/testing/generators.hpp>

#include "runtime/reference/random.hpp"

// Every candidate has fewer rows, fewer features or numbers of fewer bits, so shrinking ends.

namespace lsqed::testing {

using runtime::Random;

template <Binary T>
std::vector<Sample<T>> simpler(const Sample<T>& sample);
template <Binary T>
std::vector<Point<T>> simpler(const Point<T>& point);
template <Binary T>
std::vector<Scalar<T>> simpler(const Scalar<T>& scalar);

/// Generates `make(random, size)`, and shrinks it through the simpler values that are still
/// `valid`.
template <class Value>
rc::Gen<Value> generator(const char* name, std::function<Value(Random&, int)> make,
                         std::function<bool(const Value&)> valid) {
  const auto shrinks = [valid = std::move(valid)](const Value& value) {
    return rc::seq::filter(rc::seq::fromContainer(simpler(value)), valid);
  };
  return rc::Gen<Value>([make = std::move(make), shrinks](rc::Random source, int size) {
           Random random(source.next());
           return rc::shrinkable::shrinkRecur(make(random, size), shrinks);
         })
      .as(name);
}

}  // namespace lsqed::testing
