#pragma once

#include <set>

#include <lsqed/audit/audit.hpp>

#include "audit/judge/standard.hpp"

namespace lsqed::audit {

struct Calibration {
  Standard standard;
  std::set<Operation> like_float;  ///< The operations that round as floats do.
};

/// What the options say, with the defaults for what they leave open.
Standard declared_by(const Options& options);

/// Infers whatever the options leave open, from a few easy requests of each operation.
Calibration calibrate(const Responder& subject, const Options& options, const Standard& declared);

}  // namespace lsqed::audit
