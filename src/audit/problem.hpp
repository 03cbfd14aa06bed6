#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <lsqed/audit/request.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/reference/precision.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::audit {

Vector<Wide> widened(const Values& values);
Values narrowed(const Vector<Wide>& values);
bool all_finite(const Values& values);

/// The exact minimiser, and how strongly rounding errors move it.
struct Solution {
  bool unique = false;
  Values theta;            ///< Correctly rounded; of least norm when there are many.
  Vector<Wide> precise;    ///< The same, to more digits.
  Wide residual = 0;       ///< Root mean square.
  Vector<Wide> response;   ///< √(H⁻¹)ₖₖ: how far θₖ can move when y moves by 1 in RMS.
  Wide condition = 0;      ///< Of the data with its columns scaled to the same size.
  Wide raw_condition = 0;  ///< Of the data as it stands.
};

/// Everything that is known exactly of one dataset. Many probes share it.
class Problem {
 public:
  Problem(const Rows& x, const Values& y);

  const runtime::Moments& moments() const { return moments_; }
  const Objective<Wide, dynamic>& objective() const { return objective_; }
  const Objective<BigRational, dynamic>& exact() const;
  const Solution& solution() const;

  /// Root mean square and mean of column j of [x, 1, y].
  Wide rms(std::size_t j) const { return rms_[j]; }
  Wide mean(std::size_t j) const { return mean_[j]; }
  Wide rms_y() const { return rms_[moments_.target()]; }
  Wide mean_y() const { return mean_[moments_.target()]; }

  /// A = Σ |θⱼ| rms(zⱼ) + rms(y): the size of the terms that cancel in a residual.
  Wide term_size(const Vector<Wide>& theta) const;

 private:
  runtime::Moments moments_;
  Objective<Wide, dynamic> objective_;
  std::vector<Wide> rms_, mean_;
  mutable std::optional<Objective<BigRational, dynamic>> exact_;
  mutable std::optional<Solution> solution_;
};

}  // namespace lsqed::audit
