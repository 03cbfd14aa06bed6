#include <gtest/gtest.h>
#include <json/json.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include <lsqed/data/table/fields.hpp>

// The quoting cases of csv-spectrum (Max Ogden, BSD-2-Clause), read from the public data folder.

namespace lsqed::table {
namespace {

Json::Value objects_of(const std::string& text) {
  Json::Value objects(Json::arrayValue);
  std::vector<std::string> names;
  for (Cursor cursor{text.data(), text.data() + text.size()}; !cursor.done();) {
    const bool header = names.empty();
    Json::Value object;
    cursor.read_row([&](std::size_t column, const TextField& field) {
      const std::string value =
          std::regex_replace(std::string(field.text), std::regex("\"\""), "\"");
      if (header)
        names.push_back(value);
      else
        object[names.at(column)] = value;
    });
    if (!header) objects.append(object);
  }
  return objects;
}

TEST(Fields, PassCsvSpectrum) {
  const char* const data =
      std::getenv("LSQED_PUBLIC_DATA");  // NOLINT(concurrency-mt-unsafe): no threads yet
  if (data == nullptr || *data == 0) GTEST_SKIP() << "the public data is not at hand";
  int cases = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(data) / "csv-spectrum")) {
    if (entry.path().extension() != ".csv") continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    Json::Value expected;
    std::ifstream answer(std::filesystem::path(entry.path()).replace_extension(".json"));
    answer >> expected;
    EXPECT_EQ(objects_of(text.str()), expected) << entry.path().filename();
    ++cases;
  }
  EXPECT_EQ(cases, 11);
}

}  // namespace
}  // namespace lsqed::table
