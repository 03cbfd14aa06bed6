#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lsqed::audit {

/// A file descriptor that closes itself.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }  ///< -1 once closed, which poll() skips.
  bool open() const { return fd_ >= 0; }

 private:
  int fd_;
};

/// While it lives, SIGPIPE is ignored and a fatal signal kills the child's process group first.
class SignalGuard {
 public:
  SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard();

 private:
  std::unique_lock<std::mutex> turn_;
  std::vector<std::pair<int, struct sigaction>> saved_;
};

/// A child in a process group of its own, with pipes for its three streams. The whole group ends
/// with this object.
class Process {
 public:
  /// Throws UnusableSubject if it cannot be started.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Waits a moment for the pipes. Writes what it can of `input` and removes that from it, and
  /// appends what is ready to `output`. Returns how many bytes came, on either stream.
  std::size_t exchange(std::string_view& input, std::string& output);

  bool reading() const { return input_.open(); }
  bool writing() const { return output_.open(); }

  void close_input() { input_ = Descriptor(); }

  /// Whether some of what it was sent still lies in the pipe.
  bool has_unread_input() const;

  /// Whether the system has stopped it for using the terminal, which only the foreground may.
  bool wants_terminal() const;

  /// "exited with status 1", once it has; waits that long for it.
  std::optional<std::string> ending(std::chrono::milliseconds patience = {});

  /// The last two thousand bytes of its standard error.
  const std::string& error_tail() const { return error_tail_; }

 private:
  std::size_t read_errors();

  SignalGuard signals_;
  Descriptor input_, output_, errors_;
  pid_t pid_ = 0;
  std::string error_tail_;
};

}  // namespace lsqed::audit
