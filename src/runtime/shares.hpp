// Dividing a range of work among threads.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <future>
#include <iterator>
#include <thread>
#include <vector>

namespace lsqed::runtime {

/// As many threads as there are cores, but none for under about a millisecond of multiplying.
inline unsigned threads_for(std::size_t multiplications) {
  const std::size_t worthwhile = multiplications >> 20;
  if (worthwhile < 2) return 1;
  return static_cast<unsigned>(
      std::min<std::size_t>(worthwhile, std::max(1U, std::thread::hardware_concurrency())));
}

/// The results, in order, of work(first, end) on ranges that cover [0, count) and start at
/// multiples of `grain`. The caller's thread takes the first, and any whose thread cannot start.
auto in_shares(std::size_t count, std::size_t grain, unsigned threads, auto work) {
  const std::size_t grains = (count + grain - 1) / grain;
  const std::size_t shares = std::max<std::size_t>(1, std::min<std::size_t>(threads, grains));
  const auto boundary = [&](std::size_t k) { return std::min(count, grains * k / shares * grain); };
  using Result = decltype(work(count, count));
  std::vector<std::future<Result>> others;
  for (std::size_t k = 1; k < shares; ++k)
    others.push_back(
        std::async(std::launch::async | std::launch::deferred, work, boundary(k), boundary(k + 1)));
  std::vector<Result> results;
  results.push_back(work(0, boundary(1)));
  for (auto& other : others) results.push_back(other.get());
  return results;
}

/// The shares' lists, one after another.
template <std::movable T>
std::vector<T> joined(std::vector<std::vector<T>> shares) {
  std::vector<T> all;
  for (std::vector<T>& share : shares) std::ranges::move(share, std::back_inserter(all));
  return all;
}

}  // namespace lsqed::runtime
