// The vector loops of the table reader, against a character at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "everywhere.hpp"
#include "runtime/table/scan.hpp"

namespace lsqed::runtime {
namespace {

std::vector<std::int32_t> ends_one_by_one(std::string_view text, char separator) {
  enum class State { starting, bare, inside, closed };
  State state = State::starting;
  std::vector<std::int32_t> ends;
  for (std::int32_t at = -1; const char c : text) {
    ++at;
    const bool is_end = c == separator || static_cast<unsigned char>(c) < ' ';
    if (state == State::inside) {
      if (is_end && c != separator) break;
      if (c == '"') state = State::closed;
    } else if (is_end) {
      ends.push_back(at);
      state = State::starting;
    } else if (state == State::closed || (c == '"' && state == State::bare)) {
      break;
    } else {
      state = c == '"' ? State::inside : State::bare;
    }
  }
  return ends;
}

using Digits = std::tuple<std::uint64_t, int, bool, bool>;

std::optional<Digits> digits_one_by_one(std::string text) {
  const bool negative = text.starts_with('-');
  if (negative) text.erase(0, 1);
  const std::size_t point = text.find('.');
  const bool has_point = point != std::string::npos;
  if (has_point) text.erase(point, 1);
  if (text.empty() || text.size() > 19 || point == text.size()) return std::nullopt;
  if (text.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  const int places = has_point ? static_cast<int>(text.size() - point) : 0;
  return Digits{std::stoull(text), -places, negative, has_point};
}

class Scanning : public testing::Test {
 protected:
  void SetUp() override {
    if (best_scan().find_ends == nullptr) GTEST_SKIP() << "no vectors";
  }

  static void on_each_target(auto check) {
    for (const kernel::Target target : kernel::targets()) {
      kernel::target_limit = target;
      if (best_scan().find_ends != nullptr) check(best_scan());
    }
  }

  char one_of(std::string_view characters) { return characters[random() % characters.size()]; }

  /// Up to so many digits, with perhaps a sign, a point and a stray character.
  std::string number(std::size_t most_digits) {
    std::string text(random() % (most_digits + 1), '0');
    std::ranges::generate(text, [&] { return one_of("0123456789"); });
    if (random() % 4 != 0) text.insert(random() % (text.size() + 1), 1, '.');
    if (random() % 2 == 0) text.insert(0, 1, '-');
    if (random() % 8 == 0) text.insert(random() % (text.size() + 1), 1, one_of("-.e/: \xB0\xAE"));
    return text;
  }

  /// What lies around a text must not matter.
  const std::string margin = std::string(2 * scan_margin, '7');
  std::mt19937_64 random{16};
};

TEST_F(Scanning, EndsAreListedUpToTheFirstOddQuote) {
  for (int trial = 0; trial < 5000; ++trial) {
    const char separator = one_of(",\t ");
    std::string text;
    while (text.size() < 200) {
      std::string field(random() % (trial % 50 == 0 ? 150 : 6), 'a');
      if (random() % 2 == 0)
        field.insert(0, 1, '"').append({random() % 2 == 0 ? separator : '\xE9', '"'});
      text += field + (random() % 3 == 0 ? '\n' : separator);
    }
    text[random() % text.size()] = one_of("\"\"\n\ra,");
    const std::string padded = text + margin;
    on_each_target([&](const Scan& scan) {
      std::vector<std::int32_t> ends(padded.size());
      ends.resize(scan.find_ends({padded.data(), text.size()}, separator, ends.data()));
      EXPECT_EQ(ends, ends_one_by_one(text, separator)) << text;
    });
  }
}

TEST_F(Scanning, EachNumberIsReadOrLeft) {
  for (std::size_t trial = 0; trial < 1000; ++trial) {
    std::vector<std::string> fields(1 + random() % most_scanned_rows);
    std::vector<std::int32_t> ends{scan_margin - 1};
    std::string text = margin.substr(0, scan_margin);
    for (std::string& field : fields) {
      field = number(trial % 100 == 0 ? 300 : trial % 25);
      text += field + ',';
      ends.push_back(static_cast<std::int32_t>(text.size()) - 1);
    }
    text += margin;
    on_each_target([&](const Scan& scan) {
      std::array<ShortDecimal, most_scanned_rows> numbers{};
      const Shapes shapes =
          scan.read_numbers({text.data(), &ends[1], 1}, fields.size(), '.', numbers.data());
      std::uint32_t kinds = 0;
      for (std::size_t row = 0; row < fields.size(); ++row) {
        const auto [significand, exponent, negative, has_point] = numbers[row];
        std::optional<Digits> got;
        if (exponent != unread_exponent) got.emplace(significand, exponent, negative, has_point);
        ASSERT_EQ(got, digits_one_by_one(fields[row])) << fields[row];
        kinds |= 1U << (got ? -exponent : Shapes::unread);
      }
      EXPECT_EQ(shapes.bits, kinds);
    });
  }
}

}  // namespace
}  // namespace lsqed::runtime
