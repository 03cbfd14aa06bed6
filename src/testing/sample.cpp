#include <lsqed/testing/sample.hpp>

#include <ostream>
#include <string>

#include "testing/literal.hpp"

namespace lsqed::testing {
namespace {

template <Binary T>
constexpr const char* type_name = std::same_as<T, float> ? "float" : "double";

template <class Item>
std::string list(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) {
    if (!text.empty()) text += ", ";
    if constexpr (Binary<Item>)
      text += literal(item);
    else
      text += list(item);
  }
  return '{' + text + '}';
}

}  // namespace

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Point<T>& point) {
  return out << "Point<" << type_name<T> << ">{.w = " << list(point.w)
             << ", .b = " << literal(point.b) << '}';
}

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Scalar<T>& scalar) {
  return out << literal(scalar.value);
}

template std::ostream& operator<<(std::ostream&, const Point<float>&);
template std::ostream& operator<<(std::ostream&, const Point<double>&);
template std::ostream& operator<<(std::ostream&, const Scalar<float>&);
template std::ostream& operator<<(std::ostream&, const Scalar<double>&);

}  // namespace lsqed::testing

namespace lsqed {

template <Binary T>
std::ostream& operator<<(std::ostream& out, const Sample<T>& sample) {
  using testing::list;
  out << "Sample<" << testing::type_name<T> << ">{.x = " << list(sample.x)
      << ", .y = " << list(sample.y);
  if (sample.intercept == Intercept::none) out << ", .intercept = lsqed::Intercept::none";
  if (sample.intercept == Intercept::penalised) out << ", .intercept = lsqed::Intercept::penalised";
  if (!sample.weights.empty()) out << ", .weights = " << list(sample.weights);
  if (sample.ridge != 0) out << ", .ridge = " << testing::literal(sample.ridge);
  return out << '}';
}

template std::ostream& operator<<(std::ostream&, const Sample<float>&);
template std::ostream& operator<<(std::ostream&, const Sample<double>&);

}  // namespace lsqed
