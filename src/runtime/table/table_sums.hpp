#pragma once

#include <optional>
#include <utility>

#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

/// The moments of some rows of a table.
struct TableSums {
  Moments plain;                      ///< Without weights, as a totals row would have them.
  std::optional<Moments> weighted{};  ///< If the table has weights.

  TableSums(std::size_t features, bool has_weights) : plain(features) {
    if (has_weights) weighted.emplace(features);
  }

  /// Those that a model is fitted to.
  Moments& fitted() { return weighted ? *weighted : plain; }

  void append(TableSums later) {
    plain = std::move(plain) + std::move(later.plain);
    if (weighted) weighted = std::move(*weighted) + std::move(*later.weighted);
  }
};

}  // namespace lsqed::runtime
