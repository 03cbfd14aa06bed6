#include <gtest/gtest.h>
#include <pthread.h>

#include <cfenv>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <lsqed/runtime/table.hpp>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

// The state of the calling program changes no result.

namespace lsqed::runtime {
namespace {

std::string many_rows() {
  std::string text = "1e-40,1e-310\n";
  for (int i = 1; i < 300; ++i) text += "0." + std::to_string(i) + ",-1.7\n";
  return text;
}

TEST(Surroundings, NeitherRoundingModeNorFlushingChangesAValue) {
  for (const ReadAs type : {ReadAs::binary64, ReadAs::binary32}) {
    const TableOptions options{.as = type, .sample_rows = 300, .threads = 2, .piece_bytes = 500};
    const Table expected = parse_table(many_rows(), options);
    EXPECT_NE(parse_table("1e-40,1\n", {.as = type}).moments.sum(0, 0).sign(), 0);
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
      std::fesetround(mode);
#ifdef __x86_64__
      _mm_setcsr(_mm_getcsr() | 0x8040);  // As -ffast-math starts.
#endif
      const Table got = parse_table(many_rows(), options);
      EXPECT_EQ(std::fegetround(), mode);
      std::fesetenv(FE_DFL_ENV);
      EXPECT_TRUE(got.moments == expected.moments) << "mode " << mode;
      EXPECT_EQ(got.sample[1].x[0], 0.1);
    }
  }
}

#ifdef __GLIBC__
TEST(Surroundings, WorkGoesOnWhereNoThreadCanStart) {
  const std::vector<double> values(1 << 21, 1.5);
  const auto x = column(values.data(), values.size());
  const TableOptions options{.threads = 4, .piece_bytes = 100};
  const Moments of_table = parse_table(many_rows(), options).moments;
  const Moments of_arrays = moments(x, x, Threads{4});

  pthread_attr_t usual, impossible;
  pthread_getattr_default_np(&usual);
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
  pthread_setattr_default_np(&impossible);
  EXPECT_THROW(std::thread([] {}).join(), std::system_error);
  EXPECT_NO_THROW(EXPECT_TRUE(parse_table(many_rows(), options).moments == of_table));
  EXPECT_NO_THROW(EXPECT_TRUE(moments(x, x, Threads{4}) == of_arrays));
  pthread_setattr_default_np(&usual);
  pthread_attr_destroy(&usual);
  pthread_attr_destroy(&impossible);
}
#endif

}  // namespace
}  // namespace lsqed::runtime
