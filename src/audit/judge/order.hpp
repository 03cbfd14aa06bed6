#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace lsqed::audit {

/// Items with the same key keep their order, so that a seed means the same everywhere. The
/// std::stable_sort of libstdc++ 12 draws a warning from clang 19.
template <class T, std::invocable<const T&> Key>
void sort_by(std::vector<T>& items, const Key& key) {
  std::multimap<std::decay_t<std::invoke_result_t<Key, const T&>>, T> sorted;
  for (T& item : items) {
    const auto place = std::invoke(key, item);
    sorted.emplace(place, std::move(item));
  }
  items.clear();
  for (auto& [place, item] : sorted) items.push_back(std::move(item));
}

}  // namespace lsqed::audit
