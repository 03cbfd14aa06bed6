"""The process in which one submission runs."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .._engine import quiet
from .._request import AT_A_POINT
from ._journal import Journal, Mark
from ._loading import load
from ._marking import Marking
from ._reading import Unreadable, read


class _Inert:
    """Takes any call and draws nothing."""

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **keywords: object) -> "_Inert":
        return self

    def __getitem__(self, index: object) -> "_Inert":
        return self

    def __iter__(self) -> Iterator["_Inert"]:
        return iter([self, self])  # As in: figure, axes = plt.subplots()


def _switch_off_displays() -> None:
    """A trainer may plot its progress, or pause to show it, and is called hundreds of times."""
    for name in ["matplotlib", "matplotlib.pyplot", "seaborn", "IPython", "IPython.display"]:
        sys.modules[name] = _Inert()  # type: ignore[assignment]
    sys.modules["pylab"] = np
    time.sleep = _Inert()  # type: ignore[assignment]


def main(submission: Path, journal_path: Path, scratch: Path) -> None:
    journal = Journal.read(journal_path)
    os.chdir(scratch)
    sys.argv[:] = [str(submission)]
    sys.path.append(str(submission.parent))  # Last, so that nobody's random.py hides the real one.
    _switch_off_displays()
    try:
        source = read(submission)
    except Unreadable as error:
        journal.marks = dict.fromkeys(AT_A_POINT, Mark("error", str(error)))
    else:
        with quiet():
            Marking(load(source, journal), journal).run()
    journal.save()
    os._exit(0)  # Without waiting for any thread that the submission started.


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
