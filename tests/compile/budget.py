"""Holds compile cost to a fixed count of constexpr steps, which unlike a time never varies.

The budgets are those of one constant evaluation: the compilers' defaults for the large inputs,
and a fraction of them for the common ones.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

PROVER = """
constexpr auto gradient = [](auto x, auto y, auto w, auto b) {
  decltype(w) dw{}, db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    dw += error * x[i];
    db += error;
  }
  return std::pair{dw / x.size(), db / x.size()};
};
static_assert(lsqed::prove_gradient<gradient, {.rows = %d}>());
"""
ROUNDING = PROVER[:PROVER.index("static_assert")] + """
constexpr lsqed::Domain domain{
    .rows = {10'000, 10'000}, .x = {0, 10}, .y = {0, 100}, .w = {-10, 10}, .b = {-10, 10}};
static_assert(lsqed::prove_rounding<gradient, float, domain, 0.5>());
"""

FITS = """
#include "fits.hpp"
#include "streams.hpp"
static_assert(lsqed::prove_fit<fits::two_passes>());
static_assert(lsqed::prove_stream<streams::RealCount, {.every_row_count = true}>());
"""


def table(rows, features=1, places=3):
    draw = random.Random(rows).uniform
    lines = (",".join(f"{draw(-50, 50):.{places}f}" for _ in range(features + 1))
             for _ in range(rows))
    text = "\\n".join(lines)
    return f"""constexpr char text[] = "{text}";
constexpr auto data = lsqed::read_table<text, "all", "1">();
static_assert(lsqed::prove_dataset<data>());"""


def calibration(rows):
    draw = random.Random(rows).uniform
    lines = (f"{draw(0, 50):.3f},{draw(0, 50):.3f},{draw(0.1, 0.9999):.4f}" for _ in range(rows))
    text = "\\n".join(["x,y,sigma", *lines])
    return f"""constexpr char text[] = "{text}";
constexpr auto data = lsqed::read_table<text, "x", "y", lsqed::sigma_in("sigma")>();
static_assert(lsqed::prove_dataset<data>());
constexpr auto line = lsqed::fit(data.x, data.y);
static_assert(lsqed::prove_fit<data, line.w, line.b, 12>());"""


def doubles(rows):
    draw = random.Random(rows).uniform
    x, y = (",".join(repr(draw(-50, 50)) for _ in range(rows)) for _ in range(2))
    return f"""constexpr lsqed::Dataset data{{std::array<double, {rows}>{{{x}}},
                                              std::array<double, {rows}>{{{y}}}}};
static_assert(lsqed::prove_dataset<data>());
static_assert(lsqed::fit(data.x, data.y).unique);"""


# What, its source, and the share of the default limit that it may use.
CASES = [
    ("100 rows of text", table(100), 1 / 8),
    ("one prove_gradient", PROVER % 17, 1 / 16),
    ("prove_gradient to 65 rows", PROVER % 65, 1),
    ("prove_rounding on 10,000 rows", ROUNDING, 1),
    ("a fit and a running fit", FITS, 1 / 2),
    ("2,000 rows of text", table(2000), 1),
    ("2,000 rows of 17-digit text", table(2000, places=15), 1),
    ("2,000 rows of doubles", doubles(2000), 1),
    ("500 rows with 4-digit uncertainties", calibration(500), 1),
    ("100 rows of 4 features", table(100, features=4), 1),
]


def main(compiler_id, prelude, *command):
    option, default = (("-fconstexpr-ops-limit", 1 << 25) if compiler_id == "gcc"
                       else ("-fconstexpr-steps", 1 << 20))

    def compiles(source, share):
        """Without leaving a polynomial in the program: each takes megabytes."""
        result = subprocess.run(
            [*command, "-S", "-o", "-", f"{option}={int(default * share)}",
             "-include", prelude, "-I", Path(__file__).parent, "-x", "c++", "-"],
            input=source, text=True, capture_output=True, check=False)
        return result.returncode == 0 and not re.search(r"\.zero\s+\d{7}", result.stdout)

    over = [name for name, source, share in CASES if not compiles(source, share)]
    if compiles(CASES[0][1], 1 / 1000):
        over.append("the limit has no effect")
    print("over budget:", over)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
