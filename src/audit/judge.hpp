#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "audit/expectation.hpp"

namespace lsqed::audit {

struct Probe {
  Request request;
  std::shared_ptr<const Reference> reference;  ///< Of the request's table.

  /// Whether it asks for a minimum, and there are many.
  bool undetermined() const {
    return !request.about().takes_point && !reference->solution().unique;
  }
};

Probe probe_of(Request request);

/// A probe, the reply to it, and what that reply is worth.
struct Observation : Probe {
  Reply reply{};
  Expectation due{};
  Verdict verdict = Verdict::pass;
  double severity = 0;  ///< The largest error, in units of the stable bound.

  bool declined() const { return reply.kind == Reply::Kind::unsupported; }
  bool judged() const { return !declined() && due.decidable(); }
  bool finite() const;  ///< An answer, with no NaN or infinity in it.
  double error(std::size_t k) const;
  bool within(const Values& bounds, double factor = 1) const;
};

/// The subject's reply, once its shape is known to be right.
Reply ask(const Responder& subject, const Request& request);

/// What an answer is worth beside its `due`, whether or not that is decidable.
Verdict verdict_on(const Observation& seen, const Standard& standard);

/// Judges a reply. The start of a trainer that picks its own replaces the one in the request.
Observation judge(Probe probe, Reply reply, const Standard& standard);

/// A subject, and what it is held to.
struct Examination {
  const Responder& subject;  // NOLINT(*-ref-data-members): lives for one audit, and is not assigned
  Standard standard;

  Observation observe(Probe probe) const;
  Observation observe(Request request) const;
};

}  // namespace lsqed::audit
