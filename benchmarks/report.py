"""Runs the benchmarks and prints the tables of docs/performance.md. See scripts/benchmark."""

import argparse
import json
import random
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from arrays import print_arrays
from interfaces import print_awkward_tables, print_calibrations, print_commands, print_compilers
from races import REPEATS, Race, output, print_races, require_agreement

CSV_ROWS = 5_000_000
PARTS = ("arrays", "csv", "awkward", "commands", "compilers")


def csv_file(build: Path, number_format: str, extra: str) -> Path:
    """The extra column, if there is one, is "u" for weights or "label" for quoted text."""
    path = build / f"line{extra}{number_format}.csv"
    if not path.exists():
        generator = random.Random(1)
        with path.with_suffix(".part").open("w") as file:
            file.write(f"x,y,{extra}\n" if extra else "x,y\n")
            for _ in range(CSV_ROWS):
                x = generator.uniform(0, 100)
                row = [x, 2 * x + generator.gauss(3, 5)]
                if extra == "u":
                    row.append(generator.uniform(0.1, 10))
                fields = [format(value, number_format) for value in row]
                if extra == "label":
                    fields.append(generator.choice(['"north"', '"south, upper"', '"east"']))
                file.write(",".join(fields) + "\n")
        path.with_suffix(".part").rename(path)
    return path


def time_csv(build: Path, python: str, number_format: str, extra: str) -> tuple[float, float]:
    """The seconds that polars and lsqed take; lsqed's include starting the program."""
    path = csv_file(build, number_format, extra)
    weighted = extra == "u"
    peer = [python, Path(__file__).with_name("polars_fit.py"), path, *["u"] * weighted]
    theirs, ours = [], []
    for _ in range(REPEATS):
        seconds, slope = output(*peer).split()
        theirs.append(float(seconds))
        start = time.perf_counter()
        answer = output(build / "src/cli/lsqed", "fit", path, "--json", "--x", "x", "--y", "y",
                        *["--weights", "u"] * weighted)
        ours.append(time.perf_counter() - start)
        require_agreement(path.name, [float(slope), json.loads(answer)["w"][0]])
    return statistics.median(theirs), statistics.median(ours)


def csv_races(build: Path, python: str) -> Sequence[Race]:
    cases = [("`lsqed fit`, 4-decimal numbers", "5×", ".4f", ""),
             ("`lsqed fit`, 17-digit numbers", "5×", ".17g", ""),
             ("`lsqed fit`, 4-decimal numbers and a quoted label", "3×", ".4f", "label"),
             ("`lsqed fit --weights`, 4-decimal numbers", "1.5×", ".4f", "u"),
             ("`lsqed fit --weights`, 17-digit numbers", "1.5×", ".17g", "u")]
    return [(work, "polars", target, *time_csv(build, python, number_format, extra))
            for work, target, number_format, extra in cases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the benchmarks")
    parser.add_argument("--polars", metavar="PYTHON", help="a Python that can import polars")
    parser.add_argument("--openblas", metavar="LIBRARY", help="an OpenBLAS to use in place of the "
                        "one that the benchmarks were linked with")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    arguments = parser.parse_args()
    parts = arguments.only or PARTS
    if "arrays" in parts:
        print_arrays(arguments.build, arguments.openblas)
    if "csv" in parts and arguments.polars:
        print_races(csv_races(arguments.build, arguments.polars))
    elif "csv" in parts:
        print("The comparison with polars is left out; see --help.", file=sys.stderr)
    if "awkward" in parts:
        print_awkward_tables(arguments.build)
    if "commands" in parts:
        print_commands(arguments.build)
    if "compilers" in parts:
        print_compilers(arguments.build)
        print_calibrations(arguments.build)


if __name__ == "__main__":
    main()
