// Reading these is half of a short compile, so the tests of refusals have them precompiled.

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include <lsqed/lsqed.hpp>
