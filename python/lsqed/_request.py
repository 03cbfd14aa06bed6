"""What an audit asks, and what a subject answers."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ._arrays import Floats

OPERATIONS = ("cost", "gradient", "descend", "fit", "predict", "window", "merge")
AT_A_POINT = OPERATIONS[:3]


class Unsupported(Exception):
    """Raise this to decline a request. Any other exception is a refusal."""


def _none() -> Floats:
    return np.empty(0)


@dataclass(frozen=True, eq=False)
class Request:
    """One probe. `x` and `at` have a row for each point, and `theta` is (w, b)."""

    op: str
    x: Floats
    y: Floats
    theta: Floats = field(default_factory=_none)
    alpha: float = 0
    steps: int = 0
    at: Floats = field(default_factory=_none)
    intercept: bool = True
    weights: Floats = field(default_factory=_none)
    ridge: float | None = None
    decay: float | None = None
    momentum: float | None = None
    nesterov: bool = False
    batch: int | None = None
    size: int = 0
    parts: Sequence[int] = ()

    @property
    def features(self) -> int:
        return int(self.x.shape[1])


def unpacked(members: dict[str, Any]) -> Request:
    """A request as the extension module gives it. Its arrays are read-only."""
    row = (-1, members.pop("features"))
    for name in ["x", "y", "theta", "at", "weights"]:
        members[name] = np.frombuffer(members[name]).reshape(row if name in ("x", "at") else -1)
    return Request(**members)


def to_json(request: Request, penalise_intercept: bool) -> str:
    """In the words of the protocol."""
    members = {name: value.tolist() if isinstance(value, np.ndarray) else value
               for name, value in vars(request).items()}
    members["penalise_intercept"] = penalise_intercept
    if theta := members.pop("theta"):
        members |= {"w": theta[:-1], "b": theta[-1]}
    always = ("b", "intercept")
    return json.dumps({name: value for name, value in members.items() if value or name in always},
                      default=float)


@dataclass(frozen=True)
class Reply:
    """`values` is the cost, (dw, db), (w, b) or the predictions."""

    kind: Literal["answer", "unsupported", "refusal", "malformed"] = "answer"
    values: Sequence[float] = ()
    start: Sequence[float] = ()
    steps: int | None = None
    costs: Sequence[float] | None = None
    message: str = ""


class Malformed(Exception):
    """An answer has the wrong type or shape."""


def attempt(answer: Callable[[Request], Reply], request: Request) -> Reply:
    """Turns an exception into a reply. Ctrl-C is not an Exception, and passes."""
    try:
        return answer(request)
    except Unsupported:
        return Reply("unsupported")
    except Malformed as error:
        return Reply("malformed", message=_encodable(f"{request.op} {error}"))
    except Exception as error:
        return Reply("refusal", message=_encodable(f"{type(error).__name__}: {error}"))


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
