#pragma once

#include <string>
#include <vector>

#include <lsqed/runtime/table.hpp>

#include "cli/command.hpp"

namespace lsqed::cli {

/// What every command that reads a table accepts, beside the file's name.
struct TableArguments {
  std::string x;
  std::string y;
  std::string degree = "1";
  std::string as = "decimal";
  std::string decimal_mark;
  std::string missing;
  bool no_intercept = false;
  bool drop_missing = false;

  /// Appends the options that fill this object.
  void declare(std::vector<Option>& options);

  runtime::TableOptions table_options() const;
  Intercept intercept() const { return no_intercept ? Intercept::none : Intercept::fitted; }

  bool operator==(const TableArguments&) const = default;
};

}  // namespace lsqed::cli
