// Faults in momentum and in batches. Each model is silent unless the request has that member.

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// The parts of an update with momentum, for a model to put together in its own way.
struct Momentum {
  const ReferenceDescent& right;  // NOLINT(*-ref-data-members): lives for one update
  const State& state;             // NOLINT(*-ref-data-members)
  const Batch& batch;             // NOLINT(*-ref-data-members)
  Wide beta = right.rule.momentum;

  /// The gradient, decay included, after so many times the move that the velocity alone would make.
  Vector<Wide> gradient(Wide looks_ahead = 0) const {
    const Vector<Wide> at = state.theta - looks_ahead * right.alpha * beta * state.velocity;
    return batch.gradient(at) + Penalty<Wide>{right.rule.decay, right.decayed}.pull(at);
  }

  /// v ← βv + g, and then θ ← θ − α (of_gradient · g + of_velocity · v).
  State step(const Vector<Wide>& g, Wide of_gradient, Wide of_velocity) const {
    const Vector<Wide> velocity = beta * state.velocity + g;
    return {state.theta - right.alpha * (of_gradient * g + of_velocity * velocity), velocity};
  }
};

Values with_nesterov(const Trial& t, const std::function<State(const Momentum&)>& update) {
  if (!t.request().nesterov) return {};
  return with_update(t, [&](const ReferenceDescent& right, const State& state, const Batch& batch) {
    return update({right, state, batch});
  });
}

Values without_momentum_on_b(const Trial& t) {
  if (!t.request().momentum) return {};
  return with_update(t, [&](const ReferenceDescent& right, State state, const Batch& batch) {
    const std::size_t b = state.theta.size() - 1;
    state.velocity[b] = 0;
    State next = right.step(state, batch.gradient(state.theta));
    // With no velocity before, that of b is its gradient, and b takes a plain step.
    const Wide plain = state.theta[b] - right.alpha * next.velocity[b];
    next.theta[b] = t.one_of({plain, next.theta[b]});
    return next;
  });
}

/// The answer once `change` has had its way with a last batch that is short.
Values with_short_batch(const Trial& t, const std::function<void(std::vector<Batch>&)>& change) {
  if (!t.request().batch) return {};
  ReferenceDescent run(*t.seen->reference, t.request(), t.standard);
  if (run.batches.back().rows.count < *t.request().batch) change(run.batches);
  if (run.batches.empty()) return {};
  return narrowed(run.end([&](const State& state, const Batch& batch) {
    return run.step(state, batch.gradient(state.theta));
  }));
}

constexpr Cause update_rule_faults[] = {
    {.id = "momentum-ignored",
     .advice = "the momentum has no effect; keep the velocity from one step to the next",
     .model =
         [](const Trial& t) {
           if (!t.request().momentum) return Values{};
           return with_request(t, [](Request& r) { r.momentum = 0; });
         }},
    {.id = "nesterov-mismatch",
     .advice =
         "the steps follow Nesterov's rule where plain momentum was declared, or the reverse; "
         "--with nesterov declares it",
     .model =
         [](const Trial& t) {
           if (!t.request().momentum) return Values{};
           return with_request(t, [](Request& r) { r.nesterov = !r.nesterov; });
         }},
    {.id = "momentum-on-w-alone",
     .advice = "b has no velocity; give it one, updated as that of w is",
     .variants = 2,
     .model = without_momentum_on_b},
    {.id = "nesterov-sign",
     .advice = "Nesterov's look-ahead has the wrong sign; the move is alpha * (g + momentum * v)",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_nesterov(t, [&](const Momentum& m) {
             return t.one_of({m.step(m.gradient(), 1, -m.beta), m.step(m.gradient(-1), 0, 1)});
           });
         }},
    {.id = "nesterov-twice",
     .advice = "Nesterov's look-ahead is applied twice; take the gradient where w and b are, and "
               "move by alpha * (g + momentum * v)",
     .variants = 3,
     .model =
         [](const Trial& t) {
           return with_nesterov(t, [&](const Momentum& m) {
             return t.one_of({m.step(m.gradient(1), 1, m.beta), m.step(m.gradient(), 1, 2 * m.beta),
                              m.step(m.gradient(), 1 + m.beta, m.beta * m.beta)});
           });
         }},
    {.id = "nesterov-other-form",
     .advice = "this is the form of Nesterov's rule that takes the gradient ahead of w and b; to "
               "compare it with PyTorch's, return that point ahead, theta - alpha * momentum * v",
     .model =
         [](const Trial& t) {
           return with_nesterov(t, [](const Momentum& m) { return m.step(m.gradient(1), 0, 1); });
         }},
    {.id = "batch-ignored",
     .advice = "every update uses all the rows; use only those of its batch",
     .model =
         [](const Trial& t) {
           if (!t.request().batch) return Values{};
           return with_request(t, [](Request& r) { r.batch = r.rows(); });
         }},
    {.id = "short-batch-dropped",
     .advice = "a last batch that is short is left out; take an update on the rows that remain",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_short_batch(t, [&](std::vector<Batch>& batches) {
             const bool takes_no_update = t.one_of({true, false});
             if (takes_no_update)
               batches.pop_back();
             else
               batches.back().scale = 0;
           });
         }},
    {.id = "short-batch-over-full-size",
     .advice = "a last batch that is short is divided by the full size; divide by its own rows",
     .model =
         [](const Trial& t) {
           return with_short_batch(t, [&](std::vector<Batch>& batches) {
             Batch& last = batches.back();
             last.scale *= static_cast<Wide>(last.rows.count) / *t.request().batch;
           });
         }},
};

}  // namespace

std::span<const Cause> update_rule_causes() { return update_rule_faults; }

}  // namespace lsqed::audit
