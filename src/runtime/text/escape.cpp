#include "runtime/text/escape.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstdint>

namespace lsqed::text {
namespace {

/// One character of a text, or one byte that is part of none.
struct Character {
  std::string_view bytes;
  std::uint32_t code;
  bool valid;

  bool within(std::uint32_t first, std::uint32_t last) const {
    return first <= code && code <= last;
  }

  /// Whether it would act on a terminal, or on the order of the text around it.
  bool acts() const {
    return code < 0x20 || within(0x7F, 0x9F) || code == 0x61C || within(0x200E, 0x200F) ||
           within(0x2028, 0x202E) || within(0x2066, 0x2069) || code == 0xFEFF ||
           within(0xFFFE, 0xFFFF);
  }

  std::size_t width() const {
    if (within(0x300, 0x36F) || within(0x200B, 0x200D) || within(0xFE00, 0xFE0F)) return 0;
    const bool wide = within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) || within(0xF900, 0xFAFF) ||
                      within(0xFF01, 0xFF60) || within(0x1F300, 0x1FAFF) || code >= 0x20000;
    return wide ? 2 : 1;
  }
};

/// Takes the first character off a text that is not empty.
Character take(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  Character result{text.substr(0, 1), lead, length == 0};
  if (length >= 2 && length <= 4 && length <= text.size()) {
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    Character longer{text.substr(0, length), lead & (0x7FU >> length), true};
    for (const char byte : longer.bytes.substr(1)) {
      longer.valid = longer.valid && (byte & 0xC0) == 0x80;
      longer.code = longer.code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    if (longer.valid && longer.within(least[length], 0x10FFFF) && !longer.within(0xD800, 0xDFFF))
      result = longer;
  }
  text.remove_prefix(result.bytes.size());
  return result;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character c = take(text);
    if (c.valid && !c.acts())
      result += c.bytes;
    else if (c.bytes.size() == 1)
      result += fmt::format("\\x{:02x}", c.code);
    else
      result += fmt::format("\\u{:04x}", c.code);
  }
  return result;
}

std::string html_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (!std::string_view("<>&\"'").contains(c))
      result += c;
    else
      result += fmt::format("&#{};", static_cast<int>(c));
  }
  return result;
}

std::string json_string(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const Character c = take(text);
    if (!c.valid || c.acts()) {
      result += fmt::format("\\u{:04x}", c.valid ? c.code : 0xFFFD);
      continue;
    }
    if (c.code == '"' || c.code == '\\') result += '\\';
    result += c.bytes;
  }
  return result + '"';
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take(text).width();
  return width;
}

std::string abridged(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  for (std::size_t used = 0;;) {
    const Character c = take(text);
    used += c.width();
    if (used >= width) return result + "…";
    result += c.bytes;
  }
}

std::string excerpt(std::string_view text, std::size_t width) {
  return abridged(printable(text), width);
}

}  // namespace lsqed::text
