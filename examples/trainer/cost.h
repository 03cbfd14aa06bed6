#pragma once

#include <stddef.h>

double cost(const double* x, const double* y, size_t m, double w, double b);
