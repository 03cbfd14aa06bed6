#include "cli/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <system_error>

namespace lsqed::cli {
namespace {

using FileStatus = struct stat;

/// "-" stands for the stream.
std::optional<FileStatus> status_of(const std::string& path, int stream) {
  FileStatus status{};
  if ((path == "-" ? fstat(stream, &status) : stat(path.c_str(), &status)) != 0) return {};
  return status;
}

bool same_file(const std::optional<FileStatus>& a, const std::optional<FileStatus>& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

[[noreturn]] void cannot_write(const std::string& name, int reason = errno) {
  throw std::system_error(reason, std::generic_category(), "cannot write " + name);
}

bool write_all(int file, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(file, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

/// Closes the file in any case. Returns 0 or the reason for the failure.
int write_and_close(int file, std::string_view text) {
  const int reason = write_all(file, text) ? 0 : errno;
  return close(file) != 0 && reason == 0 ? errno : reason;
}

/// Where a chain of links ends, whether or not a file is there yet.
std::string destination(const std::string& name) {
  std::filesystem::path path = name;
  std::error_code ignored;
  for (int links = 0; is_symlink(symlink_status(path, ignored)); ++links) {
    if (links == 40) cannot_write(name, ELOOP);
    path = path.parent_path() / read_symlink(path);
  }
  return path;
}

mode_t mode_of_new_files() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) cannot_write("to standard output");
}

bool is_standard_output(const std::string& path) {
  const auto status = status_of(path, STDOUT_FILENO);
  return path == "-" ||
         (same_file(status, status_of("-", STDOUT_FILENO)) && !S_ISCHR(status->st_mode));
}

void write_file(const std::string& path, std::string_view content) {
  if (is_standard_output(path)) {
    print(content);
    return;
  }
  const auto earlier = status_of(path, STDOUT_FILENO);
  if (earlier && !S_ISREG(earlier->st_mode)) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) cannot_write(path);
    if (const int reason = write_and_close(file, content)) cannot_write(path, reason);
    return;
  }
  if (earlier && access(path.c_str(), W_OK) != 0) cannot_write(path);

  const std::string target = destination(path);
  std::string draft = std::filesystem::path(target).replace_filename(".lsqed-XXXXXX");
  const int file = mkstemp(draft.data());
  if (file < 0) cannot_write(path);
  fchmod(file, earlier ? earlier->st_mode & 0777 : mode_of_new_files());
  int reason = write_and_close(file, content);
  if (reason == 0 && std::rename(draft.c_str(), target.c_str()) != 0) reason = errno;
  if (reason == 0) return;
  unlink(draft.c_str());
  cannot_write(path, reason);
}

void refuse_overwrite(const std::string& output, const std::string& input) {
  const auto source = status_of(input, STDIN_FILENO);
  if (same_file(status_of(output, STDOUT_FILENO), source) && S_ISREG(source->st_mode))
    throw std::runtime_error("the output would overwrite the input file");
}

}  // namespace lsqed::cli
