#pragma once

#include <gmock/gmock.h>

#include <lsqed/exact/error.hpp>

namespace lsqed {

inline auto refuses(const char* cause) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
}

}  // namespace lsqed
