#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/format.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/words.hpp>

// Why a text holds no table.

namespace lsqed::table {

namespace detail {

struct Signature {
  std::string_view start;
  DefectCause cause;
  std::string_view name{};
};

inline constexpr Signature signatures[] = {
    {"PK\x03\x04", DefectCause::spreadsheet_workbook},
    {"\xD0\xCF\x11\xE0", DefectCause::spreadsheet_workbook},
    {"\xFF\xFE", DefectCause::utf16_text},
    {"\xFE\xFF", DefectCause::utf16_text},
    {"\x1F\x8B", DefectCause::compressed_file, "gzip"},
    {"\x1F\x9D", DefectCause::compressed_file, "compress"},
    {"\x28\xB5\x2F\xFD", DefectCause::compressed_file, "zstd"},
    {"\3757zXZ", DefectCause::compressed_file, "xz"},
    {"\x04\x22\x4D\x18", DefectCause::compressed_file, "lz4"},
    {"LZIP\x01", DefectCause::compressed_file, "lzip"},
    {"7z\xBC\xAF", DefectCause::compressed_file, "7-Zip"},
    {"Rar!\x1A", DefectCause::compressed_file, "RAR"},
    {"PAR1\x15", DefectCause::another_file_format, "Parquet"},
    {"\x89HDF", DefectCause::another_file_format, "HDF5"},
    {"CDF\x01", DefectCause::another_file_format, "netCDF"},
    {"CDF\x02", DefectCause::another_file_format, "netCDF"},
    {"\x93NUMPY", DefectCause::another_file_format, "a NumPy array"},
    {"MATLAB 5.0 MAT", DefectCause::another_file_format, "a MATLAB workspace"},
    {"SQLite format 3", DefectCause::another_file_format, "an SQLite database"},
    {"%PDF-", DefectCause::another_file_format, "PDF"},
    {"{\\rtf", DefectCause::another_file_format, "rich text"},
    {"<?xml", DefectCause::another_file_format, "XML"},
    {"<!DOCTYPE", DefectCause::another_file_format, "HTML"},
    {"<!doctype", DefectCause::another_file_format, "HTML"},
    {"<html", DefectCause::another_file_format, "HTML"},
    {"<table", DefectCause::another_file_format, "HTML"}};

inline constexpr std::string_view white_space = " \t\r\n";

/// One line of JSON may be a title, and so may "[Data]" or "[1] Smith 2004".
constexpr bool is_json(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  const std::string_view inside = without_leading(text.substr(1), white_space);
  if (inside.empty() || !(contains("\"{}[]-", inside.substr(0, 1)) || is_digit(inside[0])))
    return false;
  Cursor cursor{text.data(), text.data() + text.size()};
  const std::string_view first = cursor.take_line();
  const std::string_view next = without_leading(cursor.rest(), white_space);
  if (first.find_first_of("]}") == std::string_view::npos) return true;
  return next.empty() || first.ends_with(',') || contains("{}[]", next.substr(0, 1));
}

}  // namespace detail

/// What the first bytes of a file show it to be.
constexpr Defect foreign_format(std::string_view text) {
  for (const detail::Signature& signature : detail::signatures)
    if (text.starts_with(signature.start)) return {signature.cause, 0, 0, signature.name};
  if (text.starts_with("BZh") && contains(text.substr(0, 10), "1AY&SY"))
    return {DefectCause::compressed_file, 0, 0, "bzip2"};
  if (text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0)))
    return DefectCause::utf16_text;
  if (detail::is_json(without_leading(text, detail::white_space)))
    return {DefectCause::another_file_format, 0, 0, "JSON or another list in brackets"};
  return {};
}

/// For a text in which no run of rows was found.
constexpr Defect why_no_data(Cursor cursor, const Format& format) {
  constexpr std::size_t bytes_to_try = 1'000;
  if (contains(cursor.rest().substr(0, bytes_to_try), '\0'))
    return {DefectCause::another_file_format, 0, 0, "binary"};
  Defect found = DefectCause::no_rows;
  for (std::size_t seen = 0; !cursor.done();) {
    const Cursor row = cursor;
    const std::string_view text = cursor.take_line();
    if (format.passes(row) || without_leading(text, " \t,;").empty()) continue;
    ++seen;
    if (seen == 2 || (seen == 1 && resembles_number(text)))
      found = {DefectCause::no_line_has_two_columns_of_numbers, row.line, 0, text};
    if (seen <= max_lines_before_data) continue;
    const Cursor line{text.data(), text.data() + text.size()};
    if (split_row({}, line, format).numbers >= 2)
      return {DefectCause::too_many_lines_before_data, row.line};
  }
  return found;
}

}  // namespace lsqed::table
