#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/lsqed.hpp>

// A problem of the NIST Statistical Reference Datasets for linear least squares. The data, the
// model and the certified values are all read from its .dat file.

namespace lsqed::proofs {

struct Certified {
  struct Parameter {
    std::string_view estimate, standard_deviation;
  };

  Vector<Parameter, 16> parameters;  ///< B0, where there is one, and then B1 on.
  Intercept intercept = Intercept::none;
  std::string_view residual_sd, r_squared;

  constexpr explicit Certified(std::string_view file) {
    for (table::Cursor cursor{file.data(), file.data() + file.size(), ' '}; !cursor.done();) {
      std::string_view words[3];
      const std::size_t count = read_words(cursor, words);
      if (count == 3 && words[0].starts_with('B') && table::is_number(words[1])) {
        if (words[0] == "B0") intercept = Intercept::fitted;
        parameters.push_back({words[1], words[2]});
      }
      if (count == 3 && words[1] == "Deviation" && table::is_number(words[2]))
        residual_sd = words[2];
      if (count == 2 && words[0] == "R-Squared") r_squared = words[1];
    }
  }

  constexpr std::size_t features() const {
    return parameters.size() - parameter_count(0, intercept);
  }

  /// lsqed puts the intercept last.
  constexpr const Parameter& parameter(std::size_t k) const {
    return parameters[(k + parameter_count(0, intercept)) % parameters.size()];
  }

 private:
  static constexpr std::size_t read_words(table::Cursor& cursor, std::string_view (&words)[3]) {
    std::size_t count = 0;
    cursor.read_row([&](std::size_t, const table::TextField& field) {
      if (count < 3) words[count] = field.text;
      ++count;
    });
    return count;
  }
};

template <const auto& File>
inline constexpr Certified certified{File};

/// With one predictor and more weights than one, the model is a polynomial.
template <const auto& File>
inline constexpr auto nist_moments = [] {
  const auto data = read_table<File, "all", "1">();
  if constexpr (static_features<decltype(data.x)> == 1)
    return moments(powers<certified<File>.features()>(data.x), data.y);
  else
    return moments(data.x, data.y);
}();

template <const auto& File>
inline constexpr NormalEquations nist_solution{
    Quadratic(nist_moments<File>, certified<File>.intercept)};

template <const auto& File>
constexpr bool estimates_are_certified() {
  const auto& solution = nist_solution<File>;
  for (std::size_t k = 0; k < solution.size(); ++k)
    if (!rounds_to(solution.coefficient(k, solution.sums().target()),
                   certified<File>.parameter(k).estimate))
      return false;
  return solution.size() == certified<File>.parameters.size();
}

template <const auto& File>
constexpr bool standard_deviations_are_certified() {
  const auto& solution = nist_solution<File>;
  for (std::size_t k = 0; k < solution.size(); ++k)
    if (!root_rounds_to(*solution.variance(k), certified<File>.parameter(k).standard_deviation))
      return false;
  return true;
}

}  // namespace lsqed::proofs
