#pragma once

#include <chrono>
#include <cstdint>
#include <future>
#include <string>

namespace lsqed::cli {

/// A line on standard error during long work, if that is a terminal. It is wiped afterwards.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  bool is_due() const { return std::chrono::steady_clock::now() >= due_; }
  void show(const std::string& line);

 private:
  std::chrono::steady_clock::time_point due_;
  bool shown_ = false;
};

/// The progress of reading a file.
class ReadingProgress {
 public:
  explicit ReadingProgress(const std::string& path);

  void show(std::uint64_t bytes_read);

 private:
  Progress progress_;
  std::uint64_t size_ = 0;  ///< 0 for a pipe.
};

/// Counts the seconds of work whose length is not known, from the first until it is destroyed.
class SolvingProgress {
 public:
  SolvingProgress();
  SolvingProgress(const SolvingProgress&) = delete;
  SolvingProgress& operator=(const SolvingProgress&) = delete;
  ~SolvingProgress();

 private:
  std::promise<void> solved_;
  std::future<void> counting_;
};

}  // namespace lsqed::cli
