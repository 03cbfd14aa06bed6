#pragma once

#include <lsqed/lsqed.hpp>

#include "calibration.csv.hpp"

inline constexpr auto readings = lsqed::read_table<lsqed::embedded::calibration_csv, "counts",
                                                   "celsius", lsqed::sigma_in("sigma")>();
inline constexpr auto bath = lsqed::powers<2>(readings);
inline constexpr auto curve = lsqed::fitted_constants<bath, float>();
