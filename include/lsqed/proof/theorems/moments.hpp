#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

struct RowsEqualMoments : AboutRows {
  static constexpr const char* name = "rows equal moments";
  static constexpr const char* statement =
      "sums over rows and the forms in H, c and Σuy² give the same J and g";

  template <RowsSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto over_rows = [&](const auto& fold) {
      return fold_rows(fold, s.data().x, s.data().y, s.intercept());
    };
    claim.equal(over_rows(typename S::Cost{theta, s.penalty()}), s.cost(theta));
    claim.equal(over_rows(typename S::Gradient{theta, s.penalty()}), s.gradient(theta));
  }

  /// By induction on the rows: both sides start equal, and from any state a row adds the same to
  /// both. U is a variable throughout, so it may be the total at which the fold stops.
  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto row = s.any_row();
    const auto total = s.total_weight();
    const auto earlier = s.any_sums();
    const auto empty = s.objective_of(typename S::SumsOfProducts(earlier.size()));
    const auto before = s.objective_of(earlier);
    const auto after = s.objective_of(s.with_row(earlier, row));

    const auto induct = [&](const auto& fold, auto sum, auto form) {
      claim.equal(fold.finish(fold.start(), total), form(empty));
      const auto so_far = fold.finish(sum, total);
      fold.add(sum, row.z, row.y, row.u);
      claim.equal(fold.finish(sum, total) - so_far, form(after) - form(before));
    };
    induct(typename S::Cost{theta, s.penalty()}, s.any(),
           [&](const auto& j) { return j.cost(theta); });
    induct(typename S::Gradient{theta, s.penalty()}, s.any_point(),
           [&](const auto& j) { return j.gradient(theta); });
  }
};

struct MomentsMerge : AboutRows {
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
    claim_sums_add(first, second, claim);
    claim.that(first + second == whole);
  }

  /// Joined rows add their sums, by induction on the rows of the second dataset; and so does
  /// Moments' own +, for any scaled sums at any scales.
  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto first = s.any_sums();
    const auto second = s.any_sums();
    const auto row = s.any_row();
    claim.equal((first + typename S::SumsOfProducts(first.size())).entries, first.entries);
    claim.equal(s.with_row(first + second, row).entries, (first + s.with_row(second, row)).entries);

    // Any two scales are a shared factor times one of their own.
    const auto shared = s.any();
    const auto at_any_scales = [&]<std::size_t N>(const Symmetric<Polynomial, N>& sums,
                                                  std::size_t rows) {
      Vector<Polynomial, N> scales(N);
      for (Polynomial& scale : scales) scale = shared * s.any();
      scales[s.features()] = 1;
      return Moments<N - 2, Polynomial>(sums, scales, rows, shared * s.any());
    };
    claim_sums_add(at_any_scales(first, 2), at_any_scales(second, 3), claim);
  }

 private:
  static constexpr void claim_sums_add(const auto& first, const auto& second, Claims& claim) {
    const auto joined = first + second;
    claim.equal(joined.sums().entries, first.sums().entries + second.sums().entries);
    claim.that(joined.rows() == first.rows() + second.rows());
  }
};

struct WholeWeights : AboutRows {
  static constexpr const char* name = "whole weights";
  static constexpr const char* statement =
      "a row of weight k has the moments of k copies of it, and one of weight 0 has none";

  /// The rows are given the weights 2, 0 and 1 in turn.
  static constexpr void check(RowsSetting auto& s, Claims& claim) {
    std::remove_cvref_t<decltype(s.facts().moments)> by_weight(s.features());
    auto by_copies = by_weight;
    for (std::size_t i = 0; i < width(s.data().y); ++i) {
      auto y = target_of(s.data().y[i]);
      const std::size_t copies = (i + 2) % 3;
      by_weight.add(s.data().x[i], Weighted<decltype(y), std::size_t>{y, copies});
      for (std::size_t copy = 0; copy < copies; ++copy) by_copies.add(s.data().x[i], y);
    }
    claim.equal(by_weight.sums().entries, by_copies.sums().entries);
  }

  /// By induction on k: a weight of 0 adds nothing, and one more adds a row without a weight.
  static constexpr void check(AllDataSetting auto& s, Claims& claim) {
    const auto earlier = s.any_sums();
    const auto row = s.any_row();
    claim.equal(s.with_row(earlier, {row.z, row.y, 0}).entries, earlier.entries);
    auto one_more_copy = s.with_row(earlier, row);
    one_more_copy.add_products(s.columns_of(row));
    claim.equal(s.with_row(earlier, {row.z, row.y, row.u + 1}).entries, one_more_copy.entries);
  }
};

}  // namespace lsqed::theorem
