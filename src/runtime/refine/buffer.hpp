// Working memory that a small fit finds on the stack, since it would spend its time allocating.
// Boost's small_vector does this too, but g++ warns of an overread wherever one is moved.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace lsqed::runtime::refine {

struct Uninitialised {};

/// An array whose size is fixed when it is made, and which allocates only beyond `Room` elements.
template <class T, std::size_t Room>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer(std::size_t size, Uninitialised /*tag*/) : size_(size) {
    if (size > Room) heap_ = std::make_unique_for_overwrite<T[]>(size);
  }
  explicit Buffer(std::size_t size) : Buffer(size, {}) { std::fill_n(data(), size, T{}); }

  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    size_ = std::exchange(other.size_, 0);
    heap_ = std::move(other.heap_);
    if (size_ <= Room) std::copy_n(other.room_, size_, room_);
    return *this;
  }

  std::size_t size() const { return size_; }
  T* data() { return size_ > Room ? heap_.get() : room_; }
  const T* data() const { return size_ > Room ? heap_.get() : room_; }
  T& operator[](std::size_t k) { return data()[k]; }
  const T& operator[](std::size_t k) const { return data()[k]; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }

 private:
  std::size_t size_ = 0;
  std::unique_ptr<T[]> heap_;
  T room_[Room];
};

/// A value for each column.
template <class T>
using PerColumn = Buffer<T, 16>;

}  // namespace lsqed::runtime::refine
