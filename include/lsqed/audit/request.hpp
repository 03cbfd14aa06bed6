#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <lsqed/audit/operation.hpp>
#include <lsqed/audit/rows.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/runtime/sample.hpp>

// What an audit asks and what a subject answers, whichever language the subject is written in.

namespace lsqed::audit {

struct Request {
  Operation op = Operation::fit;
  PackedRows x{};
  Values y{};
  Values theta{};         ///< (w, b), for cost, gradient and descend.
  double alpha = 0;       ///< For descend.
  std::size_t steps = 0;  ///< For descend: how many updates.
  PackedRows at{};        ///< For predict.

  // The rest are there only when the audit's options ask for them.
  Intercept intercept = Intercept::fitted;
  Values weights{};
  std::optional<double> ridge{};
  std::optional<double> decay{};  ///< This and what follows are for descend.
  std::optional<double> momentum{};
  bool nesterov = false;
  std::optional<std::size_t> batch{};
  std::size_t size = 0;              ///< For window: how many rows it holds.
  std::vector<std::size_t> parts{};  ///< For merge: the rows in each run. They add up to all.

  std::size_t rows() const { return y.size(); }
  std::size_t features() const { return x.width(); }
  const Description& about() const { return audit::about(op); }

  /// How many rows have left the window by the end.
  std::size_t expired() const {
    return op == Operation::window && size < rows() ? rows() - size : 0;
  }

  /// The rows that the answer is about.
  Sample<double> table() const {
    const auto first = static_cast<std::ptrdiff_t>(expired());
    Sample<double> kept{x.unpacked(expired()), {y.begin() + first, y.end()}, intercept};
    if (!weights.empty()) kept.weights.assign(weights.begin() + first, weights.end());
    kept.ridge = ridge.value_or(0);
    return kept;
  }

  bool has_table_of(const Request& other) const {
    return x == other.x && y == other.y && weights == other.weights &&
           expired() == other.expired() && intercept == other.intercept &&
           ridge.value_or(0) == other.ridge.value_or(0);
  }

  UpdateRule<> rule() const {
    return {momentum.value_or(0), nesterov, decay.value_or(0), batch.value_or(0)};
  }

  /// How many numbers an answer has.
  std::size_t answer_size() const {
    if (about().answer == Description::AnswerForm::number) return 1;
    return about().takes_queries() ? at.size() : features() + 1;
  }

  friend bool operator==(const Request&, const Request&) = default;
};

struct Reply {
  enum class Kind { answer, unsupported, refusal };

  Kind kind = Kind::answer;
  Values values{};        ///< The cost; (dw, db); (w, b); or the predictions.
  Values start{};         ///< (w, b), from a trainer that picks its own.
  std::string message{};  ///< Of a refusal. The subject's own bytes: escape them before display.
  std::optional<std::size_t> steps{};  ///< Really taken, by a trainer that decides that itself.
  std::optional<Values> costs{};       ///< After each step, from a trainer that keeps them.
};

using Responder = std::function<Reply(const Request&)>;

/// The subject crashed or hung, or its reply has the wrong shape. That ends the probes of one
/// operation.
class BrokenSubject : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The same, for a reason that every operation would meet, such as a program that cannot start.
class UnusableSubject : public BrokenSubject {
 public:
  using BrokenSubject::BrokenSubject;
};

}  // namespace lsqed::audit
