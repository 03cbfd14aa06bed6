#pragma once

#include <array>
#include <boost/hana/basic_tuple.hpp>

#include <lsqed/lsqed.hpp>

// Small datasets, each of a kind that could break something. To add one, define it and list it.

namespace lsqed::proofs {

inline constexpr Dataset perfect_line{std::array{1, 2, 3}, std::array{3, 5, 7}};

inline constexpr char noisy_text[] = R"(hours,marks
0.5,   7.25
1.75, 12.1
3,    16.98
4.2,  26
6.05, 33.4
)";
inline constexpr auto noisy = read_table<noisy_text>();

inline constexpr Dataset negative_and_zero_x{std::array{-3.0, -0.1, 0.0, 2.5},
                                             std::array{4.0, 0.3, -1.0, -6.0}};

inline constexpr Dataset timestamps{std::array{1'800'000'000, 1'800'000'060, 1'800'000'180},
                                    std::array{20, 21, 24}};

inline constexpr Dataset two_features{
    std::array<std::array<int, 2>, 5>{{{1, 4}, {2, -1}, {3, 0}, {5, 2}, {-2, 1}}},
    std::array{7, 0, 4, 13, -3}};

inline constexpr Dataset cubic{powers<3>(std::array{-2, -1, 0, 1, 3}), std::array{-9, 0, 1, 1, 20}};

inline constexpr Dataset through_the_origin{std::array{2, 3, 7}, std::array{3, 5, 10},
                                            Intercept::none};

inline constexpr Dataset one_row{std::array{3}, std::array{5}};

inline constexpr Dataset x_all_zero{std::array{0, 0, 0}, std::array{1, 2, 6}};

inline constexpr Dataset constant_x{std::array{0.3, 0.3, 0.3}, std::array{1.0, 2.0, 6.0}};

inline constexpr Dataset dependent_columns{
    std::array<std::array<int, 2>, 4>{{{1, 2}, {2, 4}, {3, 6}, {5, 10}}}, std::array{2, 3, 7, 9}};

inline constexpr Dataset fewer_rows_than_parameters{
    std::array<std::array<int, 3>, 2>{{{1, 2, 3}, {4, 0, -1}}}, std::array{5, 2}};

inline constexpr Dataset zero_hessian{std::array{0, 0}, std::array{1, 4}, Intercept::none};

inline constexpr Dataset weighted_rows{
    std::array{1, 2, 3, 4, 5},
    weighted(std::array{1, 3, 2, 5, 9}, std::array{0.5, 2.0, 3.0, 1.25, 0.0})};

inline constexpr Dataset ridge_on_dependent_columns{dependent_columns.x, dependent_columns.y,
                                                    ridge(Rational(1, 3))};

inline constexpr Dataset penalised_bias{weighted_rows.x, weighted_rows.y,
                                        ridge(2, Intercept::penalised)};

/// A dataset with its name in the report.
template <const auto& Data, Text Name>
struct Named : On<Data> {
  static constexpr const char* name = Name.characters;
};

inline constexpr boost::hana::basic_tuple<
    Named<perfect_line, "perfect line">, Named<noisy, "noisy line">,
    Named<negative_and_zero_x, "negative and zero x">, Named<timestamps, "timestamps">,
    Named<two_features, "two features">, Named<cubic, "cubic">,
    Named<through_the_origin, "no intercept">, Named<one_row, "one row">,
    Named<x_all_zero, "x all zero">, Named<constant_x, "constant x">,
    Named<dependent_columns, "dependent columns">,
    Named<fewer_rows_than_parameters, "fewer rows than parameters">,
    Named<zero_hessian, "zero Hessian">, Named<weighted_rows, "weights">,
    Named<ridge_on_dependent_columns, "ridge on dependent columns">,
    Named<penalised_bias, "weights and a penalised b">>
    datasets{};

}  // namespace lsqed::proofs
