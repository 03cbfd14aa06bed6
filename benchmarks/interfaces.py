"""Times lsqed as it is met through the compiler and the command."""

import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tables import duration, print_table

ROOT = Path(__file__).resolve().parent.parent


def median_times(commands: Sequence[Sequence[object]], repeats: int) -> list[float]:
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(repeats):
        for command, taken in zip(commands, times):
            start = time.perf_counter()
            run = subprocess.run([str(word) for word in command], capture_output=True, check=False)
            taken.append(time.perf_counter() - start)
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
        form = ".17g" if kind == "badly scaled" else ".4f"
        lines.append(",".join(f"{value:{form}}" for value in [*x, sum(x) / 2 + draw.gauss(3, 1)]))
    path = build / "table.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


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
    compilers = [name for name in ("g++", "clang++-19") if shutil.which(name)]
    times = [median_times([[name, "-std=c++20", "-I", ROOT / "include", "-c", path,
                            "-o", build / "compile.o"] for path in paths], 9) for name in compilers]
    print_table(["compiling", *compilers],
                ([work, *(duration(each[i]) for each in times)] for i, work in enumerate(sources)))
