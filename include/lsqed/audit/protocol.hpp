#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <lsqed/audit/audit.hpp>
#include <lsqed/audit/request.hpp>

// Requests and replies as lines of JSON.

namespace lsqed::audit {

/// One line, without its newline.
std::string format_request(const Request& request, std::uint64_t id);

/// The reply that a line holds, or nothing if the line is not a reply to request `id`.
/// Throws BrokenSubject for a reply of the wrong shape.
std::optional<Reply> parse_reply(std::string_view line, const Request& request, std::uint64_t id);

/// The options that replay a JSON report's findings, or one request.
/// Throws std::invalid_argument for any other text.
Options parse_replay(std::string_view json);

}  // namespace lsqed::audit
