"""The shapes in which some code takes x, y and its parameters."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from ._arrays import Floats
from ._request import Request
from ._settings import Settings


@dataclass(frozen=True)
class Layout:
    flat_x: bool = False
    """x has one dimension, and so one feature."""
    one_feature: bool = False
    """Tables with more are declined."""
    ones: bool = False
    """x comes with a first column of ones."""
    b_last: bool = False
    """In theta, where it is usually first."""
    point: Literal["number", "flat", "column", "row"] = "flat"
    """The shape of w or theta."""
    column_y: bool = False
    container: Literal["array", "list", "matrix"] = "array"

    def value(self, role: str, request: Request, settings: Settings) -> Any:
        """A fresh argument, which the code is free to overwrite."""
        real = np.float32 if settings.precision == "single" else np.float64
        whole = np.int64 if settings.integers else real
        if role in ("x", "at"):
            return self._contained(self._rows(getattr(request, role), request), whole)
        if role == "y":
            return self._contained(request.y[:, None] if self.column_y else request.y, whole)
        if role == "weights":
            return self._contained(request.weights[:, None] if self.column_y else request.weights,
                                   real)
        if role == "b":
            return real(request.theta[-1])
        if role == "w" and self.point == "number":
            return real(request.theta[0])
        w, b = request.theta[:-1], request.theta[-1:]
        if role == "theta" and request.intercept:
            w = np.concatenate([w, b] if self.b_last else [b, w])
        shape = {"column": (-1, 1), "row": (1, -1)}.get(self.point, (-1,))
        return self._contained(w.reshape(shape), real)

    def w_and_b(self, theta: list[float]) -> list[float]:
        return theta if self.b_last else [*theta[1:], theta[0]]

    def _rows(self, rows: Floats, request: Request) -> Floats:
        if self.flat_x:
            return rows[:, 0]
        if self.ones and request.intercept:
            return np.column_stack([np.ones(len(rows)), rows])
        return rows

    def _contained(self, values: Floats, dtype: type) -> Any:
        array: Any = np.array(values, dtype, order="C")
        if self.container == "list":
            return array.tolist()
        return array.view(np.matrix) if self.container == "matrix" else array


class Habits(NamedTuple):
    """What the author's own example shows. Without it, code that relies on these is at fault."""

    column_y: bool = False
    matrices: bool = False
    """Between two np.matrix, * is the matrix product."""


def for_several_features(point: str | None, habits: Habits) -> list[Layout]:
    """The usual first. `point` is how the code takes its parameters: "w", "theta" or not at all."""
    if point is None:
        return [Layout(), Layout(container="list")]
    shapes = [Layout(), Layout(point="column"), Layout(point="column", column_y=True),
              Layout(container="list")]
    if habits.matrices:
        shapes += [Layout(point="row", column_y=True, container="matrix"),
                   Layout(point="column", column_y=True, container="matrix")]
    if point == "w":
        return shapes
    # Some code adds the column of ones itself, at either end.
    return [replace(shape, ones=ones, b_last=b_last)
            for ones, b_last in [(True, False), (False, False), (False, True)] for shape in shapes]


def for_flat_x(point: str | None) -> list[Layout]:
    flat = Layout(flat_x=True, one_feature=True)
    if point == "theta":
        shapes = [flat, replace(flat, b_last=True)]
    else:
        shapes = [replace(flat, point="number"), flat]
    return shapes + [replace(shape, container="list") for shape in shapes]
