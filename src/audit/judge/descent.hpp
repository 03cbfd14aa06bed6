#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "audit/judge/standard.hpp"

// Right descent on a request, under any update rule, and how far rounding can take a run from it.

namespace lsqed::audit {

using State = DescentState<Wide, dynamic>;

/// The rows of one update.
struct Batch {
  Objective<Wide, dynamic> objective;
  RowTotals rows;
  Wide scale;  ///< Of the subject's cost on them.

  Vector<Wide> gradient(const Vector<Wide>& theta) const {
    return scale * objective.gradient(theta);
  }
};

class ReferenceDescent {
 public:
  /// It keeps nothing of its arguments. The request must be one that `has_weight`.
  ReferenceDescent(const ExactReference& reference, const Request& request,
                   const Standard& standard);

  /// One pass over the rows, or as much of one as the run takes.
  std::vector<Batch> batches;
  UpdateRule<Wide> rule;
  Wide alpha;
  std::size_t decayed;  ///< How many parameters the decay reaches.

  const Batch& batch_of(std::size_t update) const { return batches[update % batches.size()]; }

  /// The right update from the gradient g.
  State step(const State& state, const Vector<Wide>& g) const {
    return rule.step(state, g, alpha, decayed);
  }

  /// Where the run ends if each update is `next(state, batch)`.
  Vector<Wide> end(const std::function<State(const State&, const Batch&)>& next) const;

  /// A rate at which no batch makes a step grow, and that is near the highest such.
  Wide safe_rate() const;

  struct Outcome {
    Vector<Wide> theta;
    Vector<Wide> error;  ///< What rounding can do to each entry.
    Vector<Wide> reach;  ///< What an error of 1 in each parameter, at every step, can do to it.
    Wide term_size;      ///< The largest that any residual meets.
  };
  Outcome outcome() const;

 private:
  Vector<Wide> start_;
  std::size_t steps_;
  Standard standard_;
};

/// Whether the rows that count have some weight, and so does each batch. Otherwise there is no
/// mean.
bool has_weight(const Request& request);

}  // namespace lsqed::audit
