#pragma once

#include <cstddef>

namespace lsqed::table {

/// How many of a table's last rows are kept, to look for summaries among them.
inline constexpr std::size_t recent_rows = 16;

struct RowStart {
  const char* at;
  std::size_t line;
};

/// The last few of a series, with the latest at 0.
template <class T>
class Recent {
 public:
  /// The place for one more, which holds the oldest until it is written.
  constexpr T& push() {
    ++count_;
    return items_[(count_ - 1) % recent_rows];
  }

  constexpr std::size_t size() const { return count_ < recent_rows ? count_ : recent_rows; }
  constexpr const T& operator[](std::size_t age) const {
    return items_[(count_ - 1 - age) % recent_rows];
  }

 private:
  T items_[recent_rows]{};
  std::size_t count_ = 0;
};

}  // namespace lsqed::table
