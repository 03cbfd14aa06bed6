#include <iostream>

#include "thermometer.hpp"

int main() { std::cout << "0.8 V is " << gain * 0.8F + offset << " C\n"; }
