"""The correctly rounded least-squares fit."""

import math
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import table
from ._settings import Intercept


class Parameters(NamedTuple):
    """A number for each feature, and one for the intercept."""

    w: NDArray[np.float64]
    b: float


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The least-squares answer. Each figure is the double nearest to its exact value."""

    w: NDArray[np.float64]
    """One for each feature. With b, the minimiser; the one of least norm when there are many."""
    b: float
    cost: float
    """Half the mean squared residual, with the penalty."""
    r_squared: float | None
    """None when y does not vary."""
    residual_sd: float | None
    """None when there are no more rows than the rank, or under a penalty."""
    standard_errors: Parameters | None
    """None then too, or when the fit is not unique."""
    rows: int
    """Those whose weight is not zero."""
    rank: int
    unique: bool
    flat_direction: Parameters | None
    """When not unique, a direction along which the cost does not change."""
    dependent: list[int]
    """The positions in (w, b) of the parameters that the data does not determine."""

    def __repr__(self) -> str:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        lines = [f"    {name}={_shown(value)},\n" for name, value in values.items()
                 if value is not None and (name != "dependent" or value)]
        return f"Fit(\n{''.join(lines)})"


def _shown(value: object) -> str:
    """With every digit, which NumPy's own repr drops."""
    if isinstance(value, Parameters):
        return f"(w={_shown(value.w)}, b={value.b!r})"
    return repr(value.tolist() if isinstance(value, np.ndarray) else value)


def fit(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, ridge: float = 0,
        intercept: Intercept = True) -> Fit:
    """Minimises Σ weight (w·x + b − y)² + ridge ‖w‖², exactly, and rounds each figure once.

    X has a row for each entry of y, or is one-dimensional for a single feature. `ridge` is
    scikit-learn's `alpha`. `intercept=False` holds b at 0, and "penalised" lets the ridge reach it.
    """
    if not math.isfinite(ridge):
        raise ValueError(f"the ridge penalty must be finite, not {ridge}")
    features, target, weight = (None if array is None else np.require(array, None, ["ALIGNED"])
                                for array in table(X, y, weights, keep_int64=True))
    assert features is not None and target is not None
    figures = _core.fit(features, target, weight, float(ridge), intercept)
    figures["w"] = np.array(figures["w"])
    for name in ["standard_errors", "flat_direction"]:
        if figures[name] is not None:
            w, b = figures[name]
            figures[name] = Parameters(np.array(w), b)
    return Fit(**figures)
