// Reads JSON: replies, and reports to replay.

#include <lsqed/audit/protocol.hpp>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <json/json.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>

namespace lsqed::audit {
namespace {

struct NumberToken {
  double value = 0;
  std::size_t length = 0;  ///< 0 if there is no number.
};

/// The number that a text starts with, as any language prints one: 1e999, -nan and +Inf too.
NumberToken leading_number(std::string_view text) {
  const bool plus = text.starts_with('+') && !text.starts_with("+-");
  NumberToken number;
  const auto [end, error] =
      fast_float::from_chars(text.data() + (plus ? 1 : 0), text.data() + text.size(), number.value);
  if (error == std::errc::invalid_argument) return {};
  number.length = static_cast<std::size_t>(end - text.data());
  return number;
}

/// JsonCpp 1.9 reads numbers by the global locale and rejects 1e999. So it gets the text with each
/// number replaced by a 0 of the same width, and the numbers are read from the original. Even its
/// strict mode takes a lone sign for a number and skips some comments, so those leave no text.
std::string without_numbers(std::string_view text) {
  std::string masked(text);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (quoted && text[i] == '\\') ++i;
    if (quoted) continue;
    if (const std::size_t length = leading_number(text.substr(i)).length; length != 0) {
      masked.replace(i, length, length, ' ');
      masked[i] = '0';
      i += length - 1;
    } else if (text[i] == '-' || text[i] == '+' || text[i] == '/') {
      return {};
    }
  }
  return masked;
}

/// A JSON object. Its accessors throw std::invalid_argument for a member of the wrong shape.
class Document {
 public:
  explicit Document(std::string_view text) : text_(text) {
    Json::CharReaderBuilder builder;
    Json::CharReaderBuilder::strictMode(&builder.settings_);
    builder["rejectDupKeys"] = false;
    builder["skipBom"] = false;  // It would shift the offsets.
    builder["stackLimit"] = 64;
    const std::unique_ptr<Json::CharReader> reader(builder.newCharReader());
    const std::string masked = without_numbers(text);
    try {
      valid_ = reader->parse(masked.data(), masked.data() + masked.size(), &root_, nullptr) &&
               root_.isObject();
    } catch (const Json::Exception&) {
      valid_ = false;  // Nested too deeply.
    }
  }

  bool valid() const { return valid_; }
  const Json::Value& root() const { return root_; }

  double number(const Json::Value& object, const char* key) const {
    return to_number(member(object, key), key, "a number");
  }

  std::size_t count(const Json::Value& object, const char* key) const {
    return to_count(number(object, key), key);
  }

  std::vector<std::size_t> counts(const Json::Value& object, const char* key) const {
    std::vector<std::size_t> result;
    for (const double value : numbers(object, key)) result.push_back(to_count(value, key));
    return result;
  }

  Values numbers(const Json::Value& object, const char* key) const {
    return to_numbers(member(object, key), key);
  }

  Values numbers(const Json::Value& object, const char* key, std::size_t count) const {
    Values values = numbers(object, key);
    if (values.size() != count)
      throw std::invalid_argument(
          fmt::format(R"("{}" must be a list of length {}, not {})", key, count, values.size()));
    return values;
  }

  Values point(const Json::Value& object, const char* w, const char* b, std::size_t count) const {
    Values theta = numbers(object, w, count);
    theta.push_back(number(object, b));
    return theta;
  }

  Rows rows(const Json::Value& object, const char* key) const {
    const Json::Value& list = member(object, key);
    if (!list.isArray() || !list[0].isArray()) throw misshapen(key, "a list of rows");
    Rows result;
    for (const Json::Value& row : list) result.push_back(to_numbers(row, key));
    return result;
  }

  static const Json::Value& member(const Json::Value& object, const char* key) {
    if (!object.isObject() || !object.isMember(key))
      throw std::invalid_argument(fmt::format(R"("{}" is missing)", key));
    return object[key];
  }

  static std::invalid_argument misshapen(std::string_view key, std::string_view shape) {
    return std::invalid_argument(fmt::format(R"("{}" must be {})", key, shape));
  }

 private:
  static std::size_t to_count(double value, const char* key) {
    if (value != std::trunc(value) || value < 0 || value > 1e9) throw misshapen(key, "a count");
    return static_cast<std::size_t>(value);
  }

  double to_number(const Json::Value& value, const char* key, const char* shape) const {
    if (value.isNull()) return std::numeric_limits<double>::quiet_NaN();
    if (!value.isNumeric()) throw misshapen(key, shape);
    return leading_number(text_.substr(static_cast<std::size_t>(value.getOffsetStart()))).value;
  }

  Values to_numbers(const Json::Value& list, const char* key) const {
    if (!list.isArray()) throw misshapen(key, "a list of numbers");
    Values values;
    for (const Json::Value& item : list)
      values.push_back(to_number(item, key, "a list of numbers"));
    return values;
  }

  std::string_view text_;
  Json::Value root_;
  bool valid_ = false;
};

Reply read_reply(const Document& json, const Request& request) {
  const Json::Value& root = json.root();
  if (root["unsupported"] == true) return {.kind = Reply::Kind::unsupported};
  if (const Json::Value& error = root["error"]; !error.isNull())
    return {.kind = Reply::Kind::refusal,
            .message = (error.isString() ? error.asString() : "no message").substr(0, 1000)};
  const std::size_t n = request.features();
  const Description& about = request.about();
  if (about.answer == Description::AnswerForm::number)
    return {.values = {json.number(root, about.key)}};
  if (about.takes_queries()) return {.values = json.numbers(root, about.key, request.at.size())};
  Reply reply{.values = json.point(root, about.key, about.bias_key, n)};
  if (!about.takes_steps) return reply;
  if (!root["start"].isNull()) reply.start = json.point(root["start"], "w", "b", n);
  if (!root["steps"].isNull()) reply.steps = json.count(root, "steps");
  if (!root["costs"].isNull()) reply.costs = json.numbers(root, "costs");
  return reply;
}

std::string word(const Json::Value& value) { return value.isString() ? value.asString() : ""; }

Request read_request(const Document& json, const Json::Value& object) {
  const auto op = named(operations, word(Document::member(object, "op")));
  if (!op) throw Document::misshapen("op", "the name of an operation");
  Request request{.op = *op, .x = json.rows(object, "x")};
  request.y = json.numbers(object, "y", request.x.size());
  const auto setting = [&](const char* key) -> std::optional<double> {
    if (!object.isMember(key)) return std::nullopt;
    return json.number(object, key);
  };
  if (about(*op).takes_point) request.theta = json.point(object, "w", "b", request.features());
  if (about(*op).takes_queries()) request.at = json.rows(object, "at");
  if (object["penalise_intercept"] == true) request.intercept = Intercept::penalised;
  if (object["intercept"] == false) request.intercept = Intercept::none;
  if (object.isMember("weights")) request.weights = json.numbers(object, "weights", request.rows());
  request.ridge = setting("ridge");
  if (*op == Operation::window) request.size = json.count(object, "size");
  if (*op == Operation::merge) request.parts = json.counts(object, "parts");
  if (!about(*op).takes_steps) return request;
  request.alpha = json.number(object, "alpha");
  request.steps = json.count(object, "steps");
  request.decay = setting("decay");
  request.momentum = setting("momentum");
  request.nesterov = object["nesterov"] == true;
  if (object.isMember("batch")) request.batch = json.count(object, "batch");
  return request;
}

/// What replaying needs of them: the values that the code takes.
Limits read_limits(const Document& json, const Json::Value& object) {
  Limits limits{.integers = Document::member(object, "integers") == true};
  if (object["range"].isNull()) return limits;
  const Values ends = json.numbers(object, "range", 2);
  limits.range = Range{ends[0], ends[1]};
  return limits;
}

}  // namespace

std::optional<Reply> parse_reply(std::string_view line, const Request& request, std::uint64_t id) {
  // A progress message may lack its newline, and then the reply follows it on the same line.
  const std::size_t brace = line.find('{');
  if (brace == std::string_view::npos || !line.contains(R"("id")")) return std::nullopt;
  const Document json(line.substr(brace));
  if (!json.valid() || !json.root()["id"].isNumeric() ||
      json.number(json.root(), "id") != static_cast<double>(id))
    return std::nullopt;
  try {
    return read_reply(json, request);
  } catch (const std::invalid_argument& shape) {
    throw BrokenSubject(fmt::format("its reply has the wrong shape: {}", shape.what()));
  }
}

Options parse_replay(std::string_view json) {
  const Document document(json);
  if (!document.valid()) throw std::invalid_argument("it is not a JSON object");
  const Json::Value& root = document.root();
  if (!root.isMember("findings")) return {.replay = {read_request(document, root)}};
  const Json::Value& breakdowns = root["broke_on"];
  if (!root["findings"].isArray() || (root["findings"].empty() && breakdowns.empty()))
    throw std::invalid_argument("it has no findings");
  if (!breakdowns.isNull() && !breakdowns.isArray())
    throw Document::misshapen("broke_on", "a list of requests");
  Options options{.convention = named(conventions, word(root["convention"])),
                  .precision = named(precisions, word(root["precision"]))};
  // A report has no convention when none of its findings depends on one. A breakdown may have come
  // before the convention showed, and then it is inferred.
  if (!options.convention && breakdowns.empty()) options.convention = Convention::half_mean;
  if (!root["resolution"].isNull())
    options.tolerance.resolution = document.number(root, "resolution");
  if (!root["digits"].isNull())
    options.tolerance.digits = static_cast<int>(document.count(root, "digits"));
  if (!root["limits"].isNull()) options.limits = read_limits(document, root["limits"]);
  for (const Json::Value& finding : root["findings"])
    options.replay.push_back(read_request(document, Document::member(finding, "request")));
  for (const Json::Value& request : breakdowns)
    options.replay.push_back(read_request(document, request));
  return options;
}

}  // namespace lsqed::audit
