#include <array>
#include <limits>
#include <span>
#include <type_traits>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// refuses no_rows in * lines: the data has no rows
// refuses lengths in * lines: different lengths
// refuses nan in * lines: NaN or infinite
// refuses capacity in * lines: out of capacity
// refuses impossible_sums in * lines: no data has these sums
// refuses not_a_decimal in * lines: not a decimal number
// refuses missing_cell in 12 lines: TableRefused<.*missing_value.*line<3.*column<2
// refuses totals in 12 lines: TableRefused<.*totals_row.*line<5
// refuses no_such_column in 12 lines: TableRefused<[^,]*no_such_column, [^,]*"c".*header<.*"a,b"
// refuses false_theorem in 12 lines: Refuted<.*CostIsZeroAtTheMinimum.*bent.*got\{.*want\{
// refuses check_misspelt in 12 lines: Unchecked<.*SlopeIsLinear.*OnAllData<1
// refuses nothing_claimed in 12 lines: Unchecked<.*SlopeIsLinear
// refuses negative_weight in * lines: a weight is negative
// refuses zero_weights in * lines: every weight is zero
// refuses negative_ridge in * lines: must not be negative
// refuses false_for_all_data in 12 lines: Refuted<.*GradientIsZeroAtZero.*OnAllData<1
// refuses hypothesis_fails in 12 lines: CriticalWeight.*its hypothesis fails
// refuses meaningless_here in 12 lines: RowsEqualMoments.*does not apply here

using namespace lsqed;

constexpr std::array x{1.0, planted("nan") ? std::numeric_limits<double>::quiet_NaN() : 2.0};
constexpr std::array y{3.0, 5.0};
constexpr std::size_t rows = planted("no_rows") ? 0 : 2;
static_assert(
    fit(std::span(x.data(), rows), std::span(y.data(), planted("lengths") ? 1 : rows)).w == 2);

constexpr std::array weights{planted("negative_weight") ? -1 : 0, planted("zero_weights") ? 0 : 2};
static_assert(fit(y, weighted(y, weights), ridge(planted("negative_ridge") ? -1 : 1)).b == 5);

static_assert(power(BasicInteger<128>(2), planted("capacity") ? 128 : 127) > 0);
static_assert(Moments<>(Sums<>{2, 3, 8, planted("impossible_sums") ? 4 : 5, 13, 34}).rows() == 2);
static_assert(Rational(decimal(planted("not_a_decimal") ? "1.5.0" : "1.50")) == Rational(3, 2));

constexpr std::string_view text = [] {
  if (planted("missing_cell")) return "a,b\n1,2\n3,\n";
  if (planted("totals")) return "a,b\n1.5,2\n3,5.5\n4,4\n8.5,11.5\n";
  return "a,b\n1,2\n3,5\n";
}();
constexpr auto table_data =
    read_table<text, "a", planted("no_such_column") ? Text("c") : Text("b")>();
static_assert(table_data.model.intercept() == Intercept::fitted);

struct CostIsZeroAtTheMinimum {
  static constexpr const char* name = "zero cost";
  static constexpr const char* statement = "J(θ*) = 0";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    claim.equal(s.cost(s.minimiser()), 0);
  }
};

constexpr Dataset bent{std::array{1, 2, 3}, std::array{3, 5, planted("false_theorem") ? 8 : 7}};
constexpr auto with_one_more =
    in_each(boost::hana::basic_tuple<theorem::CriticalBias, CostIsZeroAtTheMinimum>{},
            boost::hana::basic_tuple<On<bent>, OnSumsOf<bent>>{});
static_assert(AllHold<with_one_more>());

struct GradientIsZeroAtZero {
  static constexpr const char* name = "level at zero";
  static constexpr const char* statement = "g(0) = 0";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    claim.equal(s.gradient(s.on_axis(0, 0))[0] * (planted("false_for_all_data") ? 1 : 0), 0);
  }
};
static_assert(prove<GradientIsZeroAtZero, OnAllData<1>>());

// Each result is thrown away, so only the prover itself can stop the build.
constexpr Dataset level{std::array{0, planted("hypothesis_fails") ? 0 : 1}, std::array{3, 5}};
using WithRows = std::conditional_t<planted("meaningless_here"), OnSumsOf<bent>, On<bent>>;
namespace {
[[maybe_unused]] void discard_proofs() {
  prove<theorem::CriticalWeight, On<level>>();
  prove<theorem::RowsEqualMoments, WithRows>();
}
}  // namespace

struct SlopeIsLinear {
  static constexpr const char* name = "linear slope";
  static constexpr const char* statement = "g(2θ) − g(θ) = g(θ) − g(0)";

  /// A name that is misspelt and a check that cannot be called look the same to the harness.
  template <AnySetting S>
    requires(!planted("check_misspelt"))
  static constexpr void check(S& s, Claims& claim) {
    if (planted("nothing_claimed")) return;
    const auto theta = s.any_point();
    claim.equal(s.gradient(2 * theta) + s.gradient(0 * theta), 2 * s.gradient(theta));
  }
};
constexpr boost::hana::basic_tuple<SlopeIsLinear> own_theorems{};
static_assert(NoneRefuted<own_theorems, OnAllData<1>>());
