#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "audit/judge/standard.hpp"

namespace lsqed::audit {

/// Stands before a subject, so that a breakdown costs one operation and not the audit.
class Recovery {
 public:
  Recovery(const Responder& subject, const Standard& standard)
      : subject_(&subject), standard_(standard) {}

  /// A reply of the right shape. An operation that is not asked, or that is down, is declined.
  Reply ask(const Request& request);

  bool is_down(Operation op) const { return down_.contains(op); }

  /// Gives each operation that has ever answered another try, for the next stage of the audit.
  void resume();

  /// Fills in `broken`, `broke_on` and `error`.
  void sum_up(Report& report) const;

 private:
  void note(const Request& request, const std::string& message);

  const Responder* subject_;
  Standard standard_;
  std::set<Operation> answered_;
  std::set<Operation> down_;
  std::map<Operation, Request> broken_;  ///< With the first request that each broke on.
  std::vector<std::string> messages_;
  std::optional<std::string> unusable_;
};

}  // namespace lsqed::audit
