"""lsqed.fit, against exact fractions."""

import pickle
import threading
import time
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lsqed

X = [[1, 5], [2, 3], [4, 4], [7, 1], [3, 9]]
Y = [12, 9, 13, 10, 21]


def exact_line(x, y, weights=None, ridge=0):
    x, y, u = ([Fraction(value) for value in column] for column in (x, y, weights or [1] * len(x)))
    mean_x, mean_y = (sum(a * v for a, v in zip(u, column)) / sum(u) for column in (x, y))
    w = (sum(a * (p - mean_x) * (q - mean_y) for a, p, q in zip(u, x, y))
         / (sum(a * (p - mean_x)**2 for a, p in zip(u, x)) + Fraction(ridge)))
    return [float(w)], float(mean_y - w * mean_x)


def line(fit):
    return fit.w.tolist(), fit.b


@pytest.mark.parametrize("ridge", [0, 0.3])
@pytest.mark.parametrize("weights", [None, [0.1, 2, 0, 7]])
def test_is_correctly_rounded_on_timestamps(weights, ridge):
    x, y = [1.7e9 + k for k in (0, 1, 2.5, 7)], [0.1, 0.3, 0.2, 1.7]
    assert line(lsqed.fit(x, y, weights, ridge)) == exact_line(x, y, weights, ridge)


def test_the_intercept_can_be_held_or_penalised():
    assert line(lsqed.fit([1, 2], [3, 5], intercept=False)) == ([13 / 5], 0)
    assert line(lsqed.fit([1, 2], [3, 5], ridge=1, intercept="penalised")) == ([5 / 3], 1)


def unaligned(values):
    records = np.zeros(np.shape(values), [("pad", "u1"), ("value", "f8")])
    records["value"] = values
    return records["value"]


@pytest.mark.parametrize("form", [
    *(lambda values, dtype=dtype: np.array(values, dtype)
      for dtype in ["i1", "u8", "f2", "f4", ">f8", np.longdouble, object]),
    lambda values: np.asfortranarray(values, float),
    lambda values: np.array(values[::-1], float)[::-1],
    lambda values: np.repeat(np.array(values, float), 2, axis=0)[::2],
    lambda values: pd.DataFrame(values).astype("Int64"),
    pd.DataFrame, tuple, unaligned])
def test_any_form_gives_the_same_bits(form):
    assert repr(lsqed.fit(form(X), form(Y))) == repr(lsqed.fit(X, Y))
    assert repr(lsqed.fit(form(X), Y)) == repr(lsqed.fit(X, Y))


BIG = 2**53 + 1


@pytest.mark.parametrize("x", [
    np.array([2**64 - 1, 0, 1], "u8"), [BIG, 0.5, 1], [10**30, 0, 1],
    [2**63 + 1, -1, 0], [Decimal("0.1"), 1, 2], pd.DataFrame({"t": [BIG, 0, 1], "u": [0.5, 1, 3]})])
def test_nothing_is_rounded_on_the_way_in(x):
    with pytest.raises(ValueError, match="which a double cannot hold"):
        lsqed.fit(x, [1, 2, 4])


def test_nanosecond_timestamps_are_exact():
    x = 1_700_000_000_000_000_001 + np.arange(3)
    assert lsqed.fit(x, np.array([1, 3, 5], "f4")).w[0] == 2


def test_large_integers_that_a_double_holds_are_taken():
    assert line(lsqed.fit(np.array([2**60, 2**61]), [1, 2])) == ([2.0**-60], 0)


@pytest.mark.parametrize("arguments, message", [
    (([], []), "X is empty"),
    (([1, 2], [1, 2, 3]), "each of the 2 rows"),
    (([1, 2], [[1, 2], [3, 4]]), r"shape is \(2, 2\)"),
    (([[[1]]], [1]), "one or two dimensions"),
    (([1, np.nan], [1, 2]), "finite|NaN"),
    (([1, 2], [1, 2], [1, -1]), "negative"),
    (([1, 2], [1, 2], [0, 0]), "weight"),
    (([1, 2], [1, 2], None, -1), "negative"),
    (([1, 2], [1, 2], None, np.nan), "ridge"),
    (([1, 2], [1, 2], None, 0, "no"), "intercept must be"),
    ((["1", "2"], [1, 2]), "real numbers"),
    (([1, None], [1, 2]), "has None"),
    (([1j, 2], [1, 2]), "real numbers"),
    ((np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3]), "masked")])
def test_bad_input_is_named(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lsqed.fit(*arguments)


def test_a_fit_that_is_not_unique_says_so():
    fit = lsqed.fit([[1, 2], [2, 4], [3, 6]], [5, 10, 15])
    assert (line(fit), fit.unique, fit.rank, fit.dependent) == (([1, 2], 0), False, 2, [0, 1])
    assert np.abs(fit.flat_direction.w).tolist() == [1, 0.5] and fit.standard_errors is None


def test_the_repr_has_every_digit_and_survives_pickling():
    assert f"w=[{29 / 14}]" in repr(pickle.loads(pickle.dumps(lsqed.fit([1, 2, 4], [3, 4, 9]))))


def test_other_threads_run_meanwhile(monkeypatch):
    x = np.random.default_rng(1).normal(size=(200_000, 40))
    ticks, spans, solve = [], [], lsqed._core.fit

    def timed(*arguments):
        start = time.monotonic()
        figures = solve(*arguments)
        spans.extend(np.linspace(start, time.monotonic(), 5))
        return figures

    monkeypatch.setattr(lsqed._core, "fit", timed)
    thread = threading.Thread(target=lsqed.fit, args=(x, x[:, 0] ** 2))
    thread.start()
    while thread.is_alive():
        ticks.append(time.monotonic())
        time.sleep(0.001)
    assert any(spans[1] < tick < spans[3] for tick in ticks)
