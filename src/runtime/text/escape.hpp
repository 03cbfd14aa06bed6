#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A user's bytes, made safe to show. Every result is valid UTF-8, whatever went in.

namespace lsqed::text {

/// For a terminal: stray bytes, controls and marks that reorder a line become \xNN or \uNNNN.
std::string printable(std::string_view text);

/// For an HTML or SVG element or attribute: printable, with markup characters as entities.
std::string html_text(std::string_view text);

/// A JSON string, quotes included. A stray byte becomes U+FFFD.
std::string json_string(std::string_view text);

/// About how many terminal columns a printable text takes.
std::size_t display_width(std::string_view text);

/// The first `width` columns of a printable text, the last of them an ellipsis if it was cut.
std::string abridged(std::string_view text, std::size_t width);

/// Any text, printable and abridged: a name or a value as a message quotes it.
std::string excerpt(std::string_view text, std::size_t width = 40);

}  // namespace lsqed::text
