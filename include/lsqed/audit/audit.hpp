#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <lsqed/audit/report.hpp>
#include <lsqed/audit/request.hpp>

namespace lsqed::audit {

/// The largest table that an audit takes.
inline constexpr std::size_t most_rows = 10'000;
inline constexpr std::size_t most_features = 64;

struct Table {
  Rows x;
  Values y;
};

struct Options {
  std::uint64_t seed = 1;
  std::optional<Convention> convention{};  ///< Required if given, otherwise inferred.
  std::optional<Precision> precision{};    ///< Likewise.
  std::vector<Table> data{};               ///< Your own tables, probed beside the generated ones.
  std::vector<Request> replay{};           ///< If any, these are judged in place of the probes.
};

/// Probes a subject, judges its answers against the exact ones, and explains what is amiss.
/// Throws std::invalid_argument for a malformed table or request in the options.
Report run(const Responder& subject, const Options& options = {});

}  // namespace lsqed::audit
