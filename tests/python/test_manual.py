"""The examples of docs/python.md, and the output that it shows for them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from course import BY_LOOPS, THETA, changed
from sklearn.linear_model import LinearRegression, Ridge

import lsqed

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")


def descend(x, y, w, b, alpha, steps):
    for _ in range(steps):
        w -= alpha * np.mean((w * x + b - y) * x)
        b -= alpha * np.mean(w * x + b - y)
    return w, b


def test_a_failure():
    def test_descend():
        lsqed.assert_passes(descend=descend)

    with pytest.raises(AssertionError) as failure:
        test_descend()
    report, witness = str(failure.value).replace(__name__, "trainer").split("\n\n")
    assert "\n".join(report.splitlines()[:2]) in MANUAL and witness in MANUAL


def test_fit():
    fit = lsqed.fit([1_700_000_000, 1_700_000_001, 1_700_000_002], [1, 3, 5])
    assert fit.w[0] == 2 and fit.b == -3_399_999_999


def test_estimators():
    lsqed.assert_passes(LinearRegression(), allow="fragile")
    report = lsqed.audit(Ridge(), ridge=True)
    assert report.verdict == "fragile"


def test_weights():
    def cost(X, y, w, b, weights, ridge):
        return (weights @ (X @ w + b - y) ** 2 + ridge * w @ w) / weights.sum()

    lsqed.assert_passes(cost=cost, weights=True, ridge=True)


def test_grading(tmp_path):
    (tmp_path / "a.py").write_text(BY_LOOPS)
    (tmp_path / "b.py").write_text(changed(THETA, "(2 * len(y))", "(2 * (len(y) - 1))"))
    assert subprocess.check_output([sys.executable, "-m", "lsqed.grade", tmp_path],
                                   text=True) in MANUAL


def test_the_types_are_installed(tmp_path):
    (tmp_path / "use.py").write_text("import lsqed\n"
                                     "b: float = lsqed.fit([1, 2], [3, 5]).b\n"
                                     "lsqed.assert_passes(cost=max, seed='one')\n")
    result = subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], cwd=tmp_path,
                            capture_output=True, text=True, check=False)
    assert 'use.py:3: error: Argument "seed"' in result.stdout, result.stdout + result.stderr
    assert "Found 1 error" in result.stdout
