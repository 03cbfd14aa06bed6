#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

// The one description of each operation. The protocol, the probes, the shrinker and the reports
// all work from it.

namespace lsqed::audit {

enum class Operation { cost, gradient, descend, fit, predict, window, merge };

inline constexpr std::array operations{Operation::cost, Operation::gradient, Operation::descend,
                                       Operation::fit,  Operation::predict,  Operation::window,
                                       Operation::merge};

struct Description {
  enum class AnswerForm {
    number,
    point,          ///< A list with an entry for each feature, and a number for the intercept.
    one_per_query,  ///< A list.
  };

  std::string_view name;
  bool takes_point = false;  ///< It is given a w and a b, where the others find the minimum.
  bool takes_steps = false;  ///< It is given a rate, a number of steps and an update rule too.
  AnswerForm answer = AnswerForm::point;
  const char* key = "w";       ///< Of the reply's number or list.
  const char* bias_key = "b";  ///< Of the rest of a point.
  /// Code usually builds it on this one, whose faults it then inherits.
  std::optional<Operation> built_on{};
  bool streams = false;  ///< It takes its rows in turn, and is asked only when it is named.

  constexpr bool takes_queries() const { return answer == AnswerForm::one_per_query; }
  /// Whether the answer is the (w, b) of the minimum.
  constexpr bool fits() const { return !takes_point && !takes_queries(); }
  /// Whether the answer is proportional to the cost, whose scale is a convention.
  constexpr bool scales() const { return takes_point && !takes_steps; }
};

inline constexpr std::array<Description, operations.size()> descriptions{{
    {.name = "cost", .takes_point = true, .answer = Description::AnswerForm::number, .key = "cost"},
    {.name = "gradient", .takes_point = true, .key = "dw", .bias_key = "db"},
    {.name = "descend", .takes_point = true, .takes_steps = true, .built_on = Operation::gradient},
    {.name = "fit"},
    {.name = "predict",
     .answer = Description::AnswerForm::one_per_query,
     .key = "predictions",
     .built_on = Operation::fit},
    {.name = "window", .built_on = Operation::fit, .streams = true},
    {.name = "merge", .built_on = Operation::fit, .streams = true},
}};

constexpr const Description& about(Operation op) {
  return descriptions[static_cast<std::size_t>(op)];
}

constexpr std::string_view name(Operation op) { return about(op).name; }

}  // namespace lsqed::audit
