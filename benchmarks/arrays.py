"""Runs the program of arrays.cpp, and prints its times as tables."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from races import REPEATS, output, print_races, require_agreement
from tables import against, duration, print_table

Times = dict[str, dict[str, float]]  # Seconds, by workload and then contender.

CALLS = ["coefficients", "fit", "moments"]
LINE = ["Boost.Math", "gsl_fit_linear"]
QR = ["Eigen QR", "LAPACK dgels"]
NORMAL = ["Eigen normal equations", "OpenBLAS normal equations"]

# The workload, its peers, and the ratio to reach against the fastest of them.
LINE_TARGETS = [
    ("100 rows", LINE[:1], "1×"),
    ("1e4 rows", LINE, "8×"),
    ("1e7 rows", LINE, "8×"),
    ("1e4 rows", QR + NORMAL, "2×"),
    ("1e7 rows", QR + NORMAL, "2×"),
    ("1e6 rows over 2^±300", LINE[:1], "1×"),
    ("1e6 timestamps", LINE[:1], "none"),
]


def run(build: Path, openblas: str | None) -> Any:
    # The first two override what OpenBLAS knows of the processor. Its idle threads would spin on
    # the cores that are being timed.
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    if openblas:
        if not Path(openblas).is_file():
            sys.exit(f"there is no library {openblas}")
        environment["LD_PRELOAD"] = str(Path(openblas).resolve())
    return json.loads(output(
        build / "benchmarks/arrays", "--benchmark_format=json", "--benchmark_min_time=0.03",
        f"--benchmark_repetitions={REPEATS}", "--benchmark_enable_random_interleaving",
        environment=environment))


def medians(runs: Any, figure: str, unit: float = 1e-9) -> Times:
    found: Times = {}
    for each in runs["benchmarks"]:
        if each.get("aggregate_name") == "median":
            workload, contender = each["run_name"].split("/")[0].split("|")
            found.setdefault(workload, {})[contender] = each[figure] * unit
    return found


def print_lines(times: Times) -> None:
    rows = []
    for workload, peers, target in LINE_TARGETS:
        taken = times[f"line: {workload}"]
        theirs, peer = min((taken[name], name) for name in peers)
        rows.append([workload, f"{peer}, {duration(theirs)}", target,
                     *(against(theirs, taken[call]) for call in CALLS)])
    print_table(["one feature", "fastest peer of its kind", "target", "`coefficients`", "`fit`",
                 "`fit(moments)`"], rows)


def print_shapes(times: Times) -> None:
    shapes = []
    for workload, taken in times.items():
        if workload.startswith("shape: "):
            _, rows, features, data = workload.split(" ", 3)
            shapes.append((int(rows), int(features), data, taken))
    table = []
    for count, width, data, taken in sorted(shapes, key=lambda shape: shape[:3]):
        qr, normal = (min(taken[name] for name in peers) for peers in (QR, NORMAL))
        ours = taken["coefficients"]
        table.append([f"{count:,} × {width}", data, duration(ours),
                      *(f"{ratio:.2f}×" for ratio in (
                          taken["Eigen QR"] / ours, qr / ours, normal / ours,
                          qr / taken["fit"], qr / taken["moments"]))])
    print_table(["rows × features", "data", "`coefficients`", "against Eigen's QR",
                 "the faster QR", "the normal equations", "`fit` against the faster QR",
                 "`fit(moments)`"], table)


def print_forms(times: Times) -> None:
    sizes = (1, 12, 40)
    forms = ("columns of doubles", "stored by rows", "with weights",
             "a column of int64 nanoseconds")
    print_table(["call", "20,000 rows", "1 feature", "12 features", "40 features"],
                ([f"`{call}`", form,
                  *(duration(times[f"form: {size} {form}"][call]) for size in sizes)]
                 for call in CALLS[:2] for form in forms))


def print_windows(times: Times) -> None:
    steps = {"`add` a row and `remove` one": "slide",
             "that, and `fit(sums.moments())`": "slide and fit"}
    print_table(["a window of 1,000 rows", "1 feature", "8 features", "64 features"],
                ([work, *(duration(times[f"window: {size}"][name]) for size in (1, 8, 64))]
                 for work, name in steps.items()))


def print_descent_and_threads(times: Times) -> None:
    descent, long = times["descent"], times["line: 1e7 rows"]
    print_races([
        ("1,000 descent steps, 1e6 rows", "a plain Eigen loop", "500×", descent["Eigen"],
         descent["descend"]),
        *((f"`{call}`, 1e7 rows, two threads", "one thread", "1.7×", long[call],
           long[f"{call}, two threads"]) for call in ("coefficients", "fit"))])


def print_hard_cases(times: Times) -> None:
    sizes = (8, 64, 200)
    cases = [("fit", data) for data in ("ordinary", "timestamps", "a perfect fit",
                                        "a repeated column", "half as many rows as features")]
    print_table(["call", "data", *(f"{size} features" for size in sizes)],
                ([f"`{call}`", data,
                  *(duration(times[f"hard: {size} {data}"][call]) for size in sizes)]
                 for call, data in [*cases, ("minimum", "ordinary")]))


def print_arrays(build: Path, openblas: str | None) -> None:
    runs = run(build, openblas)
    for workload, weights in medians(runs, "w", 1).items():
        excused = NORMAL if workload.endswith("timestamps") else []  # They lose every digit there.
        require_agreement(workload, [w for name, w in weights.items() if name not in excused])
    print(runs["context"]["openblas"], end="\n\n")
    cpu, wall = medians(runs, "cpu_time"), medians(runs, "real_time")
    print_lines(cpu)
    print_shapes(cpu)
    print_forms(cpu)
    print_windows(cpu)
    print_descent_and_threads(wall)
    print_hard_cases(cpu)
