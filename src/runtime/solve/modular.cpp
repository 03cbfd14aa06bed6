// Every wanted number is a minor of the matrix, so primes whose product passes Hadamard's bound
// determine it. They settle the rank too: a prime can only hide a pivot, by dividing a minor, and
// no minor but zero is divisible by them all. Nothing here is probabilistic.
#include "runtime/solve/modular.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <span>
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
      result.non_zero.append_range(x);
    else
      result.values.append_range(x);
  }
  if (wanted == Wanted::inverse_diagonal && columns.size() == 1)
    result.values.append_range(factors.swept_diagonal());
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

struct Combined {
  mpz_class modulus;
  std::vector<mpz_class> values;
};

/// The product M of the primes, and Σ residue · M / prime for each value from `first` to `end`.
/// Taking the primes by halves makes the products few and long, which GMP does faster.
Combined sum_over_primes(std::span<const Image> images, std::size_t first, std::size_t end) {
  constexpr std::size_t few = 32;
  if (images.size() > few) {
    Combined left = sum_over_primes(images.first(images.size() / 2), first, end);
    const Combined right = sum_over_primes(images.subspan(images.size() / 2), first, end);
    for (std::size_t k = 0; k < left.values.size(); ++k)
      left.values[k] = left.values[k] * right.modulus + right.values[k] * left.modulus;
    left.modulus *= right.modulus;
    return left;
  }
  Combined result{1, std::vector<mpz_class>(end - first)};
  for (const Image& image : images) result.modulus *= image.prime;
  for (const Image& image : images) {
    const mpz_class others = result.modulus / image.prime;
    for (std::size_t k = first; k < end; ++k)
      mpz_addmul_ui(result.values[k - first].get_mpz_t(), others.get_mpz_t(), image.values[k]);
  }
  return result;
}

/// The integers of least size that have these images, whose values it uses up.
std::vector<mpz_class> combine(std::vector<Image>& images) {
  const mpz_class modulus = sum_over_primes(images, 0, 0).modulus;
  for (Image& image : images) {
    const PrimeField field(image.prime, 1);
    const mpz_class others = modulus / image.prime;
    const auto step = field.inverse(field.from(mpz_fdiv_ui(others.get_mpz_t(), image.prime)));
    for (auto& residue : image.values) residue = field.times(residue, step);
  }
  const mpz_class half = modulus / 2;
  const auto combine_range = [&](std::size_t first, std::size_t end) {
    std::vector<mpz_class> values = sum_over_primes(images, first, end).values;
    for (mpz_class& value : values) {
      value %= modulus;
      if (value > half) value -= modulus;
    }
    return values;
  };
  const std::size_t count = images.front().values.size();
  return joined(in_shares(count, 1, threads_for(count * square(images.size())), combine_range));
}

std::size_t bits_of_primes(std::size_t n) {
  return 63 - static_cast<std::size_t>(std::bit_width(n));
}

std::size_t primes_needed(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank) {
  return (minor_bits(a, std::min(n, max_rank) + 1) + 1) / bits_of_primes(n) + 1;
}

std::size_t limbs_of(const Symmetric<BigInteger>& a) {
  return largest_magnitude(a.entries).bit_length() / 64 + 1;
}

/// From GMP 6.2 this is the Baillie–PSW test, which no composite below 2^64 passes.
std::uint64_t prime_after(std::uint64_t number) {
  mpz_class next = number;
  do ++next;
  while (mpz_probab_prime_p(next.get_mpz_t(), 24) == 0);
  return next.get_ui();
}

/// Of the images, of putting each value together from them, and of reducing it to lowest terms.
double work_of_sweep(double n, double rank, double primes, double limbs, Wanted wanted) {
  constexpr double per_value = 2;
  const double dependent = wanted == Wanted::one_dependence ? 1 : n - rank;
  const double values = rank * (dependent + 1) + n;
  return primes * n * n * (rank / 6 + limbs / 2) + per_value * values * primes * primes;
}

}  // namespace

void require_feasible_sweep(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                            Wanted wanted) {
  const auto real = [](std::size_t count) { return static_cast<double>(count); };
  require_feasible(
      work_of_sweep(real(n), real(std::min(n, max_rank)), real(primes_needed(a, n, max_rank)),
                    real(limbs_of(a)), wanted),
      "lsqed: the exact minimum would take ten minutes or more, for so many features whose values "
      "span so many digits; use fewer features, or round or rescale the data");
}

std::optional<Vector<bool>> basis_of_rank(const Symmetric<BigInteger>& a, std::size_t n,
                                          std::size_t max_rank) {
  const PrimeField field(prime_after(std::uint64_t{1} << bits_of_primes(n)), limbs_of(a));
  const Factors factors(field, a, n);
  Vector<bool> independent(n);
  for (std::size_t k = 0; k < n; ++k) independent[k] = factors.pivot(k) != 0;
  if (std::cmp_less(std::ranges::count(independent, true), max_rank)) return std::nullopt;
  return independent;
}

Swept sweep_modular(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                    Wanted wanted) {
  require_feasible_sweep(a, n, max_rank, wanted);
  const std::size_t needed = primes_needed(a, n, max_rank);
  const std::size_t limbs = limbs_of(a);

  std::vector<Image> images;
  std::uint64_t prime = std::uint64_t{1} << bits_of_primes(n);
  while (images.size() < needed) {
    std::vector<std::uint64_t> primes(needed - images.size());
    for (auto& next : primes) {
      prime = prime_after(prime);
      next = prime;
    }
    const auto images_of = [&](std::size_t first, std::size_t end) {
      std::vector<Image> some;
      for (auto k = first; k < end; ++k) some.push_back(image(a, n, wanted, primes[k], limbs));
      return some;
    };
    const unsigned threads = threads_for(primes.size() * n * n * (n / 6 + limbs));
    std::ranges::move(joined(in_shares(primes.size(), 1, threads, images_of)),
                      std::back_inserter(images));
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
