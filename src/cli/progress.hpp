#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace lsqed::cli {

/// A line on standard error during a long read, if that is a terminal. It is wiped afterwards.
class Progress {
 public:
  explicit Progress(const std::string& path);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t bytes_read);

 private:
  std::uint64_t size_ = 0;  ///< 0 for a pipe.
  std::chrono::steady_clock::time_point due_;
  bool shown_ = false;
};

}  // namespace lsqed::cli
