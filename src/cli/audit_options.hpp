#pragma once

#include <string>

#include <lsqed/audit/audit.hpp>

#include "cli/table_options.hpp"

// The audit's options that take more than a word to read.

namespace lsqed::cli {

/// The value of --with, such as "weights,ridge=0.5".
audit::With declared_extras(const std::string& list);

/// Adds the user's table to the options, and says what of it is used.
audit::TableUse add_table(audit::Options& options, const std::string& path,
                          const TableArguments& arguments);

}  // namespace lsqed::cli
