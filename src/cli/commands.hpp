#pragma once

#include "cli/command.hpp"

namespace lsqed::cli {

Command fit_command();
Command study_command();
Command descend_command();
Command check_command();
Command audit_command();

}  // namespace lsqed::cli
