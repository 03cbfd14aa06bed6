#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lsqed/exact/error.hpp>
#include <lsqed/ranges/whole_range.hpp>
#include <lsqed/reference/precision.hpp>

// What one run of a user's function on ranges has met. Every value that comes from an input points
// to it, so a fault counts even in a value that is thrown away.

namespace lsqed::ranged {

enum class FaultCause {
  none,
  does_not_fit,
  zero_divisor,
  shift_count,
  comparison,      ///< Of floating-point values, which rounding could turn either way.
  too_many_paths,  ///< Through comparisons of integers.
  left_the_ranges,
  stopped,  ///< The run on ranges is not a constant expression.
  differs_on_numbers,
};

struct ArithmeticFault {
  FaultCause cause = FaultCause::none;
  Wide low = 0;
  Wide high = 0;
  int bits = 0;  ///< This and the next two name the type in which it happened.
  bool is_signed = false;
  bool is_floating = false;
};

template <class V>
constexpr ArithmeticFault fault_in(FaultCause cause, auto low, auto high) {
  return {cause,
          static_cast<Wide>(low),
          static_cast<Wide>(high),
          CHAR_BIT * sizeof(V),
          std::is_signed_v<V>,
          std::is_floating_point_v<V>};
}

/// The answers to the comparisons that ranges leave open. Runs go through every list of them.
class Branches {
 public:
  static constexpr std::size_t longest = 64;

  constexpr bool is_full() const { return asked_ == longest; }

  constexpr bool answer() {
    const bool yes = (answers_ >> asked_) % 2 != 0;
    ++asked_;
    return yes;
  }

  /// Turns the last "no" into "yes" and forgets what came after. False when none is left.
  constexpr bool advance() {
    while (asked_ != 0) {
      --asked_;
      const std::uint64_t bit = std::uint64_t{1} << asked_;
      answers_ ^= bit;
      if ((answers_ & bit) == 0) continue;
      asked_ = 0;
      return true;
    }
    return false;
  }

 private:
  std::uint64_t answers_ = 0;
  std::size_t asked_ = 0;
};

struct Trace {
  /// What a comparison on this path has shown of one integer, and so of its copies.
  struct Fact {
    std::size_t id = 0;
    WholeRange range{};
  };

  Branches path{};
  ArithmeticFault fault{};
  bool follows_sample = true;  ///< Whether the sample input takes this path.
  bool calls_libm = false;
  std::size_t ids = 0;
  std::size_t fact_count = 0;
  Fact facts[2 * Branches::longest]{};

  constexpr std::size_t new_id() {
    ++ids;
    return ids;
  }

  constexpr void learn(std::size_t id, WholeRange range) {
    if (id == 0) return;
    facts[fact_count] = {id, range};
    ++fact_count;
  }

  constexpr WholeRange narrowed(std::size_t id, WholeRange range) const {
    for (std::size_t i = 0; i < fact_count; ++i)
      if (facts[i].id == id) range = intersection(range, facts[i].range);
    return range;
  }
};

/// Keeps the first fault. One among constants alone has no trace, and ends the evaluation.
constexpr void report(Trace* trace, const ArithmeticFault& fault) {
  if (trace == nullptr) fail("lsqed: a constant does not fit its type, or divides by zero");
  if (trace->fault.cause == FaultCause::none) trace->fault = fault;
  trace->fact_count = 0;  // They are not true of the harmless values that the run goes on with.
}

}  // namespace lsqed::ranged
