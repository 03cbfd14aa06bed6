#pragma once

#include <cstddef>

#include <lsqed/model/slice.hpp>
#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

/// Along axis k, J′ vanishes at `expected`, and J′ = J″ (t − expected) vanishes nowhere else.
template <AnySetting S>
constexpr void claim_critical_point(S& s, Claims& claim, std::size_t k,
                                    const typename S::Scalar& expected) {
  const auto slice = s.slice(k);
  const auto t = s.any();
  claim.that(slice.critical_point().has_value());
  claim.equal(slice.critical_point().value_or(expected), expected);
  claim.equal(s.gradient(s.on_axis(k, t))[k], slice.curvature * (t - expected));
}

/// Whether J curves along one of the first `count` axes.
constexpr bool curves(const AnySetting auto& s, std::size_t count) {
  for (std::size_t k = 0; k < count; ++k)
    if (s.hessian()(k, k) != 0) return true;
  return false;
}

/// Calls `visit(slice, k, at)` for the library's slices that curve, where `at(t)` is the point θ
/// that t stands for: along each axis, and through an arbitrary point along the first and the last.
template <AnySetting S>
constexpr void for_each_curved_slice(S& s, auto visit) {
  const auto visit_through = [&](const auto& slice, std::size_t k, typename S::Point point) {
    if (!slice.critical_point()) return;
    visit(slice, k, [&](const typename S::Scalar& t) {
      point[k] = t;
      return point;
    });
  };
  for (std::size_t k = 0; k < s.size(); ++k) {
    visit_through(s.slice(k), k, typename S::Point(s.size()));
    if (k != 0 && k + 1 != s.size()) continue;
    const auto point = s.any_point();
    visit_through(s.slice(k, point), k, point);
  }
}

struct CriticalWeight {
  static constexpr const char* name = "critical weight";
  static constexpr const char* statement =
      "at b = 0, dJ/dw = 0 at w* = Σuxy / (Σux² + λ) and only there, if that divisor is not 0";

  static constexpr bool hypothesis(const AnySetting auto& s) { return curves(s, s.features()); }

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const std::size_t y = s.features() + 1;
    for (std::size_t k = 0; k < s.features(); ++k) {
      const auto divisor = s.sum(k, k) + s.penalty_on(k);
      if (divisor != 0) claim_critical_point(s, claim, k, s.sum(k, y) / divisor);
    }
  }
};

struct CriticalBias {
  static constexpr const char* name = "critical bias";
  static constexpr const char* statement =
      "at w = 0, dJ/db = 0 at b* = Σuy / U and only there; a penalty on b adds λ to U";

  static constexpr bool hypothesis(const AnySetting auto& s) { return s.has_intercept(); }

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const std::size_t ones = s.features();
    claim_critical_point(s, claim, ones,
                         s.sum(ones, ones + 1) / (s.total_weight() + s.penalty_on(ones)));
  }
};

struct Curvature {
  static constexpr const char* name = "curvature";
  static constexpr const char* statement =
      "J″(w) = (Σux² + λ)/U and J″(b) = 1; a penalty on b adds λ/U";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    for (std::size_t k = 0; k < s.size(); ++k) {
      const auto slice = s.slice(k);
      claim.equal(slice.cost(t), s.cost(s.on_axis(k, t)));
      claim.equal(slice.slope(t), s.gradient(s.on_axis(k, t))[k]);
      claim.equal(slice.slope(t + 1) - slice.slope(t), slice.curvature);
      const auto squares = k < s.features() ? s.sum(k, k) : s.total_weight();
      claim.equal(slice.curvature, (squares + s.penalty_on(k)) / s.total_weight());
    }
  }
};

struct SignChange {
  static constexpr const char* name = "sign change";
  static constexpr const char* statement = "on a slice with J″ ≠ 0, J′(t) = J″ (t − t*)";

  static constexpr bool hypothesis(const AnySetting auto& s) { return curves(s, s.size()); }

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    for_each_curved_slice(s, [&](const auto& slice, std::size_t k, auto at) {
      claim.equal(slice.slope(t), s.gradient(at(t))[k]);
      claim.equal(slice.slope(t), slice.curvature * (t - *slice.critical_point()));
    });
  }
};

struct Variation {
  static constexpr const char* name = "variation";
  static constexpr const char* statement = "on a slice with J″ ≠ 0, J(t* ± δ) = J(t*) + ½ J″ δ²";

  static constexpr bool hypothesis(const AnySetting auto& s) { return curves(s, s.size()); }

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    const auto delta = s.any();
    for_each_curved_slice(s, [&](const auto& slice, std::size_t /*k*/, auto at) {
      const auto critical = *slice.critical_point();
      claim.equal(slice.cost(t), s.cost(at(t)));
      claim.equal(slice.cost(critical + delta),
                  slice.cost(critical) + slice.curvature * square(delta) / 2);
    });
    if constexpr (DatasetSetting<decltype(s)>) tables_say_so(s, claim);
  }

 private:
  static constexpr void tables_say_so(DatasetSetting auto& s, Claims& claim) {
    for (std::size_t k = 0; k < s.size(); ++k) {
      const auto table = variation_table(s.facts().objective.slice(k));
      if (!table) continue;
      const auto& [left, middle, right] = table->columns;
      claim.that(left.slope_sign < 0 && middle.slope_sign == 0 && right.slope_sign > 0);
      claim.that(table->before == Direction::falls && table->after == Direction::rises);
    }
  }
};

}  // namespace lsqed::theorem
