"""Easy requests, asked before an audit to learn how some code wants to be called."""

from dataclasses import replace
from typing import Any

import numpy as np

from ._engine import run
from ._report import Report
from ._request import AT_A_POINT, Reply, Request, to_json
from ._settings import Settings

CONVENTIONS = ("half-mean", "mean", "half-sum", "sum")

# No table made from these is square, so a product in the wrong order cannot work by chance.
_ROWS = np.array([[1, 4, 3], [6, 0, 8], [2, 7, 1], [8, 5, 7], [3, 2, 0]])
_SPAN = 8
_VARIED = {"ridge": 2.0, "decay": 0.25, "momentum": 0.5, "nesterov": True, "batch": 2}


def easy_request(op: str, features: int, settings: Settings) -> Request:
    """With one or two features, and within the declared limits."""
    low, high = settings.range or (0, _SPAN)
    nearest_zero = min(max(0, low), high)
    span = min(high - low, max(_SPAN, abs(nearest_zero)))
    table = min(nearest_zero, high - span) + span / _SPAN * _ROWS[:settings.max_rows]
    if settings.integers:
        table = np.clip(np.round(table), np.ceil(low), np.floor(high))
    x, rows = table[:, :features], len(table)
    by_operation: dict[str, dict[str, Any]] = {
        "descend": {"alpha": 0.5 / float(1 + np.max(table**2)), "steps": 2},
        "predict": {"at": x[::-1][:rows - 1]},
        "window": {"size": rows - 1},
        "merge": {"parts": [2, rows - 2]},
    }
    members = by_operation.get(op, {})
    if op in AT_A_POINT:
        members["theta"] = np.array([*[1.5, -0.75][:features], 2.0 if settings.intercept else 0.0])
    for name, value in settings.extras(op).items():
        if name == "weights":
            members[name] = np.ones(rows)
        else:
            members[name] = _VARIED[name] if value is True else value
    return Request(op, x, table[:, -1], intercept=bool(settings.intercept), **members)


def judged(request: Request, reply: Reply, settings: Settings, convention: str) -> Report:
    """In single precision, since only the formula is in question."""
    lenient = Settings(convention=convention, precision="single", resolution=settings.resolution,
                       digits=settings.digits)
    penalised = settings.intercept == "penalised"
    return run(lambda _: replace(reply, costs=None), lenient,
               replay=to_json(request, penalised))


def conventions_followed(request: Request, reply: Reply, settings: Settings) -> list[str]:
    """Those under which the reply is right."""
    if reply.kind != "answer":
        return []
    return [convention for convention in CONVENTIONS
            if judged(request, reply, settings, convention).verdict == "pass"]
