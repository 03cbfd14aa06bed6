#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <lsqed/runtime/table.hpp>

namespace lsqed::runtime {

/// A file, or standard input for "-". Its failures are TableErrors.
class TableFile {
 public:
  enum class Passes { one, several };

  /// For several passes over a pipe, what is read is also kept in a temporary file with no name.
  explicit TableFile(std::string path, Passes passes = Passes::one);

  /// Returns the count of bytes, which is short only at the end.
  std::size_t read(std::span<char> buffer);

  /// Starts another pass, once one has reached the end.
  void rewind();

 private:
  using Owned = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void open_copy();
  [[noreturn]] void refuse(std::string_view action) const;

  std::string path_;
  Owned owned_{nullptr, std::fclose};
  Owned copy_{nullptr, std::fclose};
  std::FILE* file_ = stdin;
  long start_ = 0;  ///< Standard input may have been read in part.
};

Table read_table(TableFile& file, const TableOptions& options);

}  // namespace lsqed::runtime
