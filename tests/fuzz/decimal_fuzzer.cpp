#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/rounding.hpp>

// Whatever is read as a decimal must round as the C library rounds it.

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  lsqed::Decimal value{};
  if (lsqed::parse_decimal(bytes, value) != lsqed::DecimalStatus::ok) return 0;

  std::string text(bytes);
  for (std::size_t at = 0; (at = text.find("\u2212")) != std::string::npos;)
    text.replace(at, 3, "-");
  char* end = nullptr;
  const bool same = lsqed::as<double>(value) == std::strtod(text.c_str(), &end) &&
                    lsqed::as<float>(value) == std::strtof(text.c_str(), nullptr);
  if (!same || end != text.data() + text.size()) std::abort();
  return 0;
}
