#pragma once

#include <string_view>

// The fault that a must-not-compile source is built with. With none, it is its own twin.

#ifndef FAULT
#define FAULT none
#endif
#define FAULT_QUOTED(name) #name
#define FAULT_NAME(name) FAULT_QUOTED(name)

constexpr bool planted(std::string_view fault) { return fault == FAULT_NAME(FAULT); }
