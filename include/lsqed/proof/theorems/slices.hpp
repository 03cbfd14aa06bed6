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

/// Calls `visit(slice, t*)` for the slices that curve: those along a dataset's axes, or for all
/// data a parabola with arbitrary coefficients, which stands for every slice there is.
template <AnySetting S>
constexpr void for_each_curved_slice(S& s, auto visit) {
  if constexpr (AllDataSetting<S>) {
    const Slice<typename S::Scalar> slice{s.any(), s.any(), s.any()};
    visit(slice, *slice.critical_point());
  } else {
    for (std::size_t k = 0; k < s.size(); ++k) {
      const auto slice = s.slice(k);
      if (const auto critical = slice.critical_point()) visit(slice, *critical);
    }
  }
}

struct CriticalWeight {
  static constexpr const char* name = "critical weight";
  static constexpr const char* statement =
      "at b = 0, dJ/dw = 0 at w* = Σxy / Σx² and only there, if Σx² > 0";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const std::size_t y = s.features() + 1;
    for (std::size_t k = 0; k < s.features(); ++k)
      if (s.sum(k, k) != 0) claim_critical_point(s, claim, k, s.sum(k, y) / s.sum(k, k));
  }
};

struct CriticalBias {
  static constexpr const char* name = "critical bias";
  static constexpr const char* statement = "at w = 0, dJ/db = 0 at b* = mean(y) and only there";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const std::size_t ones = s.features();
    if (s.has_intercept()) claim_critical_point(s, claim, ones, s.sum(ones, ones + 1) / s.rows());
  }
};

struct Curvature {
  static constexpr const char* name = "curvature";
  static constexpr const char* statement = "J″(w) = Σx²/m and J″(b) = 1";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    for (std::size_t k = 0; k < s.size(); ++k) {
      const auto slice = s.slice(k);
      claim.equal(slice.cost(t), s.cost(s.on_axis(k, t)));
      claim.equal(slice.slope(t), s.gradient(s.on_axis(k, t))[k]);
      claim.equal(slice.slope(t + 1) - slice.slope(t), slice.curvature);
      claim.equal(slice.curvature, k < s.features() ? s.sum(k, k) / s.rows() : 1);
    }
  }
};

struct SignChange {
  static constexpr const char* name = "sign change";
  static constexpr const char* statement =
      "on a slice with J″ > 0, J′(t) = J″ (t − t*): negative, zero, positive";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    for_each_curved_slice(s, [&](const auto& slice, const auto& critical) {
      claim.equal(slice.slope(t), slice.curvature * (t - critical));
    });
  }
};

struct Variation {
  static constexpr const char* name = "variation";
  static constexpr const char* statement =
      "J(t* ± δ) = J(t*) + ½ J″ δ², so J falls up to t* and rises after";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto delta = s.any();
    for_each_curved_slice(s, [&](const auto& slice, const auto& critical) {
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
