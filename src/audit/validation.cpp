#include "audit/validation.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "audit/problem.hpp"

namespace lsqed::audit {
namespace {

constexpr std::size_t most_steps = 100'000;

void require(bool holds, std::string_view what) {
  if (!holds) throw std::invalid_argument(fmt::format("an audit needs {}", what));
}

void validate_request(const Request& request) {
  require(!request.x.empty() && request.x.size() == request.rows(), "rows, each with an x and a y");
  require(request.rows() <= most_rows && request.at.size() <= most_rows,
          fmt::format("at most {} rows", most_rows));
  require(request.features() >= 1 && request.features() <= most_features,
          fmt::format("from 1 to {} features", most_features));
  constexpr std::string_view finite = "finite numbers within the range of double";
  for (const Rows* rows : {&request.x, &request.at}) {
    for (const Values& row : *rows) {
      require(row.size() == request.features(), "the same number of features in every row");
      require(all_finite(row), finite);
    }
  }
  require(all_finite(request.y) && all_finite(request.theta), finite);
  require(!takes_point(request.op) || request.theta.size() == request.features() + 1,
          "a weight for each feature, and a b");
  require(request.op != Operation::predict || !request.at.empty(), "rows to predict at");
  if (request.op != Operation::descend) return;
  require(request.alpha > 0 && is_finite(request.alpha), "a positive learning rate");
  require(request.steps <= most_steps, fmt::format("at most {} steps", most_steps));
}

}  // namespace

void validate(const Options& options) {
  for (const Table& table : options.data) validate_request({.x = table.x, .y = table.y});
  for (const Request& request : options.replay) validate_request(request);
}

}  // namespace lsqed::audit
