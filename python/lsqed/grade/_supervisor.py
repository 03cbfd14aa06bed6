"""Runs a worker on one submission, and another past each step that kills one."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import DEVNULL
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .._request import AT_A_POINT
from ._journal import Journal, Mark, Rules

_MOST_WORKERS = 8
# Files are marked in parallel already.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


async def marks_of(submission: Path, rules: Rules) -> dict[str, Mark]:
    with TemporaryDirectory(prefix="lsqed-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder, "scratch")
        scratch.mkdir()
        journal = Journal(Path(folder, "journal.json"), rules)
        for _ in range(_MOST_WORKERS):
            journal.begin("")
            ending = await _work(submission, journal, scratch)
            try:
                journal = Journal.read(journal.path)
            except (OSError, ValueError, KeyError, TypeError):
                return dict.fromkeys(AT_A_POINT, Mark("error", "it destroyed the grader's record"))
            if not journal.doing or journal.marks.keys() >= set(AT_A_POINT):
                break
            if journal.doing in AT_A_POINT:
                journal.marks[journal.doing] = Mark("error", f"it {ending}")
            else:
                journal.skipped[journal.doing] = f"it {ending}"
    return {op: journal.marks.get(op, Mark("error", f"the file {ending}")) for op in AT_A_POINT}


async def _work(submission: Path, journal: Journal, scratch: Path) -> str:
    """Says how the worker ended, for the case that it had not finished."""
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-B", "-m", f"{__package__}._worker", submission, journal.path, scratch,
        stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, env=os.environ | _ONE_THREAD,
        cwd=journal.path.parent, start_new_session=True)
    limit = journal.rules.worker_timeout
    try:
        status = await asyncio.wait_for(worker.wait(), limit)
    except asyncio.TimeoutError:
        return f"was still running when the file's {limit:g} s were up"
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
        await worker.wait()
    if status == -signal.SIGALRM:
        return "timed out, as an endless loop does"
    if status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    return f"ended the program, with exit status {status}"
