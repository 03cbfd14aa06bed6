#include "cli/json.hpp"

#include <fmt/core.h>

#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {

// A reader that takes "-0" for an integer would drop the sign anyway.
Json::Json(double value) : text_(text::json_number(value == 0 ? 0 : value)) {}

Json::Json(const std::string& value) : text_(text::json_string(value)) {}

void Json::append(const std::string& item) {
  if (text_.size() > 1) text_ += ", ";
  text_ += item;
}

Json Json::object(const Members& members) {
  Json result;
  result.text_ = '{';
  for (const auto& [key, value] : members)
    result.append(fmt::format("\"{}\": {}", key, value.text_));
  result.text_ += '}';
  return result;
}

std::string Json::document(const Members& members) {
  std::string result;
  for (const auto& [key, value] : members)
    result += fmt::format("{}\n  \"{}\": {}", result.empty() ? '{' : ',', key, value.text_);
  return result + "\n}\n";
}

}  // namespace lsqed::cli
