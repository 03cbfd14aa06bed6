#pragma once

// Everything that a property test needs.

#include <gmock/gmock.h>

#include <lsqed/testing/generators.hpp>
#include <lsqed/testing/matchers.hpp>
#include <lsqed/testing/property.hpp>
#include <lsqed/testing/reference.hpp>
#include <lsqed/testing/sample.hpp>
