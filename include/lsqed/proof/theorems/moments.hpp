#pragma once

#include <cstddef>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

struct RowsEqualMoments {
  static constexpr const char* name = "rows equal moments";
  static constexpr const char* statement =
      "sums over rows and the forms in H, c and Σy² give the same J and g";

  template <RowsSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto& [x, y, intercept] = s.data();
    claim.equal(fold_rows(typename S::Cost{theta}, x, y, intercept), s.cost(theta));
    claim.equal(fold_rows(typename S::Gradient{theta}, x, y, intercept), s.gradient(theta));
  }

  /// By induction on the rows: both sides start equal, and from any state a row adds the same to
  /// both. m is a variable throughout, so it may be the count at which the fold stops.
  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto z = s.any_point();
    const auto y = s.any();
    const auto m = s.rows();
    const auto earlier = s.any_sums();
    const auto empty = s.objective_of(typename S::SumsOfProducts(earlier.size()));
    const auto before = s.objective_of(earlier);
    const auto after = s.objective_of(s.with_row(earlier, z, y));

    const auto induct = [&](const auto& fold, auto sum, auto form) {
      claim.equal(fold.finish(fold.start(), m), form(empty));
      const auto so_far = fold.finish(sum, m);
      fold.add(sum, z, y);
      claim.equal(fold.finish(sum, m) - so_far, form(after) - form(before));
    };
    induct(typename S::Cost{theta}, s.any(), [&](const auto& j) { return j.cost(theta); });
    induct(typename S::Gradient{theta}, s.any_point(),
           [&](const auto& j) { return j.gradient(theta); });
  }
};

struct MomentsMerge {
  static constexpr const char* name = "moments merge";
  static constexpr const char* statement =
      "the moments of two datasets joined are the sums of their moments";

  static constexpr void check(RowsSetting auto& s, Claims& claim) {
    const auto& whole = s.facts().moments;
    std::remove_cvref_t<decltype(whole)> first(s.features());
    auto second = first;
    const std::size_t m = width(s.data().y);
    for (std::size_t i = 0; i < m; ++i)
      (i < m / 2 ? first : second).add(s.data().x[i], s.data().y[i]);
    const auto joined = whole.sums().entries;
    claim.equal((first + second).sums().entries, joined);
    claim.equal(first.sums().entries + second.sums().entries, joined);
  }

  /// By induction on the rows of the second dataset.
  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto first = s.any_sums();
    const auto second = s.any_sums();
    const auto z = s.any_point();
    const auto y = s.any();
    claim.equal((first + typename S::SumsOfProducts(first.size())).entries, first.entries);
    claim.equal(s.with_row(first + second, z, y).entries,
                (first + s.with_row(second, z, y)).entries);
  }
};

}  // namespace lsqed::theorem
