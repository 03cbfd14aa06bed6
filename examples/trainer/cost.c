#include "cost.h"

double cost(const double* x, const double* y, size_t m, double w, double b) {
  double sum = 0;
  for (size_t i = 0; i < m; ++i) sum += (w * x[i] + b - y[i]) * (w * x[i] + b - y[i]);
  return sum / (2.0 * (double)m);
}
