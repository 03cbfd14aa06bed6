"""Marks the cost, gradient and descent of each .py and .ipynb file in a folder, as CSV.

The submissions' code runs with your rights. Use a container for code that you do not trust.
"""

import argparse
import asyncio
import csv
import math
import os
import signal
import sys
from pathlib import Path

from .._request import AT_A_POINT
from .._trial import CONVENTIONS
from ._journal import Mark, Rules
from ._supervisor import marks_of

_LONGEST_CAUSE = 300


def _positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError(f"must be above 0 and below a million, not {text}")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m lsqed.grade", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--convention", choices=CONVENTIONS,
                        help="require this scale of the cost (default: any, if it is kept to)")
    parser.add_argument("--features", choices=["one", "several"],
                        help="what the code must take (default: worked out for each file)")
    parser.add_argument("--timeout", type=_positive, default=Rules.timeout, metavar="SECONDS",
                        help="the limit on each call of a function (default: %(default)s)")
    parser.add_argument("--jobs", type=_positive, default=os.cpu_count() or 1, metavar="N",
                        help="how many files to mark at once (default: one for each core)")
    return parser


def _submissions(folder: Path) -> list[Path]:
    """Hidden files and folders, such as .ipynb_checkpoints, hold no submissions."""
    files = (path for path in folder.rglob("*")
             if path.suffix.lower() in (".py", ".ipynb") and path.is_file())
    return sorted(path for path in files
                  if not any(part.startswith(".") for part in path.relative_to(folder).parts))


def _as_text(cell: str) -> str:
    """On one line, and such that a spreadsheet does not take it for a formula."""
    cell = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _causes(marks: dict[str, Mark]) -> str:
    ops_by_cause: dict[str, list[str]] = {}
    for op in AT_A_POINT:
        if cause := " ".join(marks[op].cause.split()):
            ops_by_cause.setdefault(cause[:_LONGEST_CAUSE], []).append(op)
    return " | ".join(f"{', '.join(ops)}: {cause}" for cause, ops in ops_by_cause.items())


async def _print_marks(folder: Path, files: list[Path], rules: Rules, jobs: int) -> None:
    places = asyncio.Semaphore(jobs)

    async def in_turn(path: Path) -> dict[str, Mark]:
        async with places:
            return await marks_of(path.absolute(), rules)

    tasks = [asyncio.create_task(in_turn(path)) for path in files]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["file", *AT_A_POINT, "cause"])
    for path, task in zip(files, tasks):
        marks = await task
        row = [str(path.relative_to(folder)), *(marks[op].verdict for op in AT_A_POINT),
               _causes(marks)]
        writer.writerow(map(_as_text, row))
        sys.stdout.flush()


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    files = _submissions(options.folder)
    if not files:
        parser.error(f"there is no .py or .ipynb file in {options.folder}")
    rules = Rules(options.convention, options.features, options.timeout)
    # Like Ctrl-C, these cancel the tasks, and each then ends its own processes.
    for number in [signal.SIGTERM, signal.SIGHUP]:
        signal.signal(number, signal.default_int_handler)
    try:
        asyncio.run(_print_marks(options.folder, files, rules, math.ceil(options.jobs)))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main())
