#pragma once

#include <lsqed/model/moments.hpp>
#include <lsqed/runtime/big_integer.hpp>
#include <lsqed/runtime/view.hpp>

namespace lsqed::runtime {

/// Exact moments of any width. Pieces of a stream merge with `+`.
using Moments = lsqed::Moments<dynamic, BigInteger>;

/// x has a column for each feature and y has one column.
Moments moments(MatrixView<double> x, MatrixView<double> y);
Moments moments(MatrixView<float> x, MatrixView<float> y);

}  // namespace lsqed::runtime
