"""Runs the C++ audit on a subject."""

import json
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

import numpy as np

from . import _core
from ._report import Finding, Report
from ._request import Reply, Request, unpacked
from ._settings import Settings

Responder = Callable[[Request], Reply]
Witness = Callable[[Request], str]

_FROM_JSON = "verdict convention precision seed probes passed not_tested error".split()


@contextmanager
def quiet() -> Iterator[None]:
    """Hard probes make right code warn, and a trainer would print thousands of times."""
    with (warnings.catch_warnings(), np.errstate(all="ignore"),
          open(os.devnull, "w", encoding="utf-8", errors="ignore") as nowhere,
          redirect_stdout(nowhere)):
        warnings.simplefilter("ignore")
        yield


class _Accepted(Exception):
    pass


def validate(settings: Settings) -> None:
    """Raises ValueError for options that make no sense, as an audit does before it asks."""
    def interrupt(_: object) -> Reply:
        raise _Accepted

    with suppress(_Accepted):
        _core.audit(interrupt, settings, "")


def run(subject: Responder, settings: Settings, witness: Witness | None = None,
        replay: str = "") -> Report:
    """`witness` writes the code that makes a request. `replay` is JSON to ask, not the probes."""
    result = _core.audit(lambda members: subject(unpacked(members)), settings, replay)
    summary = json.loads(result["json"])
    result["findings"] = [_finding(members, witness) for members in result["findings"]]
    return Report(
        operations={op: verdict for op, verdict in summary["operations"].items() if verdict},
        missing=[f"{gap['what']}: {gap['why']}" for gap in summary["missing"]],
        **{name: summary[name] for name in _FROM_JSON}, **result)


def _finding(members: dict[str, Any], witness: Witness | None) -> Finding:
    request = unpacked(members.pop("request"))
    code = ""
    if witness:
        code = f"{witness(request)}\nprint('expected', {_due(request, members['expected'])!r})\n"
    return Finding(op=request.op, request=request, code=code, **members)


def _due(request: Request, expected: list[float]) -> str:
    if request.op == "predict" or not expected:
        return str(expected)
    if request.op == "cost":
        return str(expected[0])
    prefix = "d" if request.op == "gradient" else ""
    w = expected[0] if request.features == 1 else expected[:-1]
    return f"{prefix}w={w} {prefix}b={expected[-1]}"
