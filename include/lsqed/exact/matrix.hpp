#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed {

/// A symmetric matrix of up to N rows. (i, j) and (j, i) are one entry.
template <Ring T, std::size_t N = dynamic>
class Symmetric {
 public:
  constexpr Symmetric() = default;
  constexpr explicit Symmetric(std::size_t size) : entries(size * (size + 1) / 2), size_(size) {}

  constexpr std::size_t size() const { return size_; }
  constexpr T& operator()(std::size_t i, std::size_t j) {
    return entries[i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j];
  }
  constexpr const T& operator()(std::size_t i, std::size_t j) const {
    return entries[i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j];
  }

  /// Adds v vᵀ: what one row adds to the sums of products of the columns.
  constexpr void add_products(const Vector<T, N>& v) {
    T* const triangle = entries.begin();
    const T* const first = v.begin();
    for (std::size_t i = 0; i < size_; ++i)
      for (std::size_t j = 0; j <= i; ++j) triangle[i * (i + 1) / 2 + j] += first[i] * first[j];
  }

  /// Adds u v vᵀ, for a row of weight u.
  constexpr void add_products(const Vector<T, N>& v, const T& u) {
    T* const triangle = entries.begin();
    const T* const first = v.begin();
    for (std::size_t i = 0; i < size_; ++i) {
      const T weighted = u * first[i];
      for (std::size_t j = 0; j <= i; ++j) triangle[i * (i + 1) / 2 + j] += weighted * first[j];
    }
  }

  constexpr T trace() const {
    T sum{};
    for (std::size_t i = 0; i < size_; ++i) sum += (*this)(i, i);
    return sum;
  }

  friend constexpr Symmetric operator+(Symmetric a, const Symmetric& b) {
    a.entries = a.entries + b.entries;
    return a;
  }

  friend constexpr Symmetric operator*(const T& factor, Symmetric a) {
    a.entries = factor * a.entries;
    return a;
  }

  friend constexpr Vector<T, N> operator*(const Symmetric& a, const Vector<T, N>& v) {
    Vector<T, N> product(a.size_);
    for (std::size_t i = 0; i < a.size_; ++i)
      for (std::size_t j = 0; j < a.size_; ++j) product[i] += a(i, j) * v[j];
    return product;
  }

  friend bool operator==(const Symmetric&, const Symmetric&) = default;

  Vector<T, N == dynamic ? dynamic : N*(N + 1) / 2> entries;  ///< The lower triangle, by rows.

 private:
  std::size_t size_ = 0;
};

/// vᵀAv.
template <Ring T, std::size_t N>
constexpr T quadratic_form(const Symmetric<T, N>& a, const Vector<T, N>& v) {
  return dot(v, a * v);
}

/// tI − A.
template <Ring T, std::size_t N>
constexpr Symmetric<T, N> identity_minus(const std::type_identity_t<T>& t, Symmetric<T, N> a) {
  for (T& entry : a.entries) entry = -entry;
  for (std::size_t i = 0; i < a.size(); ++i) a(i, i) += t;
  return a;
}

/// AB for matrices that commute, such as two powers of one matrix; only then is it symmetric.
template <Ring T, std::size_t N>
constexpr Symmetric<T, N> commuting_product(const Symmetric<T, N>& a, const Symmetric<T, N>& b) {
  Symmetric<T, N> result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j <= i; ++j)
      for (std::size_t k = 0; k < a.size(); ++k) result(i, j) += a(i, k) * b(k, j);
  return result;
}

template <Ring T, std::size_t N>
constexpr Symmetric<T, N> square(const Symmetric<T, N>& a) {
  return commuting_product(a, a);
}

template <Ring T, class V, std::size_t N>
constexpr Symmetric<T, N> as(const Symmetric<V, N>& a) {
  Symmetric<T, N> result(a.size());
  result.entries = as<T>(a.entries);
  return result;
}

}  // namespace lsqed
