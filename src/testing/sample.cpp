#include <lsqed/testing/sample.hpp>

#include <fmt/format.h>

#include "runtime/text/number.hpp"

namespace lsqed::testing {

template <Binary T>
std::string detail::literal(T value) {
  std::string digits = fmt::format("{}", value);
  if (!is_finite(value)) return digits;
  return text::with_point(digits) + (std::same_as<T, float> ? "F" : "");
}

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Point<T>& point) {
  return out << "Point<" << detail::type_name<T>() << ">{.w = " << detail::literal(point.w)
             << ", .b = " << detail::literal(point.b) << '}';
}

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Scalar<T>& scalar) {
  return out << detail::literal(scalar.value);
}

template std::string detail::literal(float);
template std::string detail::literal(double);
template std::ostream& operator<<(std::ostream&, const Point<float>&);
template std::ostream& operator<<(std::ostream&, const Point<double>&);
template std::ostream& operator<<(std::ostream&, const Scalar<float>&);
template std::ostream& operator<<(std::ostream&, const Scalar<double>&);

}  // namespace lsqed::testing
