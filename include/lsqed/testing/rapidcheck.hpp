// RapidCheck leaves out <exception>, and uses std::aligned_storage, which C++23 deprecates.
#pragma once

#include <exception>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#pragma GCC diagnostic pop
