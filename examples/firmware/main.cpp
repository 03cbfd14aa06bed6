#include <cmath>
#include <cstdio>

#include "thermometer.hpp"

int main() {
  // A board would read these from its converter, one each second.
  const float samples[] = {1500, 1503, 1505, 1509, 1512};
  Trend<float> trend;
  float seconds = 0;
  float now = 0;
  for (const float counts : samples) {
    now = celsius(counts);
    trend.add(seconds++, now);
  }
  const float rate = trend.fit().slope;
  // As whole numbers, since a small printf has no floats.
  // NOLINTNEXTLINE(modernize-use-std-print)
  std::printf("%ld mC, rising by %ld mC/s\n", std::lround(1000 * now), std::lround(1000 * rate));
}
