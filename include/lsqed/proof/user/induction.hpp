#pragma once

#include <cstddef>
#include <initializer_list>
#include <utility>

#include <lsqed/proof/user/closed_form.hpp>
#include <lsqed/proof/user/invariant.hpp>

// Proves a fold or a running fit for every number of rows. With I(S) the state that the invariant
// gives for the sums S: the first row r leads to I(r), a further one takes I(S) to I(S + r), and
// the result of I(S) is right. The sums are variables, so each part is one run on symbols.
//
// A Machine has start(at), add(state, row, at) and ends_right(state, sums, premises), and may have
// remove(state, row) and merge(state, other).

namespace lsqed::user {

template <class Machine, Coverage Scope>
using StateOf = decltype(Machine::start(std::declval<const ModelArguments<Symbol, Scope>&>()));

/// The variables of one part of an induction, and what is assumed of them.
template <Coverage Scope>
struct Premises {
  using Sums = SymbolicSums<Scope>;
  static constexpr std::size_t ones = Scope.features;

  Hypotheses hypotheses;
  SymbolTrace* trace;
  ModelArguments<Symbol, Scope> at;
  Variables variables = variables_after<Scope, 0>;
  bool always_unique;

  /// A running fit's ridge is positive.
  constexpr Premises(SymbolTrace* record, bool is_stream)
      : trace(record),
        at(Watched{Variables{}, record}),
        always_unique(is_stream && Scope.always_unique()) {
    if (is_stream && Scope.ridge) hypotheses.assume_positive(symbolic_point<Scope>.ridge());
  }

  /// The sums of any rows with this total weight. One that has λ added to it is written as a
  /// variable less λ, which loses nothing and keeps determinants short.
  constexpr Sums any_sums(const Polynomial& total = FreshVariables::total_weight) {
    Sums sums(ones + 2);
    for (Polynomial& sum : sums.entries) sum = variables(Role::any);
    if (always_unique)
      for (std::size_t k = 0; k < ones; ++k) sums(k, k) -= symbolic_point<Scope>.ridge();
    sums(ones, ones) = total;
    return reached(sums);
  }

  /// Assumes what is true of any rows that have some weight.
  constexpr Sums reached(const Sums& sums) {
    hypotheses.assume_positive(sums(ones, ones));
    if (always_unique) assume_unique<Scope>(hypotheses, sums);
    return sums;
  }

  struct AnyRow {
    InputRows<Symbol, Scope, 1> symbols;
    Sums sums;
  };

  /// Its weight is positive.
  constexpr AnyRow any_row() {
    const InputRows<Polynomial, Scope, 1> row(variables);
    AnyRow result{{}, row.sums()};
    set_row(result.symbols, 0, row, trace);
    hypotheses.assume_positive(result.sums(ones, ones));
    return result;
  }

  constexpr Symmetric<Symbol, ones + 2> symbols(const Sums& sums) const {
    Symmetric<Symbol, ones + 2> result(sums.size());
    for (std::size_t k = 0; k < sums.entries.size(); ++k)
      result.entries[k] = {sums.entries[k], trace};
    return result;
  }
};

template <class Machine, Coverage Scope, Induction Part>
class InductionPart {
 public:
  static constexpr SymbolicOutcome outcome(SymbolTrace trace = {}) {
    Premises<Scope> given(&trace, Machine::is_stream);
    trace.hypotheses = &given.hypotheses;
    if (!Scope.weights) given.hypotheses.assume_rows(1);
    const bool holds = check(given);
    return SymbolicOutcome::of(holds, trace);
  }

 private:
  using State = StateOf<Machine, Scope>;
  using Given = Premises<Scope>;

  static constexpr bool removes = requires { requires Machine::removes; };
  static constexpr bool merges = requires { requires Machine::merges; };

  static constexpr bool check(Given& given) {
    using enum Induction;
    if constexpr (Part == first_row) return takes_first_row(Machine::start(given.at), given);
    if constexpr (Part == next_row) return takes_next_row(given);
    if constexpr (Part == result) return ends_right(given);
    if constexpr (Part == zero_weight && Scope.weights)
      return ignores_zero_weight(Machine::start(given.at), given) &&
             ignores_zero_weight(after(given.any_sums(), given), given);
    if constexpr (Part == remove && removes) return removes_row(given);
    if constexpr (Part == merge && merges) return merges_states(given);
    if constexpr (Part == empty) return handles_no_rows(given);
    return true;
  }

  static constexpr State after(const SymbolicSums<Scope>& sums, const Given& given) {
    return state_after<Machine, Scope>(given.symbols(sums), given.at);
  }

  static constexpr bool takes_first_row(State state, Given& given) {
    const auto row = given.any_row();
    const State expected = after(given.reached(row.sums), given);
    Machine::add(state, row.symbols, given.at);
    return same_state(state, expected);
  }

  static constexpr bool takes_next_row(Given& given) {
    const auto row = given.any_row();
    const auto sums = given.any_sums();
    const State expected = after(given.reached(sums + row.sums), given);
    State state = after(sums, given);
    Machine::add(state, row.symbols, given.at);
    return same_state(state, expected);
  }

  static constexpr bool ends_right(Given& given) {
    const auto sums = given.any_sums();
    return Machine::ends_right(after(sums, given), sums, given);
  }

  static constexpr bool ignores_zero_weight(const State& before, Given& given) {
    auto row = given.any_row().symbols;
    row.u[0] *= 0;
    State added = before;
    Machine::add(added, row, given.at);
    State removed = before;
    if constexpr (removes) Machine::remove(removed, row);
    return same_state(added, before) && same_state(removed, before);
  }

  static constexpr bool removes_row(Given& given) {
    const auto row = given.any_row();
    const auto sums = given.any_sums();
    State state = after(given.reached(sums + row.sums), given);
    Machine::remove(state, row.symbols);
    return same_state(state, after(sums, given));
  }

  static constexpr State merged(State state, const State& other) {
    Machine::merge(state, other);
    return state;
  }

  static constexpr bool merges_states(Given& given) {
    const auto first = given.any_sums();
    const auto second = given.any_sums(given.variables(Role::any));
    const State expected = after(given.reached(first + second), given);
    return same_state(merged(after(first, given), after(second, given)), expected);
  }

  /// The state after the only row is removed. It need not be the first state again.
  static constexpr State emptied(Given& given) {
    const auto row = given.any_row();
    State state = after(given.reached(row.sums), given);
    Machine::remove(state, row.symbols);
    return state;
  }

  static constexpr bool handles_no_rows(Given& given) {
    const State fresh = Machine::start(given.at);
    if constexpr (removes) {
      const State used = emptied(given);
      if (!takes_first_row(used, given)) return false;
      if constexpr (Scope.weights)
        if (!ignores_zero_weight(used, given)) return false;
      if constexpr (merges)
        if (!merges_as_nothing(used, given) || !stay_empty(used, fresh) ||
            !stay_empty(fresh, used) || !stay_empty(used, emptied(given)))
          return false;
    }
    if constexpr (merges) return merges_as_nothing(fresh, given) && stay_empty(fresh, fresh);
    return true;
  }

  static constexpr bool merges_as_nothing(const State& none, Given& given) {
    const State some = after(given.any_sums(), given);
    return same_state(merged(none, some), some) && same_state(merged(some, none), some);
  }

  static constexpr bool stay_empty(const State& first, const State& second) {
    const State both = merged(first, second);
    return same_state(both, first) || same_state(both, second);
  }
};

template <class Machine, Coverage Scope, Induction Part>
constexpr Induction first_failing_part() {
  if constexpr (Part == Induction::holds)
    return Induction::holds;
  else if constexpr (outcome_of<InductionPart<Machine, Scope, Part>>.agrees)
    return first_failing_part<Machine, Scope, Induction{static_cast<int>(Part) + 1}>();
  else
    return Part;
}

template <class Machine, Coverage Scope>
constexpr Induction induction() {
  if constexpr (!is_transparent<StateOf<Machine, Scope>>())
    return Induction::state;
  else if constexpr (requires { requires Machine::has_invariant || Guessable<Machine, Scope>; })
    return first_failing_part<Machine, Scope, Induction::first_row>();
  else
    return Induction::guess;
}

}  // namespace lsqed::user
