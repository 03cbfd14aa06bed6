#pragma once

#include "cli/command.hpp"

namespace lsqed::cli {

Command audit_command();

}  // namespace lsqed::cli
