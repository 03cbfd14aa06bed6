#pragma once

#include <lsqed/data/model.hpp>
#include <lsqed/data/sequence.hpp>
#include <lsqed/data/weights.hpp>

namespace lsqed {

/// x and y under one name, for the proofs: `constexpr Dataset line{std::array{1, 2}, ...}`.
template <Sequence X, Sequence Y>
struct Dataset {
  X x;
  Y y;
  Model model{};
};

template <Sequence X, Sequence Y, class... Rest>
Dataset(X, Y, Rest...) -> Dataset<X, Y>;

}  // namespace lsqed
