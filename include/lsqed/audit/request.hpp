#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// What an audit asks and what a subject answers, whichever language the subject is written in.

namespace lsqed::audit {

enum class Operation { cost, gradient, descend, fit, predict };

inline constexpr std::array operations{Operation::cost, Operation::gradient, Operation::descend,
                                       Operation::fit, Operation::predict};

constexpr std::string_view name(Operation op) {
  constexpr std::array names{"cost", "gradient", "descend", "fit", "predict"};
  return names[static_cast<std::size_t>(op)];
}

/// Whether the operation is given a w and a b, where the others find their own.
constexpr bool takes_point(Operation op) {
  return op != Operation::fit && op != Operation::predict;
}

using Values = std::vector<double>;
using Rows = std::vector<Values>;

struct Request {
  Operation op = Operation::fit;
  Rows x{};
  Values y{};
  Values theta{};         ///< (w, b), for cost, gradient and descend.
  double alpha = 0;       ///< For descend.
  std::size_t steps = 0;  ///< For descend.
  Rows at{};              ///< For predict.

  std::size_t rows() const { return y.size(); }
  std::size_t features() const { return x.front().size(); }

  /// How many numbers an answer has.
  std::size_t answer_size() const {
    if (op == Operation::cost) return 1;
    return op == Operation::predict ? at.size() : features() + 1;
  }

  friend bool operator==(const Request&, const Request&) = default;
};

struct Reply {
  enum class Kind { answer, unsupported, refusal };

  Kind kind = Kind::answer;
  Values values{};        ///< The cost; (dw, db); (w, b); or the predictions.
  Values start{};         ///< (w, b), from a trainer that picks its own.
  std::string message{};  ///< Of a refusal. The subject's own bytes: escape them before display.
};

using Responder = std::function<Reply(const Request&)>;

/// The subject cannot be audited: it crashed or hung, or its reply has the wrong shape.
class BrokenSubject : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lsqed::audit
