#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <utility>

namespace lsqed::testing {

/// TEST(suite, name), for names that come from a list.
inline void register_test(const std::string& suite, const std::string& name,
                          std::function<void()> body) {
  struct Listed : ::testing::Test {
    explicit Listed(std::function<void()> function) : run(std::move(function)) {}
    void TestBody() override { run(); }
    std::function<void()> run;
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): GoogleTest owns the factory.
  ::testing::RegisterTest(
      suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
      [body = std::move(body)]() -> ::testing::Test* { return new Listed(body); });
}

}  // namespace lsqed::testing
