#pragma once

#include <lsqed/lsqed.hpp>

// Statements that sound right and are not. Each check claims what is true instead.

namespace lsqed::proofs {

struct CurvatureIsNotTheSum {
  static constexpr const char* name = "\"J″(w) = Σx²\"";
  static constexpr const char* statement = "it is smaller by a factor of m";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto& data = s.facts().moments;
    claim.less(weight_slice(data).curvature, data.sum(0, 0));
    claim.equal(weight_slice(data).curvature * data.rows(), data.sum(0, 0));
  }
};

struct SumOfSquaresCanVanish {
  static constexpr const char* name = "\"Σx² is always positive\"";
  static constexpr const char* statement = "when every x is 0 it is 0, and J(w) is level";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto along_w = weight_slice(s.facts().moments);
    claim.equal(s.facts().moments.sum(0, 0), 0);
    claim.equal(along_w.cost(7), along_w.cost(0));
    claim.that(!along_w.critical_point());
  }
};

struct ChordsLieAboveOnly {
  static constexpr const char* name = "\"convex means that chords lie above or below the graph\"";
  static constexpr const char* statement =
      "J has a chord strictly above; −J has it below, and its critical point is no minimum";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto j = weight_slice(s.facts().moments);
    const decltype(j) negated{-j.curvature, -j.slope_at_zero, -j.cost_at_zero};
    const auto t = negated.critical_point().value_or(0);
    claim.less(j.cost(t), (j.cost(t - 1) + j.cost(t + 1)) / 2);
    claim.less((negated.cost(t - 1) + negated.cost(t + 1)) / 2, negated.cost(t));
    claim.less(negated.cost(t + 1), negated.cost(t));
  }
};

struct SliceMinimaAreNotTheMinimum {
  static constexpr const char* name = "\"the two slice minima (w*, b*) minimise J(w, b)\"";
  static constexpr const char* statement = "J is higher there than at the joint minimum";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto& j = s.facts().objective;
    claim.less(s.facts().minimum.cost,
               j.cost({*j.slice(0).critical_point(), *j.slice(1).critical_point()}));
  }
};

struct ConvexDescentCanDiverge {
  static constexpr const char* name = "\"descent on a convex cost always converges\"";
  static constexpr const char* statement =
      "at α = 1, above 2/L, each of five steps from zero more than doubles J";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto& j = s.facts().objective;
    claim.that(s.facts().certificate.definiteness == Definiteness::positive);
    claim.that(stability(j.hessian, 1) == Stability::diverges);
    decltype(j.c) theta(j.size());
    for (int step = 0; step < 5; ++step) {
      const auto next = j.step(theta, 1);
      claim.less(2 * j.cost(theta), j.cost(next));
      theta = next;
    }
  }
};

}  // namespace lsqed::proofs
