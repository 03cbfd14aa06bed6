#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "audit/judge/expectation.hpp"

namespace lsqed::audit {

struct Probe {
  Request request;
  std::shared_ptr<const ExactReference> reference;  ///< Of the request's table.

  /// Whether it asks for a minimum, and there are many.
  bool undetermined() const {
    return !request.about().takes_point && !reference->solution().unique;
  }

  /// Whether it is a case that code often treats apart: one row, no step or no unique fit.
  bool is_edge_case() const {
    return request.rows() == 1 || undetermined() ||
           (request.about().takes_steps && request.steps == 0);
  }
};

Probe probe_of(Request request);

/// How a reply fails.
enum class Symptom { wrong_number, no_number, wrong_history };

/// A probe, the reply to it, and what that reply is worth.
struct Observation : Probe {
  Reply reply{};
  Expectation due{};
  Verdict verdict = Verdict::pass;
  double severity = 0;  ///< The largest error, in units of the stable bound.
  std::size_t steps_asked = 0;
  std::optional<Mismatch> history{};  ///< A wrong cost in an answer that is otherwise right.

  /// The request with the steps that were asked, which gives this reply again.
  Request asked() const;

  bool declined() const { return reply.kind == Reply::Kind::unsupported; }
  bool judged() const { return !declined() && due.decidable(); }
  bool finite() const;                ///< An answer, with no NaN or infinity in it.
  double error(std::size_t k) const;  ///< Beyond what is tolerated.
  /// Whether a trainer stopped before its second step, where most faults of a loop first show.
  bool stopped_at_once() const { return request.steps < std::min<std::size_t>(steps_asked, 2); }

  /// Whether the data is hard only for what has left a window.
  bool is_after_large_value() const {
    constexpr Wide large = 100;
    return due.passed_through > large && !due.looks_singular && !undetermined();
  }

  Symptom symptom() const {
    if (history) return Symptom::wrong_history;
    return finite() ? Symptom::wrong_number : Symptom::no_number;
  }

  bool within(const Values& bounds, double factor = 1) const;
};

/// The reply without what its request has no use for. Throws BrokenSubject for the wrong shape.
Reply in_right_shape(Reply reply, const Request& request);

using Failures = std::vector<const Observation*>;

/// What an answer is worth beside its `due`, whether or not that is decidable.
Verdict verdict_on(const Observation& seen, const Standard& standard);

/// Judges a reply. The start and the steps that a trainer reports replace those in the request.
Observation judge(Probe probe, Reply reply, const Standard& standard);

/// A subject, and what it is held to.
struct Examination {
  const Responder& subject;  // NOLINT(*-ref-data-members): lives for one audit, and is not assigned
  Standard standard;

  Observation observe(Probe probe) const;
  Observation observe(Request request) const;
};

}  // namespace lsqed::audit
