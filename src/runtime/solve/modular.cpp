// Every wanted number is a minor of the matrix, so primes whose product passes Hadamard's bound
// determine it. They settle the rank too: a prime can only hide a pivot, by dividing a minor, and
// no minor but zero is divisible by them all. Nothing here is probabilistic.
#include "runtime/solve/modular.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "runtime/shares.hpp"
#include "runtime/solve/prime_field.hpp"
#include "runtime/work.hpp"

namespace lsqed::runtime::solve {
namespace {

using Elements = std::vector<PrimeField::Element>;
using Place = std::pair<std::size_t, std::size_t>;

/// A = L D Lᵀ on the independent ones among the first n columns, modulo a prime. Only those have a
/// column in L, so that wide data of low rank costs little.
class Factors {
 public:
  Factors(const PrimeField& field, const Symmetric<BigInteger>& a, std::size_t n)
      : field_(field), n_(n), l_(a.size() * n), transposed_(n * n), d_(a.size()) {
    Elements ld(n);  // The current row of L D.
    for (std::size_t i = 0; i < a.size(); ++i) {
      const std::size_t rank = basis_.size();
      for (std::size_t t = 0; t < rank; ++t) {
        const std::size_t j = basis_[t];
        ld[t] = field.minus(field.from(a(i, j).mpz()), field.dot(ld.data(), row(j), t));
        l_[i * n + t] = field.times(ld[t], reciprocal_[t]);
      }
      d_[i] = field.minus(field.from(a(i, i).mpz()), field.dot(ld.data(), row(i), rank));
      if (i >= n || d_[i] == 0) continue;
      for (std::size_t t = 0; t < rank; ++t) transposed_[t * n + rank] = row(i)[t];
      basis_.push_back(i);
      reciprocal_.push_back(field.inverse(d_[i]));
    }
  }

  PrimeField::Element pivot(std::size_t k) const { return d_[k]; }

  /// The coefficient of each independent column, when a column is fitted by those before it.
  Elements regression(std::size_t column) const {
    const auto earlier =
        static_cast<std::size_t>(std::ranges::lower_bound(basis_, column) - basis_.begin());
    Elements x(basis_.size());
    for (std::size_t left = earlier; left > 0; --left) {
      const std::size_t t = left - 1;
      const PrimeField::Element* const later = transposed_.data() + t * n_ + t + 1;
      x[t] = field_.minus(row(column)[t], field_.dot(later, x.data() + t + 1, earlier - t - 1));
    }
    return x;
  }

  /// At full rank, the diagonal of −A⁻¹ = −L⁻ᵀD⁻¹L⁻¹, where a row of −L⁻¹ is a regression.
  Elements swept_diagonal() const {
    Elements diagonal(n_);
    for (std::size_t i = 0; i < n_; ++i) {
      Elements x = regression(i);
      x[i] = field_.one();
      for (std::size_t k = 0; k <= i; ++k) {
        diagonal[k] =
            field_.minus(diagonal[k], field_.times(field_.times(x[k], x[k]), reciprocal_[i]));
      }
    }
    return diagonal;
  }

 private:
  const PrimeField::Element* row(std::size_t i) const { return l_.data() + i * n_; }

  const PrimeField& field_;
  std::size_t n_;
  std::vector<std::size_t> basis_;  ///< The independent columns.
  Elements l_;
  Elements transposed_;  ///< Of the independent rows of L, so that its columns are read along rows.
  Elements d_;
  Elements reciprocal_;  ///< Of each pivot in the basis.
};

/// The answer modulo one prime.
struct Image {
  std::uint64_t prime;
  std::vector<bool> independent;
  Elements values;             ///< The determinant, and then the entries in the order of `places`.
  std::vector<bool> non_zero;  ///< For the entries after those, whose values are not wanted.
};

/// For the last column and then each dependent one: its regression and its pivot.
std::vector<std::size_t> fitted_columns(const std::vector<bool>& independent, std::size_t last) {
  std::vector<std::size_t> columns{last};
  for (std::size_t k = 0; k < independent.size(); ++k)
    if (!independent[k]) columns.push_back(k);
  return columns;
}

std::vector<Place> places(const std::vector<bool>& independent, std::size_t last) {
  std::vector<Place> all{{last, last}};
  for (const std::size_t column : fitted_columns(independent, last))
    for (std::size_t k = 0; k < independent.size(); ++k)
      if (independent[k]) all.emplace_back(k, column);
  for (std::size_t k = 0; k < independent.size(); ++k) all.emplace_back(k, k);
  return all;
}

Image image(const Symmetric<BigInteger>& a, std::size_t n, Wanted wanted, std::uint64_t prime,
            std::size_t limbs) {
  const PrimeField field(prime, limbs);
  const Factors factors(field, a, n);
  const std::size_t last = a.size() - 1;
  Image result{prime, std::vector<bool>(n), {field.one(), factors.pivot(last)}, {}};
  auto determinant = field.one();
  for (std::size_t k = 0; k < n; ++k) {
    result.independent[k] = factors.pivot(k) != 0;
    if (result.independent[k]) determinant = field.times(determinant, factors.pivot(k));
  }
  const auto columns = fitted_columns(result.independent, last);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const Elements x = factors.regression(columns[k]);
    if (wanted == Wanted::one_dependence && k > 1)
      result.non_zero.insert(result.non_zero.end(), x.begin(), x.end());
    else
      result.values.insert(result.values.end(), x.begin(), x.end());
  }
  if (wanted == Wanted::inverse_diagonal && columns.size() == 1)
    std::ranges::copy(factors.swept_diagonal(), std::back_inserter(result.values));
  for (auto& value : result.values) value = field.to_integer(field.times(value, determinant));
  return result;
}

/// No minor of a positive semidefinite matrix exceeds the product of as many of its largest
/// diagonal entries.
std::size_t minor_bits(const Symmetric<BigInteger>& a, std::size_t order) {
  std::vector<std::size_t> bits(a.size());
  for (std::size_t k = 0; k < a.size(); ++k) bits[k] = a(k, k).bit_length();
  std::ranges::sort(bits, std::greater{});
  bits.resize(std::min(order, a.size()));
  return std::reduce(bits.begin(), bits.end());
}

/// The integers of least size that have these images.
std::vector<mpz_class> combine(const std::vector<Image>& images) {
  std::vector<mpz_class> values(images.front().values.size());
  mpz_class modulus = 1;
  for (const auto& [prime, independent, residues, non_zero] : images) {
    const PrimeField field(prime, 1);
    const auto step = field.inverse(field.from(mpz_fdiv_ui(modulus.get_mpz_t(), prime)));
    for (std::size_t k = 0; k < values.size(); ++k) {
      const auto missing = field.minus(residues[k], mpz_fdiv_ui(values[k].get_mpz_t(), prime));
      mpz_addmul_ui(values[k].get_mpz_t(), modulus.get_mpz_t(), field.times(missing, step));
    }
    modulus *= prime;
  }
  for (mpz_class& value : values)
    if (2 * value > modulus) value -= modulus;
  return values;
}

/// Of the images, of putting each value together from them, and of reducing it to lowest terms.
double work_of_sweep(double n, double rank, double primes, double limbs, Wanted wanted) {
  constexpr double per_value = 2;
  const double dependent = wanted == Wanted::one_dependence ? 1 : n - rank;
  const double values = rank * (dependent + 1) + n;
  return primes * n * n * (rank / 6 + limbs / 2) + per_value * values * primes * primes;
}

}  // namespace

Swept sweep_modular(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                    Wanted wanted) {
  const std::size_t prime_bits = 63 - static_cast<std::size_t>(std::bit_width(n));
  const std::size_t needed = (minor_bits(a, std::min(n, max_rank) + 1) + 1) / prime_bits + 1;
  const std::size_t limbs = largest_magnitude(a.entries).bit_length() / 64 + 1;
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  require_feasible(
      work_of_sweep(real(n), real(std::min(n, max_rank)), real(needed), real(limbs), wanted),
      "lsqed: the exact minimum would take ten minutes or more, for so many features whose values "
      "span so many digits; use fewer features, or round or rescale the data");

  std::vector<Image> images;
  mpz_class prime = mpz_class(1) << prime_bits;
  while (images.size() < needed) {
    std::vector<std::uint64_t> primes(needed - images.size());
    for (auto& next : primes) {
      // From GMP 6.2 this is the Baillie–PSW test, which no composite below 2^64 passes.
      do ++prime;
      while (mpz_probab_prime_p(prime.get_mpz_t(), 24) == 0);
      next = prime.get_ui();
    }
    const unsigned threads = threads_for(primes.size() * n * n * (n / 6 + limbs));
    for (auto& share :
         in_shares(primes.size(), 1, threads, [&](std::size_t first, std::size_t end) {
           std::vector<Image> some;
           for (auto k = first; k < end; ++k) some.push_back(image(a, n, wanted, primes[k], limbs));
           return some;
         })) {
      std::ranges::move(share, std::back_inserter(images));
    }
    const auto best = std::ranges::max(images, {}, &Image::independent).independent;
    std::erase_if(images, [&](const Image& unlucky) { return unlucky.independent != best; });
  }

  std::vector<mpz_class> values = combine(images);
  for (std::size_t k = 0; k < images.front().non_zero.size(); ++k) {
    const auto shows_it = [k](const Image& some) -> bool { return some.non_zero[k]; };
    values.emplace_back(std::ranges::any_of(images, shows_it) ? 1 : 0);
  }
  const auto& independent = images.front().independent;
  Swept result{{Symmetric<BigInteger>(a.size()), BigInteger(values[0])}, Vector<bool>(n)};
  std::ranges::copy(independent, result.independent.begin());
  const auto where = places(independent, a.size() - 1);
  for (std::size_t k = 1; k < values.size(); ++k)
    result.elimination.entries(where[k - 1].first, where[k - 1].second).mpz() =
        std::move(values[k]);
  return result;
}

}  // namespace lsqed::runtime::solve
