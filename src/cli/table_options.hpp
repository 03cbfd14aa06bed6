#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lsqed/runtime/table.hpp>

#include "cli/command.hpp"
#include "cli/remarks.hpp"

namespace lsqed::cli {

/// What every command that reads a table accepts, beside the file's name.
struct TableArguments {
  std::string x;
  std::string y;
  std::string degree = "1";
  std::string as = "decimal";
  std::string decimal_mark;
  std::string missing;
  std::string weights;
  std::string sigma;
  std::optional<std::string> separator;
  std::optional<std::string> header;
  std::string skip;
  bool drop_missing = false;
  bool keep_totals = false;
  bool seconds = false;

  /// Appends the options that fill this object.
  void declare(std::vector<Option>& options);

  runtime::TableOptions table_options() const;

  bool operator==(const TableArguments&) const = default;
};

/// What the model does with b.
struct InterceptArguments {
  bool none = false;
  bool penalised = false;

  void declare(std::vector<Option>& options);
  Intercept intercept() const;
};

}  // namespace lsqed::cli
