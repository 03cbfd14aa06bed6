"""Times lsqed as it is met through the compiler and the command."""

import math
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from races import print_races
from tables import duration, print_table

ROOT = Path(__file__).resolve().parent.parent


def children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def median_times(commands: Sequence[Sequence[object]], repeats: int,
                 clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(repeats):
        for command, taken in zip(commands, times):
            start = clock()
            run = subprocess.run([str(word) for word in command], capture_output=True, check=False)
            taken.append(clock() - start)
            if run.stderr or run.returncode not in (0, 1):
                sys.exit(f"{command}: {run.stderr.decode()}")
    return [statistics.median(taken) for taken in times]


def table_file(build: Path, rows: int, features: int, kind: str) -> Path:
    draw = random.Random(rows + features)
    sizes = [10.0 ** draw.randint(-3, 5) if kind == "badly scaled" else 1 for _ in range(features)]
    lines = [",".join([*(f"x{j}" for j in range(features)), "y"])]
    for _ in range(rows):
        x = [draw.gauss(1, 1) * size for size in sizes]
        if kind == "singular":
            x[5] = x[2]
        if kind == "lognormal":
            x = [math.exp(5 * (value - 1)) for value in x]
        form = ".4f" if kind in ("ordinary", "singular") else ".17g"
        lines.append(",".join(f"{value:{form}}" for value in [*x, sum(x) / 2 + draw.gauss(3, 1)]))
    path = build / f"{kind} {rows} {features}.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


def print_awkward_tables(build: Path) -> None:
    """Each awkward case against an easy one of its size, in CPU time."""
    lsqed = build / "src/cli/lsqed"

    def fit(rows: int, kind: str) -> list[object]:
        return [lsqed, "fit", table_file(build, rows, 256, kind), "--x", "all", "--y", "y"]

    draw = random.Random(30)
    points = [draw.uniform(0, 2) for _ in range(200)]
    curve = build / "curve.csv"
    curve.write_text("x,y\n1e-300,0.01\n" + "".join(
        f"{x:.4f},{math.sin(x) + draw.gauss(0, 0.1):.4f}\n" for x in points))
    polynomial: list[object] = [curve, "--degree", "30"]
    claim = ["--w", ",".join(["0.5"] * 30), "--b", "1"]
    normal = fit(3000, "17 digits")
    singular = fit(128, "17 digits")
    halves = ["--w", ",".join(["0.5"] * 256), "--b", "3"]
    ordinary, lognormal, wide, wide_exact, wide_checked, fitted, checked = median_times(
        [normal, fit(3000, "lognormal"), singular, [*singular, "--exact"],
         [lsqed, "check", *singular[2:], *halves], [lsqed, "fit", *polynomial],
         [lsqed, "check", *polynomial, *claim]], 3, children_cpu_time)
    print_races([
        ("`lsqed fit`, 3,000 × 256 lognormal (σ = 5), 17 digits", "normal data", "0.33×", ordinary,
         lognormal),
        ("`lsqed fit`, 128 × 256, which is singular", "3,000 × 256", "none", ordinary, wide),
        ("`lsqed fit --exact` on that table", "`lsqed fit`", "none", wide, wide_exact),
        ("`lsqed check` of a wrong claim on it", "`lsqed fit`", "none", wide, wide_checked),
        ("`lsqed check --degree 30`, 201 rows with one `1e-300`", "`lsqed fit`", "0.33×", fitted,
         checked)])


def print_commands(build: Path) -> None:
    results = []
    for rows, features in ((100, 8), (10_000, 64), (10_000, 200)):
        for kind in ("ordinary", "singular", "badly scaled"):
            table = [table_file(build, rows, features, kind), "--x", "all", "--y", "y"]
            calls: list[list[object]] = [
                ["fit"], ["study"], ["check", "--w", ",".join(["0.5"] * features), "--b", "3"],
                ["descend", "--alpha", "1e-12", "--steps", "1e9"], ["study", "--html", "-"]]
            times = median_times([[build / "src/cli/lsqed", *call, *table] for call in calls],
                                 {8: 51, 64: 3, 200: 1}[features])
            results.append([f"{rows:,} × {features}, {kind}", *map(duration, times)])
    print_table(["rows × features", "`fit`", "`study`", "`check`", "`descend`", "`study --html`"],
                results)


def calibration_source(rows: int, degree: int, steps: int) -> str:
    """Reads a sensor's table, and then takes so many of the three steps of a calibration."""
    draw = random.Random(rows)
    counts = [draw.randint(0, 4095) for _ in range(rows)]
    table = "".join(f"{x},{20 * math.exp(x / 3000) + draw.gauss(0, 0.02):.2f}\\n" for x in counts)
    return "\n".join([
        "#include <lsqed/lsqed.hpp>",
        f'inline constexpr std::string_view text = "counts,celsius\\n{table}";',
        'inline constexpr auto readings = lsqed::read_table<text, "counts", "celsius">();',
        f"inline constexpr auto bath = lsqed::powers<{degree}>(readings);",
        *["inline constexpr auto curve = lsqed::fitted_constants<bath, float>();",
          "static_assert(lsqed::prove_residuals<bath, curve.w, curve.b, 10>());",
          "static_assert(lsqed::prove_monotonic<curve.w, 0, 4095>());"][:steps]])


def print_calibrations(build: Path) -> None:
    steps = ["reading the table", "and `fitted_constants`", "and `prove_residuals`",
             "and `prove_monotonic`"]
    paths = [build / f"calibration{i}.cpp" for i in range(len(steps))]
    results = []
    for rows, degree in ((12, 2), (40, 5), (500, 3)):
        for count, path in enumerate(paths):
            path.write_text(calibration_source(rows, degree, count) + "\n")
        for name in compilers():
            command = [name, "-std=c++20", "-fsyntax-only", "-I", ROOT / "include"]
            times = median_times([[*command, path] for path in paths], 3, children_cpu_time)
            results.append([f"{rows} rows, degree {degree}", name, *map(duration, times)])
    print_table(["calibration", "compiler", *steps], results)


def compilers() -> list[str]:
    return [name for name in ("g++", "clang++-22") if shutil.which(name)]


def print_compilers(build: Path) -> None:
    draw = random.Random(100)
    x = [round(draw.uniform(0, 8), 3) for _ in range(100)]
    y = [round(5 * value + draw.gauss(0, 3), 3) for value in x]
    arrays = ", ".join(f"std::array{{{', '.join(map(repr, column))}}}" for column in (x, y))
    include = "#include <lsqed/lsqed.hpp>\n"
    gradient = (ROOT / "examples/prove_gradient.cpp").read_text()
    sources = {
        "including Boost's `cpp_int.hpp`, for scale": "#include <boost/multiprecision/cpp_int.hpp>",
        "including `lsqed.hpp`": include,
        "that, and `prove_dataset` on 100 rows of doubles":
            f"{include}constexpr lsqed::Dataset data{{{arrays}}};\n"
            "static_assert(lsqed::prove_dataset<data>());",
        "that, and one `prove_gradient`": gradient[:gradient.index("\n\n// More")],
    }
    paths = [build / f"compile{i}.cpp" for i in range(len(sources))]
    for path, source in zip(paths, sources.values()):
        path.write_text(source + "\n")
    names = compilers()
    times = [median_times([[name, "-std=c++20", "-I", ROOT / "include", "-c", path,
                            "-o", build / "compile.o"] for path in paths], 9) for name in names]
    print_table(["compiling", *names],
                ([work, *(duration(each[i]) for each in times)] for i, work in enumerate(sources)))
