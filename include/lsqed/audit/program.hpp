#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <lsqed/audit/audit.hpp>

// The audit's front door for any language: a program that speaks the protocol.

namespace lsqed::audit {

struct Program {
  std::vector<std::string> command;           ///< Looked up on PATH, and run without a shell.
  std::chrono::duration<double> timeout{10};  ///< For each reply.
};

/// Starts the program, audits it, and ends it with all of its process group. Meanwhile SIGPIPE is
/// ignored, and a signal that would end this process ends the program first. Those settings belong
/// to the whole process, so calls from several threads take turns.
Report run(const Program& program, const Options& options = {});

}  // namespace lsqed::audit
