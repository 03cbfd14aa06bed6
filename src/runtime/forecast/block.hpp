#pragma once

#include <cstddef>
#include <vector>

#include <lsqed/runtime/fit.hpp>
#include <lsqed/runtime/spectrum.hpp>

namespace lsqed::runtime {

/// Parameters that move independently of all others, because H has zeros between them. One block
/// may settle while another overflows, so each needs error bounds of its own.
struct ParameterBlock {
  std::vector<std::size_t> parameters;  ///< Their positions in θ.
  Hessian hessian;
  std::size_t nullity = 0;
  Vector<BigRational> error;  ///< θ − θ* at the start, which has no flat part.
};

/// The blocks in which anything moves.
std::vector<ParameterBlock> moving_blocks(const Hessian& hessian, const Minimum& minimum,
                                          const Vector<BigRational>& error);

}  // namespace lsqed::runtime
