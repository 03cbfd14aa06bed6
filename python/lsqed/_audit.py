"""Audits plain functions or an estimator."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import table
from ._engine import quiet, run, validate
from ._estimator import Estimator
from ._function import Function
from ._inference import Survey
from ._report import Report
from ._request import OPERATIONS
from ._settings import Features, Intercept, Settings, Table
from ._source import uses_package

Code = Callable[..., Any]
Words = str | Iterable[str]
Keywords = ParamSpec("Keywords")

_LONGEST_WITNESS = 4000  # In characters.


def audit(
    estimator: object = None,
    *,
    cost: Code | None = None,
    gradient: Code | None = None,
    descend: Code | None = None,
    fit: Code | None = None,
    predict: Code | None = None,
    window: Code | None = None,
    merge: Code | None = None,
    weights: bool | None = None,
    ridge: bool | float | None = None,
    decay: bool | float = False,
    momentum: bool | float = False,
    nesterov: bool = False,
    batch: bool | int = False,
    intercept: Intercept | None = None,
    ops: Words = (),
    range: tuple[float, float] | None = None,
    integers: bool = False,
    max_rows: int | None = None,
    max_features: int | None = None,
    features: Features | None = None,
    few_shapes: bool | None = None,
    resolution: float | None = None,
    digits: int | None = None,
    allow: Words = (),
    seed: int = 1,
    convention: str | None = None,
    precision: str | None = None,
    data: tuple[ArrayLike, ArrayLike] | tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
) -> Report:
    """Compares a scikit-learn estimator, or any of these functions, with the exact answers.

        cost(x, y, w, b) -> J                          fit(x, y) -> w, b
        gradient(x, y, w, b) -> dw, db                 predict(x, y, at) -> predictions
        descend(x, y, w, b, alpha, steps) -> w, b      window(x, y, size) -> w, b
                                                       merge(x, y, parts) -> w, b

    Whether x has one dimension or two is worked out, unless `features` says. `ridge`, `decay`,
    `momentum` and `batch` are True to have them varied, or a fixed value. A function gets them,
    and the `weights`, through parameters of those names. The other keywords are the options of
    the `lsqed audit` command.
    """
    given = dict(zip(OPERATIONS, [cost, gradient, descend, fit, predict, window, merge]))
    calls = {op: call for op, call in given.items() if call is not None}
    if (estimator is None) == (not calls):
        raise TypeError("give either an estimator, or functions such as cost=f and gradient=g")
    if features not in (None, "one", "several"):
        raise ValueError(f"features must be 'one' or 'several', not {features!r}")
    own_table = None if data is None else _table(data)
    if own_table and own_table.weights:
        weights = True
    settings = Settings(
        ops=_words(ops), weights=bool(weights), ridge=False if ridge is None else ridge,
        decay=decay, momentum=True if nesterov and momentum is False else momentum,
        nesterov=nesterov, batch=batch, intercept=True if intercept is None else intercept,
        range=range, integers=integers, max_rows=max_rows, max_features=max_features,
        few_shapes=uses_package(calls.values(), "jax", "jaxlib") if few_shapes is None
        else few_shapes,
        resolution=resolution, digits=digits, allow=_words(allow), seed=seed,
        convention=convention, precision=precision, data=own_table)
    validate(settings)
    with quiet():
        if calls:
            return _audit_functions(calls, settings, features)
        subject = Estimator(estimator, settings, weights, ridge, intercept)
        return run(subject.reply, subject.settings, subject.witness)


def _audit_functions(calls: Mapping[str, Code], settings: Settings,
                     features: Features | None) -> Report:
    ops = settings.ops or tuple(calls)
    if absent := [op for op in ops if op not in calls]:
        raise ValueError(f"ops names {absent[0]}, but no {absent[0]} function is given")
    functions = {op: Function(op, calls[op], settings) for op in ops}
    surveys = {op: Survey(function, features) for op, function in functions.items()}
    layouts = {op: survey.chosen(surveys.values()).layout for op, survey in surveys.items()}
    return run(lambda request: functions[request.op].reply(request, layouts[request.op]),
               replace(settings, ops=ops),
               lambda request: functions[request.op].witness(request, layouts[request.op]))


def _words(words: Words) -> tuple[str, ...]:
    return tuple(word.strip() for word in (words.split(",") if isinstance(words, str) else words))


def _table(data: tuple[ArrayLike, ...]) -> Table:
    if not isinstance(data, (tuple, list)) or len(data) not in (2, 3):
        raise TypeError("data must be (X, y) or (X, y, weights)")
    x, y, weights = table(data[0], data[1], data[2] if len(data) == 3 else None)
    return Table(x.tolist(), y.tolist(), (np.empty(0) if weights is None else weights).tolist())


class AuditFailure(AssertionError):
    """Its message is the report, and the code that shows each finding."""

    __module__ = "lsqed"  # As tracebacks show it.

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        parts = [str(self.report)]
        for number, finding in enumerate(self.report.findings):
            if finding.allowed:
                continue
            code = finding.code.rstrip("\n")
            if len(code) > _LONGEST_WITNESS:
                code = f"# It is long: lsqed.audit(...).findings[{number}].code has it."
            parts.append(f"# To see the fault in {finding.op}:\n{code}")
        return "\n\n".join(parts)


def _asserting(check: Callable[Keywords, Report]) -> Callable[Keywords, Report]:
    """Gives assert_passes the signature of audit."""

    def assert_passes(*estimator: Keywords.args, **keywords: Keywords.kwargs) -> Report:
        """Takes what `audit` takes, and raises an AssertionError unless the code passes."""
        __tracebackhide__ = True  # pytest then shows the caller's line.
        report = check(*estimator, **keywords)
        if not report:
            raise AuditFailure(report)
        return report

    setattr(assert_passes, "__wrapped__", check)
    return assert_passes


assert_passes = _asserting(audit)
