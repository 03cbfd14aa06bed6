"""Audits each function of a submission by itself, on the scale that they share."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from .._engine import run
from .._function import Function
from .._inference import Outcome, Survey, Trial
from .._layout import Layout
from .._report import Report
from .._request import AT_A_POINT, Reply, Request
from .._settings import Settings
from .._source import may_stop_early, uses_package
from .._trial import CONVENTIONS, easy_request, judged
from ._journal import Journal, Mark
from ._loading import Submission, time_limit

# Past one byte's count of rows, and short enough for loops in pure Python.
_SETTINGS = Settings(max_rows=300, allow=("history-before-step",))
_USUAL_NAMES = {"cost": "compute_cost", "gradient": "compute_gradient",
                "descend": "gradient_descent"}


class _Timed(Function):
    timeout = 0.0

    def result(self, request: Request, layout: Layout) -> Any:
        with time_limit(self.timeout):
            return super().result(request, layout)


def _ever_falling() -> Callable[..., Any]:
    """Stands in for a cost that is at fault, and sets off no rule for stopping."""
    values = itertools.count(1e7, -1)
    return lambda *arguments, **keywords: np.float64(next(values))


class Marking:
    def __init__(self, submission: Submission, journal: Journal) -> None:
        self._submission = submission
        self._journal = journal
        self._marks = journal.marks
        self._surveys: dict[str, Survey] = {}

    def run(self) -> None:
        for op in AT_A_POINT:
            # One that was audited before a later one broke still has its say in the scale.
            if op not in self._marks or self._marks[op].verdict != "error":
                with self._turn_of(op):
                    self._survey(op)
        trials = {op: survey.chosen(self._surveys.values()) for op, survey in self._surveys.items()}
        convention = self._journal.rules.convention or _shared_convention(trials)
        for op, trial in trials.items():
            if op not in self._marks:
                with self._turn_of(op):
                    self._marks[op] = self._mark(self._surveys[op].function, trial, convention)

    def _function(self, op: str) -> Any:
        return self._submission.namespace.get(self._submission.names.get(op, ""))

    def _cost_is_sound(self) -> bool:
        if "cost" in self._marks:
            return self._marks["cost"].verdict == "pass"
        survey = self._surveys["cost"]
        return survey.chosen([survey]).outcome == Outcome.RIGHT

    @contextmanager
    def _turn_of(self, op: str) -> Iterator[None]:
        """Descent needs the cost only for its history, so a faulty one is kept away from it."""
        self._journal.begin(op)
        name, own = self._submission.names.get("cost", ""), self._function("cost")
        if op == "descend" and not self._cost_is_sound():
            self._submission.namespace[name] = _ever_falling()
        yield
        self._submission.namespace[name] = own

    def _survey(self, op: str) -> None:
        call, name = self._function(op), self._submission.names.get(op)
        if name is None:
            self._marks[op] = Mark("missing", f"there is no function such as {_USUAL_NAMES[op]}")
            return
        if call is None:
            self._marks[op] = Mark("error", self._submission.failures[name])
            return
        try:
            settings = replace(_SETTINGS, ops=(op,), few_shapes=uses_package([call], "jax"))
            function = _Timed(op, call, settings, self._helpers() if op == "descend" else {})
        except TypeError as error:
            self._marks[op] = Mark("error", str(error))
            return
        function.timeout = self._journal.rules.timeout
        self._surveys[op] = Survey(function, self._journal.rules.features,
                                   self._submission.habits)

    def _helpers(self) -> dict[str, Any]:
        """A tolerance is switched off, so that every step is taken."""
        helpers = {"cost_function": self._function("cost"), "tolerance": -math.inf,
                   "gradient_function": self._function("gradient")}
        return {role: helper for role, helper in helpers.items() if helper is not None}

    def _has_own_cost(self, descend: Function) -> bool:
        """Whether its history is made without a stand-in."""
        verdict = self._marks["cost"].verdict
        return verdict == "pass" or (verdict == "missing" and not descend.name_of("cost_function"))

    def _mark(self, function: Function, trial: Trial, convention: str) -> Mark:
        if trial.outcome == Outcome.RAISED:
            undefined = re.match(r"NameError: name '(\w+)'", trial.reply.message)
            failure = self._submission.failures.get(undefined[1]) if undefined else None
            return Mark("error", f"it needs {undefined[1]}, and {failure}" if undefined and failure
                        else f"it raised {trial.reply.message}")
        if trial.outcome == Outcome.MALFORMED:
            return Mark("wrong", f"it {trial.reply.message.removeprefix(function.op).strip()}")
        settings = replace(function.settings, convention=convention)
        with_history = False
        if function.op == "descend":
            function.helpers |= self._helpers()
            with_history = self._has_own_cost(function) and _keeps_every_cost(function, trial)
            if _stops_when_settled(function, trial, convention):
                settings = replace(settings, allow=(*settings.allow, "early-stop"))
                with_history = False

        def reply_to(request: Request) -> Reply:
            reply = function.reply(request, trial.layout)
            if reply.kind != "answer" and request.op == "descend" and request.steps == 0:
                return Reply("unsupported")  # No course asks for it, and history[-1] fails there.
            return reply if with_history else replace(reply, costs=None)

        return _summary(run(reply_to, settings))


def _shared_convention(trials: dict[str, Trial]) -> str:
    """The one that most follow, and in a tie the half-mean. A sum alone is a forgotten 1/m."""
    voters = [op for op in trials if op != "descend" or "gradient" not in trials]

    def votes(convention: str) -> int:
        count = sum(convention in trials[op].conventions for op in voters)
        return 0 if convention.endswith("sum") and count < 2 else count

    return max(CONVENTIONS, key=votes)


def _keeps_every_cost(function: Function, trial: Trial) -> bool:
    """A history of every hundredth step has the full length too, on the shortest runs."""
    request = replace(easy_request("descend", 1, function.settings), steps=40)
    return function.reply(request, trial.layout).costs is not None


def _stops_when_settled(function: Function, trial: Trial, convention: str) -> bool:
    """Whether it has a rule for stopping that leaves three digits right on easy data."""
    if not may_stop_early(function.call) or trial.outcome != Outcome.RIGHT:
        return False
    request = replace(easy_request("descend", 1, function.settings), alpha=0.05, steps=3000)
    reply = function.reply(request, trial.layout)
    if reply.kind != "answer":
        return False
    findings = judged(request, reply, function.settings, convention).findings
    return all(np.allclose(finding.got, finding.expected, rtol=1e-3) for finding in findings)


def _summary(report: Report) -> Mark:
    if report:
        return Mark("pass")
    for finding in report.findings:
        if not finding.allowed:
            lines = [line.strip() for line in str(finding).splitlines()]
            witness = ", ".join(line for line in lines if not line.startswith("worst"))
            return Mark(finding.verdict, finding.cause or witness.split(maxsplit=2)[-1])
    if report.error:
        return Mark("wrong", report.error)
    return Mark("inconclusive", "; ".join(report.missing))
