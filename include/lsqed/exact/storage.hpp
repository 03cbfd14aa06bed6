#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/exact/error.hpp>

namespace lsqed {

/// In place of a capacity: as much as is needed, on the heap.
inline constexpr std::size_t dynamic = static_cast<std::size_t>(-1);

/// `capacity + extra`, where `dynamic` stays dynamic.
constexpr std::size_t widen(std::size_t capacity, std::size_t extra) {
  return capacity == dynamic ? dynamic : capacity + extra;
}

/// Value-initialised elements. A raw array is what compilers evaluate fastest, and its unused
/// tail costs them nothing; only this form can be kept in a constexpr variable.
template <class T, std::size_t Capacity>
struct Storage {
  T data[Capacity]{};

  constexpr Storage() = default;
  /// For braces clang clears as many bytes as a T has, which for a polynomial is megabytes.
  /// Parentheses throughout would trip g++ 12.
  constexpr Storage()
    requires(sizeof(T) > 65'536)
      : data() {}
  constexpr Storage(T first, T second) : data{first, second} {}

  constexpr void reserve(std::size_t count) const {
    if (count > Capacity) fail("lsqed: out of capacity; use a wider type or the run-time library");
  }
};

/// Not std::vector, which some compilers cannot size during constant evaluation.
template <class T>
struct Storage<T, dynamic> {
  T* data = nullptr;

  constexpr Storage() = default;
  constexpr Storage(T first, T second) : data(new T[2]{first, second}), capacity_(2) {}
  constexpr Storage(const Storage& other) {
    reserve(other.capacity_);
    for (std::size_t i = 0; i < capacity_; ++i) data[i] = other.data[i];
  }
  constexpr Storage(Storage&& other) noexcept { swap(other); }
  constexpr Storage& operator=(Storage other) noexcept {
    swap(other);
    return *this;
  }
  constexpr ~Storage() { delete[] data; }

  constexpr void reserve(std::size_t count) {
    if (count <= capacity_) return;
    T* const larger = new T[count]();
    for (std::size_t i = 0; i < capacity_; ++i) larger[i] = std::move(data[i]);
    delete[] data;
    data = larger;
    capacity_ = count;
  }

 private:
  constexpr void swap(Storage& other) noexcept {
    std::swap(data, other.data);
    std::swap(capacity_, other.capacity_);
  }

  std::size_t capacity_ = 0;
};

}  // namespace lsqed
