#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/missing.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/words.hpp>

// A row of units is known by what it says. A row that merely fails to be data, such as "ERR,ERR",
// is not one.

namespace lsqed::table {

namespace detail {

// M and T are left out: weather records write them for "missing" and "trace".
inline constexpr std::string_view unit_symbols[] = {
    "m",  "g",  "s",  "h",  "d",  "t",   "l",   "L",   "A",   "K",   "V",   "W",
    "J",  "N",  "F",  "C",  "H",  "S",   "Pa",  "Hz",  "Wh",  "Ah",  "eV",  "VA",
    "Nm", "lx", "lm", "cd", "Bq", "bar", "mol", "rad", "Ohm", "ohm", "cal", "Sv"};
inline constexpr std::string_view unit_prefixes = "pnumcdhkMG";

// Each may be in the plural. The last are how data loggers say what was done to a reading.
inline constexpr std::string_view unit_words[] = {
    "unit",   "unitless", "second",  "sec",   "minute", "min",   "mn",    "hour",   "hr",
    "day",    "dy",       "week",    "month", "mo",     "year",  "yr",    "utc",    "gmt",
    "yyyy",   "dd",       "hh",      "ss",    "meter",  "metre", "inch",  "inches", "in",
    "ft",     "feet",     "mile",    "mi",    "nmi",    "gram",  "tonne", "lb",     "oz",
    "liter",  "litre",    "volt",    "amp",   "ampere", "watt",  "ohm",   "newton", "joule",
    "kelvin", "lux",      "celsius", "db",    "dbm",    "ph",    "psi",   "atm",    "fahrenheit",
    "torr",   "mmhg",     "mb",      "rpm",   "mph",    "knot",  "kt",    "ppm",    "ppb",
    "psu",    "ntu",      "percent", "pct",   "count",  "point", "per",   "usd",    "eur",
    "gbp",    "dollar",   "euro",    "au",    "north",  "east",  "rh",    "ts",     "rn",
    "avg",    "max",      "smp",     "tot",   "std",    "wvc"};
inline constexpr std::string_view unit_signs[] = {"%", "$", "°", "\xB0", "µ", "μ",
                                                  "Ω", "‰", "€", "£",    "℃"};
inline constexpr std::string_view failure_words[] = {"err",    "error", "fail",    "failed",
                                                     "absent", "blank", "invalid", "no data"};

constexpr bool is_unit_word(std::string_view word) {
  const bool prefixed = contains(unit_prefixes, word[0]);
  for (const std::string_view& symbol : unit_symbols)
    if (word == symbol || (prefixed && word.substr(1) == symbol)) return true;
  return same_name(word.substr(0, 3), "deg") || is_one_of(word, unit_words) ||
         (word.ends_with('s') && is_one_of(word.substr(0, word.size() - 1), unit_words));
}

/// What "(furlongs)" or "[-]" encloses, or nothing.
constexpr std::string_view enclosed(std::string_view text) {
  const bool brackets = (text.starts_with('(') && text.ends_with(')')) ||
                        (text.starts_with('[') && text.ends_with(']'));
  return brackets ? text.substr(1, text.size() - 2) : std::string_view();
}

/// "kg", "m/s^2", "°C", "Deg C", or any word in brackets.
constexpr bool is_unit(std::string_view text) {
  if (!enclosed(text).empty()) return true;
  bool any = false;
  for (const std::string_view& sign : unit_signs) any = any || contains(text, sign);
  for (std::size_t start = 0, stop = 0; start < text.size(); start = stop + 1) {
    stop = start;
    while (stop < text.size() && is_letter(text[stop])) ++stop;
    if (stop == start) continue;
    if (!is_unit_word(text.substr(start, stop - start))) return false;
    any = true;
  }
  return any;
}

/// Whether a field could stand for a reading, however badly: "1.O", "l2", "(3)", "NA" or "#REF!".
constexpr bool may_be_reading(std::string_view text, MissingCodes codes) {
  if (is_coded(codes, text)) return true;
  if (!enclosed(text).empty()) text = enclosed(text);
  if (text == "-") return false;
  if (text.starts_with("1/") && text.size() > 2 && is_letter(text[2])) return false;
  const bool typo = text.size() > 1 && contains("lIoOS", text.substr(0, 1)) && is_digit(text[1]);
  return typo || is_digit(text[0]) || resembles_number(text) || is_missing(text) ||
         (text[0] == '#' && text.size() > 1) || is_one_of(text, failure_words);
}

/// "5s 15s 20d 14n": the widths and types below the names in a US Geological Survey file.
constexpr bool is_type_row(Cursor row) {
  bool all = true, strings = false, numbers = false;
  row.read_row([&](std::size_t, const TextField& field) {
    const std::size_t digits = field.text.find_first_not_of("0123456789");
    const bool sized = digits != 0 && digits != std::string_view::npos;
    const std::string_view type = sized ? field.text.substr(digits) : "";
    all = all && (type == "s" || type == "n" || type == "d");
    strings = strings || type == "s";
    numbers = numbers || type == "n";
  });
  return all && strings && numbers && row.separator == '\t';
}

}  // namespace detail

/// Whether no field could be a reading or a row's label, and at least half of them are units; or
/// all of them, if `strictly`.
constexpr bool is_units_row(const Cursor& row, const RowShape& shape, bool strictly = false) {
  std::size_t units = 0, others = 0;
  bool of_data = false;
  const After after = Cursor(row).read_row([&](std::size_t column, const TextField& field) {
    if (of_data || field.text.empty()) return;
    of_data = detail::may_be_reading(field.text, shape.missing);
    if (of_data || field.text == "-") return;
    const bool unit = detail::is_unit(field.text);
    if (unit)
      ++units;
    else
      ++others;
    of_data = !unit && (strictly || (column == 0 && !shape.numeric(0)));
  });
  if (after != After::end_of_row) return false;
  return (!of_data && units != 0 && units >= others) || detail::is_type_row(row);
}

}  // namespace lsqed::table
