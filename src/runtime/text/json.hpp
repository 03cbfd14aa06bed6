#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lsqed/runtime/big_integer.hpp>

#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::text {

/// A JSON value, as text. JsonCpp would sort the keys and cannot write shortest doubles.
class Json {
 public:
  using Members = std::vector<std::pair<std::string_view, Json>>;

  Json() = default;  ///< null.
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  /// null unless it is finite. A reader that takes "-0" for an integer would drop the sign anyway.
  Json(double value) : text_(is_finite(value) ? shortest(value == 0 ? 0 : value) : "null") {}
  Json(const BigRational& value) : Json(as<double>(value)) {}
  Json(std::string_view value) : text_(json_string(value)) {}
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}

  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  /// Always with a point or an exponent, for readers that tell reals from integers.
  static Json real(double value) {
    return is_finite(value) ? verbatim(with_point(shortest(value))) : Json();
  }

  template <Sequence S, class Convert = std::identity>
  static Json list(const S& items, Convert convert = {}) {
    std::string text = "[";
    for (const auto& item : items)
      text.append(text.size() > 1 ? ", " : "").append(Json(std::invoke(convert, item)).text_);
    return verbatim(std::move(text) + ']');
  }

  static Json object(const Members& members) { return verbatim('{' + joined(members, ", ") + '}'); }

  /// An object with a line for each member.
  static std::string document(const Members& members) {
    return "{\n  " + joined(members, ",\n  ") + "\n}\n";
  }

  const std::string& text() const { return text_; }

 private:
  static Json verbatim(std::string text) {
    Json result;
    result.text_ = std::move(text);
    return result;
  }

  static std::string joined(const Members& members, std::string_view separator) {
    std::string text;
    for (const auto& [key, value] : members)
      text.append(text.empty() ? "" : separator)
          .append(json_string(key) + ": ")
          .append(value.text_);
    return text;
  }

  std::string text_ = "null";
};

inline Json::Members operator+(Json::Members a, const Json::Members& b) {
  a.append_range(b);
  return a;
}

}  // namespace lsqed::text
