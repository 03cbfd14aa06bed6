#include "cli/output.hpp"

#include <fcntl.h>
#include <poll.h>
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
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // Whoever shares a pipe can make it non-blocking.
      pollfd room{file, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

/// Closes the file in any case. Returns 0 or the reason for the failure. A disk may put off its
/// errors until fsync, which a pipe or a device answers with EINVAL.
int write_and_close(int file, std::string_view text) {
  const int reason = write_all(file, text) && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
  return close(file) != 0 && reason == 0 ? errno : reason;
}

/// Where a chain of links ends, whether or not a file is there yet. Nothing if it leads to an open
/// descriptor, as /dev/stderr does: whoever holds that would not see a new file.
std::optional<std::filesystem::path> destination(const std::string& name) {
  std::filesystem::path path = name;
  std::error_code ignored;
  for (int links = 0; !equivalent(path.parent_path(), "/dev/fd", ignored); ++links) {
    if (!is_symlink(symlink_status(path, ignored))) return path;
    if (links == 40) cannot_write(name, ELOOP);
    path = path.parent_path() / read_symlink(path);
  }
  return std::nullopt;
}

/// Gives a draft the owner and mode of the earlier file, as far as we may, or a new file's mode.
void set_access(int draft, const std::optional<FileStatus>& earlier) {
  if (!earlier) {
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(draft, 0666 & ~mask);
    return;
  }
  const bool same_group = fchown(draft, earlier->st_uid, earlier->st_gid) == 0 ||
                          fchown(draft, static_cast<uid_t>(-1), earlier->st_gid) == 0;
  // One group's rights must not pass to another.
  fchmod(draft, earlier->st_mode & (same_group ? 0777 : 0707));
}

/// How a path is to be written.
struct OutputTarget {
  std::optional<FileStatus> earlier;  ///< Of the file that is there now.
  /// The file that a draft will replace. A device or a pipe has none, and is written in place.
  std::optional<std::filesystem::path> replaced;
};

/// Throws if the path cannot be written, as far as that shows without trying.
OutputTarget writable_target(const std::string& path) {
  const auto earlier = status_of(path, STDOUT_FILENO);
  // stat() also refuses the links that the system would not let open() follow.
  if (!earlier && (errno != ENOENT || path.empty())) cannot_write(path);
  if (earlier && S_ISDIR(earlier->st_mode)) cannot_write(path, EISDIR);
  if (earlier && access(path.c_str(), W_OK) != 0) cannot_write(path);
  const auto file = destination(path);
  if (!file || (earlier && !S_ISREG(earlier->st_mode))) return {earlier, std::nullopt};
  if (access((file->parent_path() / ".").c_str(), W_OK) != 0) cannot_write(path);
  return {earlier, file};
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
  const auto [earlier, replaced] = writable_target(path);
  if (!replaced) {
    const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file < 0) cannot_write(path);
    if (const int reason = write_and_close(file, content)) cannot_write(path, reason);
    return;
  }

  std::string draft = replaced->parent_path() / ".lsqed-XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) cannot_write(path);
  set_access(file, earlier);
  int reason = write_and_close(file, content);
  if (reason == 0 && std::rename(draft.c_str(), replaced->c_str()) != 0) reason = errno;
  if (reason == 0) return;
  unlink(draft.c_str());
  cannot_write(path, reason);
}

void check_writable(const std::string& path) {
  if (!is_standard_output(path)) writable_target(path);
}

void refuse_overwrite(const std::string& output, const std::string& input) {
  const auto source = status_of(input, STDIN_FILENO);
  if (same_file(status_of(output, STDOUT_FILENO), source) && S_ISREG(source->st_mode))
    throw std::runtime_error("the output would overwrite the input file");
}

}  // namespace lsqed::cli
