"""Turns what a user has into arrays of numbers, without changing any value."""

import numbers
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Numbers = NDArray[Any]  # Floats, or int64 where that is asked for.

LARGEST_SAFE_INTEGER = 2**53


def table(x: Any, y: Any, weights: Any,
          keep_int64: bool = False) -> tuple[Numbers, Numbers, Numbers | None]:
    """x with a row for each entry of y and of the weights."""
    features = _numbers(x, "X", keep_int64)
    if features.ndim not in (1, 2):
        raise ValueError(f"X must have one or two dimensions, but its shape is {features.shape}")
    if features.size == 0:
        raise ValueError(f"X is empty: its shape is {features.shape}")
    rows = len(features)
    return (features if features.ndim == 2 else features[:, None],
            _column(y, "y", rows, keep_int64),
            None if weights is None else _column(weights, "weights", rows, keep_int64))


def _column(values: Any, name: str, rows: int, keep_int64: bool) -> Numbers:
    array = _numbers(values, name, keep_int64)
    if array.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"{name} needs one value for each of the {rows} rows of X, "
                         f"but its shape is {array.shape}")
    return array.reshape(rows)


def _numbers(values: Any, name: str, keep_int64: bool) -> Numbers:
    if isinstance(values, np.ma.MaskedArray) and np.any(values.mask):
        raise ValueError(f"{name} has masked values; leave their rows out")
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is sparse; pass {name}.toarray()")
    array = np.asarray(values)
    if array.dtype.kind == "f" and not isinstance(values, np.ndarray):
        if np.any(np.abs(array) >= LARGEST_SAFE_INTEGER):
            _check_mixed(values, name)
    if array.dtype in (np.float32, np.float64) or (keep_int64 and array.dtype == np.int64):
        return array
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return _as_doubles(array, name)


def _check_mixed(values: Any, name: str) -> None:
    """Integers that stand beside floats in a list or a data frame are rounded by np.asarray."""
    columns = getattr(values, "columns", None)
    for part in [values] if columns is None else [values[column] for column in columns]:
        _as_doubles(np.asarray(part, dtype=object), name)


def _as_doubles(array: NDArray[Any], name: str) -> Numbers:
    if array.dtype.kind in "biu":
        doubtful = array[np.abs(array.astype(np.float64)) >= LARGEST_SAFE_INTEGER]
    else:
        doubtful = array[:0] if array.dtype.kind == "f" and array.itemsize <= 8 else array
    for value in doubtful.flat:
        _check_exact(value.item() if isinstance(value, np.generic) else value, name)
    return array.astype(np.float64)


def _check_exact(value: Any, name: str) -> None:
    if not isinstance(value, (numbers.Real, Decimal)):
        raise TypeError(f"{name} must hold real numbers, but it has {value!r}")
    # Python compares a float with an int, a Fraction or a Decimal exactly. A NaN is refused later.
    if value == value and float(value) != value:
        raise ValueError(f"{name} has {value!s}, which a double cannot hold; subtract an offset, "
                         "or convert to float yourself to accept the rounding")
