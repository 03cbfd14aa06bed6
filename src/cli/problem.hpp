#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/fit.hpp>
#include <lsqed/runtime/table.hpp>

#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/table_options.hpp"
#include "runtime/table/file.hpp"
#include "runtime/text/json.hpp"

namespace lsqed::cli {

using text::Json;

/// What fit, study, descend and check have in common.
struct ProblemArguments {
  std::string file;
  bool json = false;
  bool residuals = false;  ///< For these the file is read twice.
  std::optional<std::string> html;
  TableArguments table;
  InterceptArguments intercept;
  std::optional<std::string> ridge;

  /// FILE, then the command's own options, then the shared ones.
  std::vector<Option> around(const std::vector<Option>& own);
  Option html_option();
};

/// A table that has been read, and the words for its parts. k is a position in θ = (w, b).
class Problem {
 public:
  /// Reads the file, and shows progress on a terminal until it answers.
  explicit Problem(const ProblemArguments& arguments, bool also_as_doubles = false);

  const runtime::Table& table() const { return table_; }
  const runtime::Moments& moments() const { return table_.moments; }
  const Model& model() const { return model_; }
  const runtime::Quadratic& quadratic() const { return quadratic_; }
  Intercept intercept() const { return model_.intercept(); }
  bool has_intercept() const { return intercept() != Intercept::none; }
  std::size_t features() const { return moments().features(); }
  std::size_t size() const { return quadratic_.size(); }

  std::string symbol(std::size_t k) const;  ///< "w", "w2" or "b".
  std::string column(std::size_t k) const;  ///< "age" or "intercept", cut to fit a table.

  /// The sentence that says which columns and rows were used.
  std::string description() const;

  /// A row for each coefficient: its symbol, its column and an entry from each of the lists.
  Grid coefficients(const Grid::Row& titles, const std::vector<Grid::Row>& lists) const;

  /// θ from the entries of --w and the value of --b, once their count is known to be right.
  Vector<BigRational> theta(const std::vector<Decimal>& w, const Decimal& b) const;

  /// Reads the file again for the rows that θ misses most. The arguments must ask for residuals.
  std::vector<runtime::Residual> worst_rows(Vector<BigRational> theta);

  /// "w" and "b" from a value for each parameter.
  template <Sequence S>
  Json::Members w_and_b(const S& values, const Json& without_intercept) const {
    const std::vector<Json> all(values.begin(), values.end());
    return split_members(all, without_intercept);
  }

  /// Prints what was used, and then the answer.
  void answer(const CommandReport& report) const;
  void answer(const Json::Members& members) const;

 private:
  Json::Members split_members(std::vector<Json> values, const Json& without_intercept) const;

  const ProblemArguments& arguments_;
  Model model_;
  runtime::TableFile file_;
  runtime::Table table_;
  mutable std::optional<SolvingProgress> solving_{std::in_place};  ///< Until there is an answer.
  runtime::Quadratic quadratic_;
};

}  // namespace lsqed::cli
