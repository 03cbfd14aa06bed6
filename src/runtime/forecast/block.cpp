#include "runtime/forecast/block.hpp"

#include <algorithm>
#include <utility>

namespace lsqed::runtime {
namespace {

std::vector<std::size_t> connected_to(std::size_t first, const Hessian& hessian,
                                      std::vector<bool>& taken) {
  std::vector<std::size_t> members{first};
  taken[first] = true;
  for (std::size_t i = 0; i < members.size(); ++i)
    for (std::size_t k = 0; k < hessian.size(); ++k)
      if (!taken[k] && hessian(members[i], k).sign() != 0) {
        taken[k] = true;
        members.push_back(k);
      }
  return members;
}

}  // namespace

std::vector<ParameterBlock> moving_blocks(const Hessian& hessian, const Minimum& minimum,
                                          const Vector<BigRational>& error) {
  std::vector<ParameterBlock> blocks;
  std::vector<bool> taken(error.size());
  for (std::size_t first = 0; first < error.size(); ++first) {
    if (taken[first] || error[first].sign() == 0) continue;
    const std::vector<std::size_t> members = connected_to(first, hessian, taken);
    ParameterBlock block{members, Hessian(members.size()), 0, {}};
    for (std::size_t i = 0; i < members.size(); ++i) {
      block.error.push_back(error[members[i]]);
      for (std::size_t j = 0; j <= i; ++j) block.hessian(i, j) = hessian(members[i], members[j]);
    }
    // Elimination never mixes blocks, so each flat direction lies within one.
    for (const auto& flat : minimum.flat)
      if (std::ranges::any_of(members, [&](std::size_t k) { return flat[k].sign() != 0; }))
        ++block.nullity;
    blocks.push_back(std::move(block));
  }
  return blocks;
}

}  // namespace lsqed::runtime
