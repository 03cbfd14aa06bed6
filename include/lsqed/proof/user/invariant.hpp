#pragma once

#include <cstddef>

#include <lsqed/exact/minors.hpp>
#include <lsqed/proof/user/on_numbers.hpp>
#include <lsqed/proof/user/plain_number.hpp>
#include <lsqed/proof/user/state.hpp>

// An invariant gives the state from the sums over the rows so far. Most states are made of a few
// familiar quantities, so the prover guesses one from a sample. Induction then proves the guess,
// which therefore need not be trusted.

namespace lsqed {

/// The sums over one row or more, as a user's invariant receives them. Each term has its row's
/// weight. With several features, x and xy are arrays, and xx is an array of arrays.
template <class T, std::size_t Features = 1>
struct Totals {
  using Scalar = T;

  T n;  ///< The number of rows, or their total weight.
  user::Row<T, Features> x;
  T y;
  user::Row<user::Row<T, Features>, Features> xx;
  user::Row<T, Features> xy;
  T yy;

  constexpr explicit Totals(const Symmetric<T, Features + 2>& sums)
      : n(sums(Features, Features)),
        x(),
        y(sums(Features + 1, Features)),
        xx(),
        xy(),
        yy(sums(Features + 1, Features + 1)) {
    for (std::size_t i = 0; i < Features; ++i) {
      user::entry(x, i) = sums(i, Features);
      user::entry(xy, i) = sums(i, Features + 1);
      for (std::size_t j = 0; j < Features; ++j) user::entry(user::entry(xx, i), j) = sums(i, j);
    }
  }
};

namespace user {

/// A function of the sums over the columns (x, 1, y).
struct Quantity {
  enum class Kind { sum, comoment, residual_sum, squared_residuals, inverse, coefficient };

  Kind kind = Kind::sum;
  std::size_t i = 0, j = 0;
  bool mean = false;  ///< It is divided by U.

  template <class T, Coverage Scope>
  constexpr T of(const Symmetric<T, Scope.features + 2>& sums,
                 const ModelArguments<T, Scope>& at) const {
    if (!mean) return whole(sums, at);
    return whole(sums, at) / sums(Scope.features, Scope.features);
  }

 private:
  template <class T, Coverage Scope>
  constexpr T whole(const Symmetric<T, Scope.features + 2>& sums,
                    const ModelArguments<T, Scope>& at) const {
    constexpr std::size_t ones = Scope.features, y = ones + 1, n = Scope.parameters();
    if (kind == Kind::sum) return sums(i, j);
    if (kind == Kind::comoment)
      return sums(i, j) - sums(i, ones) * sums(j, ones) / sums(ones, ones);
    if (kind == Kind::residual_sum || kind == Kind::squared_residuals) {
      Vector<T, y + 1> residual;  // As a combination of the columns.
      for (std::size_t k = 0; k < ones; ++k) residual.push_back(feature(at.w, k));
      residual.push_back(at.b);
      residual.push_back(T(-1));
      if (kind == Kind::squared_residuals) return quadratic_form(sums, residual);
      return (sums * residual)[i];
    }
    const auto matrix = at.penalised(sums);
    if (kind == Kind::inverse) return cofactor(matrix, n, i, j) / determinant(matrix, n);
    T top{};
    for (std::size_t k = 0; k < n; ++k) top += cofactor(matrix, n, i, k) * matrix(k, y);
    return top / determinant(matrix, n);
  }
};

/// A member is a multiple of a quantity, added to the member's first value or not.
struct Guess {
  bool found = false;
  bool from_start = true;
  int halves = 0;
  Quantity quantity;
};

template <class Machine, Coverage Scope>
constexpr auto familiar_quantities() {
  using enum Quantity::Kind;
  constexpr std::size_t columns = Scope.features + 2;
  Vector<Quantity, 4 * columns*(columns + 1)> all;
  for (const bool mean : {false, true}) {
    for (std::size_t i = 0; i < columns; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        all.push_back({sum, i, j, mean});
        all.push_back({comoment, i, j, mean});
      }
      if (!Machine::is_stream) all.push_back({residual_sum, i, 0, mean});
    }
    if (!Machine::is_stream) all.push_back({squared_residuals, 0, 0, mean});
  }
  if (!Machine::is_stream || !Scope.always_unique()) return all;
  for (std::size_t i = 0; i < Scope.parameters(); ++i) {
    all.push_back({coefficient, i});
    for (std::size_t j = 0; j <= i; ++j) all.push_back({inverse, i, j});
  }
  return all;
}

/// `values` are those of the quantities on the sample.
constexpr Guess guess_member(double start, double end, const auto& quantities, const auto& values) {
  constexpr double tolerance = 1e-7;
  if (magnitude(end - start) < tolerance) return {true, true, 0, {}};
  for (const int halves : {2, -2, 4, -4, 1}) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      const double rest = end - halves * values[k] / 2;
      if (-tolerance < rest && rest < tolerance) return {true, false, halves, quantities[k]};
      if (start - tolerance < rest && rest < start + tolerance)
        return {true, true, halves, quantities[k]};
    }
  }
  return {};
}

/// A guess for each member of the state, from a run on a few rows.
template <class Machine, Coverage Scope>
constexpr auto guess_invariant() {
  using T = PlainNumber<double>;
  constexpr std::size_t sample_rows = Scope.features + 6;
  UnevenNumbers<double> numbers;
  const ModelArguments<T, Scope> at(numbers);
  auto first = Machine::start(at);
  auto last = first;
  Symmetric<T, Scope.features + 2> sums(Scope.features + 2);
  for (std::size_t i = 0; i < sample_rows; ++i) {
    const InputRows<T, Scope, 1> row(numbers);
    Machine::add(last, row, at);
    sums = sums + row.sums();
  }

  const auto quantities = familiar_quantities<Machine, Scope>();
  Vector<double, decltype(quantities)::capacity> values;
  for (const Quantity& quantity : quantities)
    values.push_back(static_cast<double>(quantity.of(sums, at)));
  const auto starts = members_of<T>(first);
  const auto ends = members_of<T>(last);
  Vector<Guess, decltype(starts)::capacity> guesses;
  for (std::size_t k = 0; k < starts.size(); ++k)
    guesses.push_back(guess_member(static_cast<double>(*starts[k]), static_cast<double>(*ends[k]),
                                   quantities, values));
  return guesses;
}

template <class Machine, Coverage Scope>
concept Guessable = requires {
  typename std::enable_if_t<[](const auto& guesses) {
    for (const Guess& guess : guesses)
      if (!guess.found) return false;
    return true;
  }(guess_invariant<Machine, Scope>())>;
};

template <class Machine, Coverage Scope>
inline constexpr auto guesses_for = guess_invariant<Machine, Scope>();

/// The state after rows with these sums, by the user's invariant or the guessed one.
template <class Machine, Coverage Scope>
constexpr auto state_after(const Symmetric<Symbol, Scope.features + 2>& sums,
                           const ModelArguments<Symbol, Scope>& at) {
  if constexpr (Machine::has_invariant) {
    return decltype(Machine::start(at))(
        Machine::invariant(Totals<Symbol, Scope.features>(sums), at));
  } else {
    auto state = Machine::start(at);
    const auto members = members_of<Symbol>(state);
    for (std::size_t k = 0; k < members.size(); ++k) {
      const Guess& guess = guesses_for<Machine, Scope>[k];
      if (!guess.from_start) *members[k] = 0;
      if (guess.halves != 0) *members[k] += guess.quantity.of(sums, at) * guess.halves / 2;
    }
    return state;
  }
}

}  // namespace user
}  // namespace lsqed
