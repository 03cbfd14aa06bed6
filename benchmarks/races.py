"""Running contenders, and comparing their answers and their times."""

import math
import subprocess
import sys
from collections.abc import Mapping, Sequence

from tables import against, duration, print_table

Race = tuple[str, str, str, float, float]  # The work, the peer, the target, their time and ours.

REPEATS = 5


def output(*command: object, environment: Mapping[str, str] | None = None) -> str:
    return subprocess.check_output([str(word) for word in command], text=True, env=environment)


def require_agreement(workload: str, weights: Sequence[float]) -> None:
    if not math.isclose(min(weights), max(weights), rel_tol=1e-6):
        sys.exit(f"{workload}: the contenders disagree on the first weight: {weights}")


def print_races(races: Sequence[Race]) -> None:
    print_table(["work", "peer", "target", "lsqed"],
                ([work, f"{peer}, {duration(theirs)}", target, against(theirs, ours)]
                 for work, peer, target, theirs, ours in races))
