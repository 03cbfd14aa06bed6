#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <lsqed/runtime/spectrum.hpp>

namespace lsqed::cli {

/// A JSON value, as text. JsonCpp would sort the keys and cannot write shortest doubles.
class Json {
 public:
  using Members = std::vector<std::pair<std::string_view, Json>>;

  Json() = default;  ///< null.
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(int value) : text_(std::to_string(value)) {}
  Json(std::size_t value) : text_(std::to_string(value)) {}
  Json(double value);
  Json(const BigRational& value) : Json(as<double>(value)) {}
  Json(const runtime::Enclosure& value) : Json(value.nearest) {}
  Json(const std::string& value);
  Json(const char* value) : Json(std::string(value)) {}

  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  template <Sequence S>
  static Json list(const S& items) {
    Json result;
    result.text_ = '[';
    for (const auto& item : items) result.append(Json(item).text_);
    result.text_ += ']';
    return result;
  }

  static Json object(const Members& members);

  /// An object with a line for each member.
  static std::string document(const Members& members);

 private:
  void append(const std::string& item);

  std::string text_ = "null";
};

inline Json::Members operator+(Json::Members a, const Json::Members& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

}  // namespace lsqed::cli
