"""Runs the benchmarks and prints the tables of docs/performance.md. See scripts/benchmark."""

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from interfaces import print_commands, print_compilers
from tables import against, duration, print_table

Times = dict[str, dict[str, float]]  # Seconds, by workload and then contender.

LINE = ["Boost.Math", "gsl_fit_linear"]
QR = ["Eigen QR", "LAPACK dgels"]
NORMAL = ["Eigen normal equations", "OpenBLAS normal equations"]

# The workload, its peers, and the ratio to reach against the fastest of them.
TARGETS = [
    ("1 feature, 100 rows", LINE[:1], "1×"),
    ("1 feature, 1e4 rows", LINE, "8×"),
    ("1 feature, 1e7 rows", LINE, "8×"),
    ("1 feature, 1e4 rows", QR + NORMAL, "2×"),
    ("1 feature, 1e7 rows", QR + NORMAL, "2×"),
    ("1 feature, 1e6 rows over 2^±300", LINE[:1], "1×"),
    ("1 feature, 1e6 timestamps", LINE[:1], "none"),
    ("8 features, 1e6 rows", QR, "4×"),
    ("8 features, 1e6 rows", NORMAL, "none"),
    ("64 features, 1e5 rows", QR, "2×"),
    ("64 features, 1e5 rows", NORMAL, "none"),
]
DESCENT = "1,000 descent steps, 1e6 rows"
CSV_ROWS = 5_000_000
REPEATS = 5


def output(*command: object) -> str:
    # OpenBLAS's idle threads would spin on the cores that are being timed.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([str(word) for word in command], text=True, env=environment)


def require_agreement(workload: str, weights: Sequence[float]) -> None:
    if not math.isclose(min(weights), max(weights), rel_tol=1e-6):
        sys.exit(f"{workload}: the contenders disagree on the first weight: {weights}")


def time_arrays(build: Path) -> Times:
    runs = json.loads(output(
        build / "benchmarks/arrays", "--benchmark_format=json", "--benchmark_min_time=0.1",
        f"--benchmark_repetitions={REPEATS}", "--benchmark_enable_random_interleaving"))
    times: Times = {}
    weights: dict[str, list[float]] = {}
    for run in runs["benchmarks"]:
        if run.get("aggregate_name") == "median":
            workload, contender = run["run_name"].removesuffix("/real_time").split("|")
            times.setdefault(workload, {})[contender] = run["real_time"] * 1e-9
            weights.setdefault(workload, []).append(run["w"])
    for workload, found in weights.items():
        require_agreement(workload, found)
    return times


def csv_file(build: Path, number_format: str) -> Path:
    path = build / f"line{number_format}.csv"
    if not path.exists():
        generator = random.Random(1)
        with path.with_suffix(".part").open("w") as file:
            file.write("x,y\n")
            for _ in range(CSV_ROWS):
                x = generator.uniform(0, 100)
                y = 2 * x + generator.gauss(3, 5)
                file.write(f"{x:{number_format}},{y:{number_format}}\n")
        path.with_suffix(".part").rename(path)
    return path


def time_csv(build: Path, python: str, number_format: str) -> tuple[float, float]:
    """The seconds that polars and lsqed take; lsqed's include starting the program."""
    path = csv_file(build, number_format)
    theirs, ours = [], []
    for _ in range(REPEATS):
        seconds, slope = output(python, Path(__file__).with_name("polars_fit.py"), path).split()
        theirs.append(float(seconds))
        start = time.perf_counter()
        answer = output(build / "src/cli/lsqed", "fit", path, "--json")
        ours.append(time.perf_counter() - start)
        require_agreement(path.name, [float(slope), json.loads(answer)["w"][0]])
    return statistics.median(theirs), statistics.median(ours)


def print_fits(times: Times) -> None:
    rows = []
    for workload, peers, target in TARGETS:
        taken = times[workload]
        theirs, peer = min((taken[name], name) for name in peers)
        rows.append([workload, f"{peer}, {duration(theirs)}", target,
                     against(theirs, taken["coefficients"]), against(theirs, taken["fit"])])
    print_table(["work", "fastest peer of its kind", "target", "`coefficients`", "`fit`"], rows)


def print_others(times: Times, build: Path, polars: str | None) -> None:
    descent, long = times[DESCENT], times["1 feature, 1e7 rows"]
    rows = [(DESCENT, "a plain Eigen loop", "500×", descent["Eigen"], descent["descend"])]
    for call in ("coefficients", "fit"):
        rows.append((f"`{call}`, 1e7 rows, two threads", "one thread", "1.7×",
                     long[call], long[f"{call}, two threads"]))
    if polars:
        for numbers, number_format in (("4-decimal", ".4f"), ("17-digit", ".17g")):
            rows.append((f"`lsqed fit`, 5e6 rows of {numbers} numbers, all cores", "polars", "2×",
                         *time_csv(build, polars, number_format)))
    print_table(["work", "peer", "target", "lsqed"],
                ([work, f"{peer}, {duration(theirs)}", target, against(theirs, ours)]
                 for work, peer, target, theirs, ours in rows))


def print_hard_cases(times: Times) -> None:
    sizes = (8, 64, 200)
    cases = [("fit", data) for data in ("ordinary", "timestamps", "a perfect fit",
                                        "a repeated column", "half as many rows as features")]
    print_table(["call", "data", *(f"{size} features" for size in sizes)],
                ([f"`{call}`", data, *(duration(times[f"{size}: {data}"][call]) for size in sizes)]
                 for call, data in [*cases, ("minimum", "ordinary")]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the benchmarks")
    parser.add_argument("--polars", metavar="PYTHON", help="a Python that can import polars")
    arguments = parser.parse_args()
    times = time_arrays(arguments.build)
    print_fits(times)
    print_others(times, arguments.build, arguments.polars)
    print_hard_cases(times)
    print_commands(arguments.build)
    print_compilers(arguments.build)


if __name__ == "__main__":
    main()
