#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "audit/judge/judge.hpp"

namespace lsqed::audit {

inline constexpr const char* declined_it = "the code declined it";

/// What became of one operation's probes, and whether enough of them were answered for a pass.
class OperationTally {
 public:
  /// Only generated probes are `representative`: they alone say what the code was not tried on.
  void add(Observation seen, bool representative = true);

  const std::vector<Observation>& judged() const { return judged_; }
  Verdict worst() const { return worst_; }
  bool takes(std::size_t features) const;

  /// The most steps that a trainer took beyond those that were asked.
  std::size_t extra_steps() const { return extra_steps_; }

  /// The operation, or the parts of it, that the subject declined.
  std::vector<Untested> declined(Operation op) const;

  /// The kinds of probe of which too few were answered; nothing if a pass would be safe.
  std::optional<Untested> missing(Operation op) const;

 private:
  struct Offer {
    std::size_t features;
    std::size_t rows;
    std::uint32_t kinds;  ///< A bit for each kind that it is of; none unless it is representative.
    bool answered;
    bool telling;  ///< Wrong code could not have given that answer as easily.
  };

  std::vector<Observation> judged_;
  std::vector<Offer> offers_;
  Verdict worst_ = Verdict::pass;
  std::size_t extra_steps_ = 0;
};

}  // namespace lsqed::audit
