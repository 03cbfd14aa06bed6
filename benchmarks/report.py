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
Race = tuple[str, str, str, float, float]  # The work, the peer, the target, their time and ours.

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


def csv_file(build: Path, number_format: str, weighted: bool) -> Path:
    path = build / f"{'weighted' if weighted else 'line'}{number_format}.csv"
    if not path.exists():
        generator = random.Random(1)
        with path.with_suffix(".part").open("w") as file:
            file.write("x,y,u\n" if weighted else "x,y\n")
            for _ in range(CSV_ROWS):
                x = generator.uniform(0, 100)
                row = [x, 2 * x + generator.gauss(3, 5)]
                if weighted:
                    row.append(generator.uniform(0.1, 10))
                file.write(",".join(format(value, number_format) for value in row) + "\n")
        path.with_suffix(".part").rename(path)
    return path


def time_csv(build: Path, python: str, number_format: str, weighted: bool) -> tuple[float, float]:
    """The seconds that polars and lsqed take; lsqed's include starting the program."""
    path = csv_file(build, number_format, weighted)
    peer = [python, Path(__file__).with_name("polars_fit.py"), path, *["u"] * weighted]
    theirs, ours = [], []
    for _ in range(REPEATS):
        seconds, slope = output(*peer).split()
        theirs.append(float(seconds))
        start = time.perf_counter()
        answer = output(build / "src/cli/lsqed", "fit", path, "--json",
                        *["--weights", "u"] * weighted)
        ours.append(time.perf_counter() - start)
        require_agreement(path.name, [float(slope), json.loads(answer)["w"][0]])
    return statistics.median(theirs), statistics.median(ours)


def csv_races(build: Path, python: str) -> list[Race]:
    races = []
    for weighted, command, target in ((False, "fit", "2×"), (True, "fit --weights", "1.5×")):
        for numbers, number_format in (("4-decimal", ".4f"), ("17-digit", ".17g")):
            races.append((f"`lsqed {command}`, 5e6 rows of {numbers} numbers, all cores", "polars",
                          target, *time_csv(build, python, number_format, weighted)))
    return races


def print_races(races: Sequence[Race]) -> None:
    print_table(["work", "peer", "target", "lsqed"],
                ([work, f"{peer}, {duration(theirs)}", target, against(theirs, ours)]
                 for work, peer, target, theirs, ours in races))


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
        rows += csv_races(build, polars)
    print_races(rows)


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
    parser.add_argument("--csv-only", action="store_true", help="time only the race with polars")
    arguments = parser.parse_args()
    if arguments.csv_only:
        if not arguments.polars:
            parser.error("--csv-only needs --polars")
        print_races(csv_races(arguments.build, arguments.polars))
        return
    times = time_arrays(arguments.build)
    print_fits(times)
    print_others(times, arguments.build, arguments.polars)
    print_hard_cases(times)
    print_commands(arguments.build)
    print_compilers(arguments.build)


if __name__ == "__main__":
    main()
