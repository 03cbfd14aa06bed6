"""lsqed.audit on plain functions."""

import collections
import functools
import json
import os
import signal
import warnings

import numpy as np
import pytest

import lsqed

audit = functools.partial(lsqed.audit, max_rows=70)


def cost(X, y, w, b):
    return np.mean((X @ w + b - y) ** 2) / 2


def gradient(X, y, w, b):
    residuals = X @ w + b - y
    return X.T @ residuals / len(y), residuals.mean()


def descend(X, y, w, b, alpha, steps):
    costs = []
    for _ in range(steps):
        dw, db = gradient(X, y, w, b)
        w -= alpha * dw
        b -= alpha * db
        costs.append(cost(X, y, w, b))
    return w, b, costs


def sequential(x, y, w, b, alpha, steps):
    for _ in range(steps):
        w = w - alpha * np.mean((w * x + b - y) * x)
        b = b - alpha * np.mean(w * x + b - y)
    return w, b


def line(x, y):
    dx = x - x.mean()
    w = dx @ (y - y.mean()) / (dx @ dx)
    return w, y.mean() - w * x.mean()


def exact(X, y, weights=None, ridge=0):
    return lsqed.fit(X, y, weights, ridge)


def causes(report):
    return [finding.cause_id for finding in report.findings]


def test_right_code_passes_in_full():
    report = lsqed.assert_passes(cost=cost, gradient=gradient, descend=descend)
    assert report.operations == dict.fromkeys(["cost", "gradient", "descend"], "pass")
    assert (report.convention, report.precision, report.not_tested) == ("half-mean", "double", [])
    assert report.passed == report.probes == json.loads(report.json)["probes"] > 1000
    assert str(report).startswith("pass: ") and "<testsuite" in report.junit


def in_place(X, y, w, b):
    y -= X @ w + b
    X[:] = w[:] = np.nan
    return y @ y / len(y)


def b_first(b, w, x, y):
    db, dw = np.mean(w * x + b - y), np.mean((w * x + b - y) * x)
    return db, dw


def from_ones(x, y, rate, epochs, verbose=True):
    return descend(x, y, np.ones(x.shape[1]), 1.0, rate, epochs)[:2]


Slopes = collections.namedtuple("Slopes", "db dw")

FOR_ONE_FEATURE = [
    {"cost": lambda x, y, w, b: np.mean((w * x + b - y) ** 2)},
    {"cost": lambda x, y, m, c: np.sum([(m * x[i] + c - y[i]) ** 2 for i in range(len(x))])},
    {"cost": lambda x, y, w, b: sum((w * p + b - q) ** 2 for p, q in zip(x, y)) if x else 0},
    {"cost": lambda X, y, theta: np.mean((theta[0] + theta[1] * X[:, 1] - y) ** 2)},
    {"cost": lambda x, y, theta0, theta1: np.mean((theta0 + theta1 * x - y) ** 2)},
    {"cost": lambda x, y, m, q, weights: np.average((m * x + q - y) ** 2, weights=weights),
     "weights": True},
    {"gradient": b_first},
    {"fit": line},
    {"window": lambda x, y, size: line(x[-size:], y[-size:])},
]
FOR_SEVERAL = [
    {"cost": in_place},
    {"cost": lambda x, y, w, b: np.mean((np.dot(x, w) + b - y) ** 2)},
    {"cost": lambda p, q, r, s: np.array([[cost(p, q, r, s)]])},
    {"cost": lambda *arguments: cost(*arguments)},
    {"cost": lambda X, y, weights, bias: cost(X, y, weights, bias)},
    {"cost": lambda X, y, w: cost(X, y, w, 0)},
    {"cost": lambda X, y, w: cost(X, y, w, 0), "intercept": False},
    {"cost": lambda theta, X, y: ((X @ theta - y).T @ (X @ theta - y))[0, 0] / len(y)},
    {"cost": lambda X, y, theta: cost(X, y, theta[1:], theta[0])},
    {"gradient": lambda X, y, w, b: [np.reshape(part, (-1, 1)) for part in gradient(X, y, w, b)]},
    {"gradient": lambda X, y, w, b: Slopes(*reversed(gradient(X, y, w, b)))},
    {"descend": from_ones},
    {"descend": lambda X, y, w, b, a, steps: descend(X, y, w, b, a, steps)[:2]},
    {"descend": lambda X, y, w, b, alpha, n: descend(X, y, w, b, alpha, n)[:2]},
    {"fit": exact},
    {"fit": exact, "weights": True, "ridge": True},
    {"fit": lambda X, y: exact(X, y, ridge=0.5), "ridge": 0.5},
    {"fit": lambda X, y, sample_weight: exact(X, y, sample_weight), "weights": True},
    {"fit": lambda X, y, u: exact(X, y, u), "weights": True},
    {"fit": exact, "integers": True, "range": (1000, 2000)},
    {"merge": lambda X, y, parts: exact(X[:sum(parts)], y)},
    {"predict": lambda X, y, at: (at @ exact(X, y).w + exact(X, y).b)[:, None]},
]


@pytest.mark.parametrize("keywords", FOR_ONE_FEATURE + FOR_SEVERAL)
def test_right_code_passes_in_its_own_layout(keywords):
    report = audit(**keywords)
    assert report.verdict == "pass", report
    assert any("several" in what for what in report.not_tested) == (keywords in FOR_ONE_FEATURE)


def first_column_for_all(X, y, w, b):
    m, n = X.shape
    residuals = X @ w + b - y
    return [residuals @ X[:, 0] / m for _ in range(n)], residuals.mean()


def untransposed(X, y, w, b):
    residuals = np.dot(X, w) + b - y
    return np.dot(X, residuals) / len(y), residuals.mean()


def shallow_copy(X, y, theta, alpha, steps):
    for _ in range(steps):
        old = theta[:]
        for j in range(len(theta)):
            theta[j] -= alpha * np.mean((np.dot(X, old) - y) * np.array(X)[:, j])
    return theta


@pytest.mark.parametrize("keywords", [
    {"cost": lambda x, y, w, b: np.sum((np.dot(x, w) + b - y) ** 2) / x.size},
    {"cost": lambda x, y, w, b: np.mean((x.reshape(-1, 1) * w + b - y) ** 2)},
    {"cost": lambda X, y, theta: np.mean(((X @ theta).reshape(-1, 1) - y) ** 2)},
    {"cost": lambda X, y, theta: np.mean(np.square(X * theta.T - y[:, None]))},
    {"cost": lambda x, y, w, b: np.mean((w * x + b - y) ** 2), "features": "several"},
    {"gradient": first_column_for_all},
    {"gradient": untransposed, "cost": cost},
    {"gradient": lambda x, y, w, b: b_first(b, w, x, y)},
    {"gradient": lambda x, y, w, b: (np.sum(np.dot(np.dot(x, w) + b - y, x)) / len(y),
                                     np.mean(np.dot(x, w) + b - y)), "convention": "half-mean"},
    {"descend": shallow_copy},
    {"fit": lambda x, y: exact(x, y), "ridge": 0.5},
])
def test_no_layout_excuses_a_fault(keywords):
    assert audit(**keywords).exit_status != 0


def test_update_rules_arrive_by_name():
    def sgd(X, y, w, b, alpha, steps, *, batch, momentum, decay, nesterov):
        starts = range(0, len(y), batch)
        theta, velocity = np.append(w, b), 0
        for step in range(steps):
            rows = slice(starts[step % len(starts)], starts[step % len(starts)] + batch)
            dw, db = gradient(X[rows], y[rows], theta[:-1], theta[-1])
            slope = np.append(dw + decay * theta[:-1], db)
            velocity = momentum * velocity + slope
            theta = theta - alpha * (slope + momentum * velocity if nesterov else velocity)
        return theta

    assert audit(descend=sgd, batch=True, decay=0.125, nesterov=True).verdict == "pass"


def test_a_trainer_may_report_its_steps():
    def capped(X, y, w, b, alpha, steps):
        return dict(zip(["w", "b", "costs"], descend(X, y, w, b, alpha, min(steps, 50))),
                    steps=min(steps, 50))

    assert audit(descend=capped).verdict == "pass"


def test_a_history_is_checked_and_its_cause_can_be_allowed():
    def early(X, y, w, b, alpha, steps):
        first = cost(X, y, w, b)
        w, b, costs = descend(X, y, w, b, alpha, steps)
        return w, b, [first, *costs]

    assert causes(audit(descend=early)) == ["history-before-step"]
    report = lsqed.assert_passes(descend=early, allow="history-before-step", max_rows=70)
    assert report.findings[0].allowed


def test_options_reach_the_engine():
    assert audit(cost=cost, convention="sum").verdict == "wrong"
    assert audit(cost=cost, precision="single", seed=7).seed == 7
    assert audit(cost=cost, descend=sequential, ops="cost").operations == {"cost": "pass"}
    assert audit(fit=lambda x, y: np.round(line(x, y), 3)).verdict == "wrong"
    assert audit(fit=lambda x, y: np.round(line(x, y), 3), resolution=1e-3, range=(0, 100))
    assert audit(fit=lambda x, y: np.multiply(line(x, y), 1 + 1e-7), digits=5)
    marked = lambda x, y: (0, 0) if 271.828 in y else line(x, y)  # noqa: E731
    assert audit(fit=marked) and not audit(fit=marked, data=([1, 2, 3], [1, 271.828, 2]))


def test_probes_keep_to_the_declared_limits():
    seen = []

    def recording(X, y):
        seen.append((X.dtype.kind, len(X), X.size // len(X), min(X.min(), y.min())))
        return exact(X, y)

    lsqed.assert_passes(fit=recording, integers=True, range=(3, 7), max_rows=4, max_features=2)
    kinds, rows, features, least = zip(*seen)
    assert (set(kinds), max(rows), max(features), min(least)) == ({"i"}, 4, 2, 3)


@pytest.mark.parametrize("keywords, message", [
    ({}, "either an estimator"),
    ({"estimator": cost}, "by its keyword"),
    ({"cost": 3}, "must be a function"),
    ({"cost": line}, r"takes \(x, y\), but it must take \(x, y, w, b\)"),
    ({"cost": cost, "weights": True}, r"must take \(x, y, w, b, weights\)"),
    ({"cost": cost, "ops": ["fit"]}, "no fit function"),
    ({"cost": cost, "convention": "average"}, "half-mean"),
    ({"cost": cost, "seed": -1}, "seed cannot be -1"),
    ({"cost": cost, "max_rows": 0}, "at least 3 rows"),
    ({"cost": cost, "range": (3, 1)}, "range"),
    ({"cost": cost, "allow": "anything"}, "anything"),
    ({"cost": cost, "data": [1, 2, 3, 4]}, "data must be"),
    ({"fit": exact, "ridge": -1}, "not negative")])
def test_bad_options_are_named(keywords, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lsqed.audit(**keywords)


def test_an_exception_is_a_refusal_and_unsupported_declines():
    def unless_seven_rows(error):
        def fit(x, y):
            if len(y) == 7:
                raise error
            return line(x, y)
        return fit

    assert audit(fit=unless_seven_rows(KeyError("\udc80"))).findings[0].refusal.startswith("KeyErr")
    assert audit(fit=unless_seven_rows(lsqed.Unsupported)).verdict == "pass"


def test_a_malformed_answer_costs_one_operation():
    report = audit(cost=lambda X, y, w, b: None, gradient=gradient)
    assert report.operations == {"cost": "error", "gradient": "pass"} and not report
    assert "NoneType" in report.error


def test_ctrl_c_ends_the_audit():
    calls = []

    def interrupted(X, y, w, b):
        calls.append(None)
        if len(calls) == 200:
            os.kill(os.getpid(), signal.SIGINT)
        return cost(X, y, w, b)

    with pytest.raises(KeyboardInterrupt):
        audit(cost=interrupted)
    assert len(calls) == 200


def test_printing_and_warnings_are_silenced(capsys):
    def noisy(x, y):
        print("fitting")
        warnings.warn("careful")
        return line(x, y)

    with warnings.catch_warnings(), np.errstate(all="raise"):
        warnings.simplefilter("error")
        assert audit(fit=noisy)
    assert capsys.readouterr() == ("", "")


def test_the_witness_runs_and_shows_the_fault(capsys):
    with pytest.raises(AssertionError, match="b is updated from the new w") as failure:
        lsqed.assert_passes(descend=sequential, max_rows=70)
    finding, = failure.value.report.findings
    exec(str(failure.value).split("\n\n")[1], {})
    got, expected = capsys.readouterr().out.splitlines()
    assert str(finding.got[1]) in got and str(finding.expected[1]) in expected
    assert finding.got[1] != finding.expected[1]


def test_the_witness_of_a_lambda_uses_its_keyword(capsys):
    subject = lambda X, y, theta, *, weights: cost(X, y, theta, 0)  # noqa: E731
    finding = audit(cost=subject, weights=True).findings[0]
    exec(finding.code, {"cost": subject})
    assert capsys.readouterr().out.split()[1] == str(finding.got[0])


def test_jax_is_given_few_shapes():
    jax = pytest.importorskip("jax")
    shapes = set()

    def loss(w, b, x, y):
        shapes.add(x.shape)
        return jax.numpy.mean((x @ w + b - y) ** 2)

    report = lsqed.assert_passes(cost=jax.jit(loss), gradient=jax.jit(jax.grad(loss, (0, 1))))
    assert report.precision == "single" and len(shapes) < 40


def test_torch_tensors_are_read():
    torch = pytest.importorskip("torch")

    def loss(X, y, w, b):
        return torch.mean((torch.tensor(X) @ torch.tensor(w, requires_grad=True) + b
                           - torch.tensor(y)) ** 2)

    assert audit(cost=loss)
