#include <cstddef>

#include <lsqed/runtime/spectrum.hpp>

namespace lsqed::runtime {

Moments standardised(const Moments& data, const Model& model) {
  if (data.rows() == 0) fail("lsqed: the data has no rows");
  const auto& sums = data.scaled();
  const std::size_t ones = data.ones();
  const BigInteger& m = sums(ones, ones);

  // In integers, column j becomes gain[j] · column − offset[j].
  Vector<BigInteger> gain(sums.size()), offset(sums.size()), scale(sums.size());
  for (std::size_t j = 0; j < sums.size(); ++j) {
    gain[j] = j < ones ? m << 64 : 1;
    if (j < ones && model.intercept() != Intercept::none) offset[j] = sums(j, ones) << 64;
  }
  Symmetric<BigInteger> moved(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      moved(i, j) = gain[i] * (gain[j] * sums(i, j) - offset[j] * sums(i, ones)) -
                    offset[i] * (gain[j] * sums(j, ones) - offset[j] * m);
    const bool varies = i < ones && moved(i, i).sign() != 0;
    scale[i] = varies ? BigInteger(sqrt((moved(i, i) / m).mpz())) : data.scale(i);
  }
  return data.with_columns(moved, scale);
}

}  // namespace lsqed::runtime
