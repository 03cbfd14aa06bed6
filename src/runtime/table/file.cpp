#include "runtime/table/file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "runtime/text/escape.hpp"

namespace lsqed::runtime {
namespace {

constexpr std::string_view copying = "keep a copy, in the folder that TMPDIR names, of";

}  // namespace

TableFile::TableFile(std::string path, Passes passes) : path_(std::move(path)) {
  if (path_ != "-") {
    owned_.reset(std::fopen(path_.c_str(), "rb"));
    file_ = owned_.get();
  }
  if (file_ == nullptr) refuse("read");
  if (passes == Passes::one) return;
  start_ = std::ftell(file_);
  if (start_ < 0) open_copy();
}

void TableFile::open_copy() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "lsqed-XXXXXX";
  errno = error.value();
  const int descriptor = error ? -1 : mkstemp(name.data());
  if (descriptor < 0) refuse(copying);
  unlink(name.c_str());
  copy_.reset(fdopen(descriptor, "w+b"));
  if (!copy_) refuse(copying);
  start_ = 0;
}

std::size_t TableFile::read(std::span<char> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file_);
  if (std::ferror(file_) != 0) refuse("read");
  if (copy_ && std::fwrite(buffer.data(), 1, count, copy_.get()) != count) refuse(copying);
  return count;
}

void TableFile::rewind() {
  if (copy_) {
    if (std::fflush(copy_.get()) != 0) refuse(copying);
    owned_ = std::move(copy_);
    file_ = owned_.get();
  }
  if (std::fseek(file_, start_, SEEK_SET) != 0) refuse("go back to the start of");
}

void TableFile::refuse(std::string_view action) const {
  const std::string reason = std::generic_category().message(errno);
  throw TableError(fmt::format("cannot {} {}: {}", action, text::printable(path_), reason));
}

}  // namespace lsqed::runtime
