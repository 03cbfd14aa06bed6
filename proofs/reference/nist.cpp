#include "Filip.dat.hpp"
#include "Longley.dat.hpp"
#include "NoInt1.dat.hpp"
#include "NoInt2.dat.hpp"
#include "Norris.dat.hpp"
#include "Pontius.dat.hpp"
#include "Wampler1.dat.hpp"
#include "Wampler2.dat.hpp"
#include "Wampler3.dat.hpp"
#include "Wampler4.dat.hpp"
#include "Wampler5.dat.hpp"
#include "reference/fingerprint.hpp"
#include "reference/nist_file.hpp"
#include "report/results.hpp"

namespace lsqed::proofs {
namespace {

template <const auto& File, std::uint64_t Fingerprint>
Result nist(const char* name) {
  static_assert(estimates_are_certified<File>());
  static_assert(standard_deviations_are_certified<File>());
  static_assert(
      root_rounds_to(*nist_solution<File>.residual_variance(), certified<File>.residual_sd));
  static_assert(rounds_to(*nist_solution<File>.r_squared(), certified<File>.r_squared));
  static_assert(digit_fingerprint(File) == Fingerprint, "a digit differs from the published file");
  return {"NIST certified values",
          "every coefficient, standard deviation, residual SD and R² rounds to NIST's", name};
}

}  // namespace

Results nist_problems() {
  using namespace embedded;
  return {
      nist<Norris_dat, 615844509>("Norris"),     nist<Pontius_dat, 697757424>("Pontius"),
      nist<NoInt1_dat, 273133279>("NoInt1"),     nist<NoInt2_dat, 165471600>("NoInt2"),
      nist<Filip_dat, 476388509>("Filip"),       nist<Longley_dat, 980389488>("Longley"),
      nist<Wampler1_dat, 798261248>("Wampler1"), nist<Wampler2_dat, 903241621>("Wampler2"),
      nist<Wampler3_dat, 485123791>("Wampler3"), nist<Wampler4_dat, 932533819>("Wampler4"),
      nist<Wampler5_dat, 287748176>("Wampler5"),
  };
}

}  // namespace lsqed::proofs
