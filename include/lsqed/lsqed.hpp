#pragma once

// The header library: the model, exact numbers, tables and proofs. It needs only Boost.Hana.

#include <lsqed/exact/compiler.hpp>

// Next, so that a refutation is not buried under a chain of includes.
#include <lsqed/proof/harness.hpp>
#include <lsqed/proof/user/refusal.hpp>

#include <lsqed/data/dataset.hpp>
#include <lsqed/data/powers.hpp>
#include <lsqed/data/table.hpp>
#include <lsqed/exact/digits.hpp>
#include <lsqed/model/cost.hpp>
#include <lsqed/model/descent.hpp>
#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/proof/constants.hpp>
#include <lsqed/proof/fitted_constants.hpp>
#include <lsqed/proof/monotonic.hpp>
#include <lsqed/proof/overflow.hpp>
#include <lsqed/proof/prediction.hpp>
#include <lsqed/proof/provers.hpp>
#include <lsqed/proof/rates.hpp>
#include <lsqed/proof/residuals.hpp>
#include <lsqed/proof/rounding.hpp>
#include <lsqed/proof/spot_checks.hpp>
