#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/rounding.hpp>
#include <lsqed/exact/storage.hpp>

namespace lsqed {

/// Up to `Capacity` elements, or any number of them when that is `dynamic`.
template <class T, std::size_t Capacity = dynamic>
class Vector {
 public:
  using value_type = T;
  static constexpr std::size_t capacity = Capacity;

  constexpr Vector() = default;
  constexpr explicit Vector(std::size_t size) : size_(size) {
    items_.reserve(size);
    // In constant evaluation g++ 12 shares untouched elements between copies, and loses some.
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      if (std::is_constant_evaluated())
        for (std::size_t i = 0; i < size; ++i) items_.data[i] = T{};
  }
  constexpr Vector(std::initializer_list<T> items) : Vector(items.size()) {
    for (std::size_t i = 0; i < size_; ++i) items_.data[i] = items.begin()[i];
  }

  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T& operator[](std::size_t i) { return items_.data[i]; }
  constexpr const T& operator[](std::size_t i) const { return items_.data[i]; }
  constexpr T* begin() { return items_.data; }
  constexpr T* end() { return items_.data + size_; }
  constexpr const T* begin() const { return items_.data; }
  constexpr const T* end() const { return items_.data + size_; }

  constexpr void push_back(T item) {
    items_.reserve(size_ + 1);
    items_.data[size_] = std::move(item);
    ++size_;
  }

  friend constexpr bool operator==(const Vector& a, const Vector& b) {
    if (a.size_ != b.size_) return false;
    for (std::size_t i = 0; i < a.size_; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }

 private:
  Storage<T, Capacity> items_;
  std::size_t size_ = 0;
};

template <Ring T, std::size_t N>
constexpr Vector<T, N> operator+(Vector<T, N> a, const Vector<T, N>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
  return a;
}

template <Ring T, std::size_t N>
constexpr Vector<T, N> operator-(Vector<T, N> a, const Vector<T, N>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] -= b[i];
  return a;
}

template <Ring T, std::size_t N>
constexpr Vector<T, N> operator*(const std::type_identity_t<T>& factor, Vector<T, N> a) {
  for (T& entry : a) entry = factor * entry;
  return a;
}

template <Field T, std::size_t N>
constexpr Vector<T, N> operator/(Vector<T, N> a, const std::type_identity_t<T>& divisor) {
  for (T& entry : a) entry = entry / divisor;
  return a;
}

template <Ring T, std::size_t N>
constexpr T dot(const Vector<T, N>& a, const Vector<T, N>& b) {
  T sum{};
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

template <Ring T, std::size_t N>
constexpr bool is_zero(const Vector<T, N>& a) {
  return a == Vector<T, N>(a.size());
}

template <Ring T, std::size_t N>
constexpr T largest_magnitude(const Vector<T, N>& a) {
  T largest{};
  for (const T& entry : a)
    if (largest < magnitude(entry)) largest = magnitude(entry);
  return largest;
}

template <Ring T, class V, std::size_t N>
constexpr Vector<T, N> as(const Vector<V, N>& a) {
  Vector<T, N> result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) result[i] = as<T>(a[i]);
  return result;
}

}  // namespace lsqed
