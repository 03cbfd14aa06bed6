#pragma once

#include <string>

#include <lsqed/audit/request.hpp>

// The protocol's shapes, which reports share.

namespace lsqed::audit {

/// `"op": …, "x": …`, without the braces.
std::string request_members(const Request& request);

/// A reply as an object, without its id.
std::string reply_object(Operation op, const Reply& reply);

}  // namespace lsqed::audit
