#pragma once

#include <cstddef>
#include <functional>

#include "audit/judge/judge.hpp"

namespace lsqed::audit {

/// How much work it is to check a request by hand.
std::size_t effort(const Request& request);

/// The simplest request found on which the subject still fails as it does on `failure`, and for
/// which `same_fault` holds.
Observation shrink(const Examination& examination, Observation failure,
                   const std::function<bool(const Observation&)>& same_fault);

}  // namespace lsqed::audit
