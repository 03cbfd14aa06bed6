#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lsqed/audit/audit.hpp>

#include "cli/command.hpp"
#include "cli/table_options.hpp"

// The options that say what the audited code takes, and what it is held to.

namespace lsqed::cli {

struct SubjectArguments {
  std::optional<std::string> convention, precision, with, ops, allow;
  std::optional<std::string> range, max_rows, max_features, resolution, digits;
  bool integers = false;
  bool few_shapes = false;
  InterceptArguments intercept;

  void declare(std::vector<Option>& options);

  /// Sets what was given, and leaves the rest.
  void apply_to(audit::Options& options) const;
};

/// Adds the user's table to the options, and says what of it is used.
audit::TableUse add_table(audit::Options& options, const std::string& path,
                          const TableArguments& arguments);

}  // namespace lsqed::cli
