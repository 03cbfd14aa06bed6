"""A scikit-learn estimator as a subject, and what it claims to minimise."""

import copy
import inspect
from dataclasses import replace
from importlib import import_module
from typing import Any, NoReturn

import numpy as np

from ._answers import numbers
from ._layout import Layout
from ._request import Reply, Request, Unsupported, attempt
from ._settings import Intercept, Settings
from ._source import package_of
from ._trial import conventions_followed, easy_request
from ._witness import Script

_LEAST_SQUARES = ("LinearRegression", "Ridge")
_SCALERS = ("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler")
_ITERATIVE_SOLVERS = ("sag", "saga", "lsqr", "sparse_cg", "lbfgs")


def _library_name(estimator: Any) -> str | None:
    """That of the public scikit-learn estimator that this is, or inherits from."""
    for kind in type(estimator).__mro__:
        if package_of(kind) == "sklearn" and hasattr(kind, "fit"):
            public = import_module(".".join(kind.__module__.split(".")[:2]))
            if hasattr(public, kind.__name__):
                return kind.__name__
    return None


def _unfitted(estimator: Any) -> Any:
    if any(package_of(kind) == "sklearn" for kind in type(estimator).__mro__):
        return import_module("sklearn.base").clone(estimator)
    return copy.deepcopy(estimator)


def _taken_apart(estimator: Any) -> tuple[list[Any], Any, str]:
    """A pipeline's transformers, its last step, and the prefix of that step's parameters."""
    if _library_name(estimator) != "Pipeline":
        return [], estimator, ""
    *before, (name, last) = estimator.steps
    transformers, model, prefix = _taken_apart(last)
    used = [step for _, step in before if step not in (None, "passthrough")]
    return used + transformers, model, f"{name}__{prefix}"


class Estimator:
    """`weights`, `ridge` and `intercept` are read from the estimator where they are None."""

    def __init__(self, estimator: Any, settings: Settings, weights: bool | None,
                 ridge: bool | float | None, intercept: Intercept | None) -> None:
        if isinstance(estimator, type):
            raise TypeError(f"pass an instance: {estimator.__name__}(), not the class")
        if not hasattr(estimator, "fit"):
            raise TypeError(f"a {type(estimator).__name__} is not an estimator, having no fit "
                            "method; give a function by its keyword, as in audit(cost=f)")
        self._prototype = _unfitted(estimator)
        self._transformers, self._model, self._prefix = _taken_apart(self._prototype)
        self._check_model(settings)
        if weights is None:
            weights = "sample_weight" in inspect.signature(self._model.fit).parameters
        if intercept is None:
            intercept = bool(getattr(self._model, "fit_intercept", True))
        elif hasattr(self._model, "fit_intercept"):
            self._model.fit_intercept = bool(intercept)
        self.settings = replace(settings, weights=weights, intercept=intercept)
        self.settings = replace(self.settings, ridge=self._ridge() if ridge is None else ridge)
        if ridge is True and not hasattr(self._model, "alpha"):
            self._refuse("it has no alpha through which to vary the ridge")
        if not isinstance(ridge, bool | None) and _library_name(self._model) == "Ridge":
            self._model.alpha = ridge
        self._check_transformers()
        self.settings = replace(self.settings, ops=settings.ops or self._operations())

    def reply(self, request: Request) -> Reply:
        return attempt(self._answer, request)

    def witness(self, request: Request) -> str:
        script = Script()
        script.assign("model", self._fresh(request))
        for role in ["x", "y", "weights", "at"]:
            if getattr(request, role).size:
                script.assign(role, self._value(role, request))
        weighted = f", {self._prefix}sample_weight=weights" if request.weights.size else ""
        last = "model" + "[-1]" * self._prefix.count("__")
        got = "model.predict(at)" if request.op == "predict" else f"{last}.coef_, {last}.intercept_"
        return script.text(f"model.fit(x, y{weighted})", f"print('got', {got})")

    def _value(self, role: str, request: Request) -> Any:
        return Layout().value(role, request, self.settings)

    def _fresh(self, request: Request) -> Any:
        estimator = copy.deepcopy(self._prototype)
        model = _taken_apart(estimator)[1] if self._prefix else estimator
        if self.settings.ridge is True:
            model.alpha = request.ridge
        return estimator

    def _fitted(self, request: Request) -> Any:
        estimator = self._fresh(request)
        weights = {f"{self._prefix}sample_weight": self._value("weights", request)}
        estimator.fit(self._value("x", request), self._value("y", request),
                      **(weights if request.weights.size else {}))
        return estimator

    def _answer(self, request: Request) -> Reply:
        if request.op not in (["predict"] if self._transformers else ["fit", "predict"]):
            raise Unsupported
        estimator = self._fitted(request)
        if request.op == "predict":
            predictions = estimator.predict(self._value("at", request))
            return Reply(values=numbers(predictions, "the predictions", len(request.at)))
        model = _taken_apart(estimator)[1] if self._prefix else estimator
        if not hasattr(model, "coef_"):
            raise Unsupported
        return Reply(values=numbers(model.coef_, "coef_", request.features)
                     + numbers(getattr(model, "intercept_", 0), "intercept_", 1))

    def _operations(self) -> tuple[str, ...]:
        declined = self.reply(easy_request("fit", 1, self.settings)).kind == "unsupported"
        offered = {"fit": not declined, "predict": hasattr(self._prototype, "predict")}
        if not any(offered.values()):
            self._refuse("it has neither coef_ nor predict")
        return tuple(op for op in offered if offered[op])

    def _refuse(self, why: str) -> NoReturn:
        raise ValueError(f"{type(self._model).__name__} cannot be audited: {why}")

    def _check_model(self, settings: Settings) -> None:
        name = _library_name(self._model)
        if name not in (None, *_LEAST_SQUARES):
            self._refuse("it is not meant to give the least-squares or ridge fit, so a different "
                         "answer would be no fault. LinearRegression and Ridge can be audited")
        if getattr(self._model, "positive", False):
            self._refuse("with positive=True it is not meant to give the least-squares fit")
        solver = getattr(self._model, "solver", None)
        if name and solver in _ITERATIVE_SOLVERS and settings.digits is None:
            self._refuse(f"solver={solver!r} stops at a tolerance; say with digits=N how many "
                         "digits it should get right")

    def _check_transformers(self) -> None:
        """Only a change of units leaves the predictions alone, and only of the plain fit."""
        x = easy_request("fit", 2, self.settings).x
        for step in self._transformers:
            name = type(step).__name__
            if _library_name(step) not in (None, *_SCALERS) or getattr(step, "clip", False):
                self._refuse(f"{name} is more than a change of units; audit the last step alone")
            if self.settings.ridge or not self.settings.intercept:
                self._refuse(f"after {name}, a ridge or a missing intercept makes it another "
                             "model; audit the last step alone")
            scaler = copy.deepcopy(step)
            scaler.fit(x.copy(), x[:, 0].copy())
            if np.shape(scaler.transform(x.copy())) != x.shape:
                self._refuse(f"{name} changes the number of features; audit the last step alone")

    def _ridge(self) -> bool | float:
        """`alpha` is a ridge in Ridge. Elsewhere it may be a learning rate or another penalty."""
        alpha = getattr(self._model, "alpha", None)
        if alpha is None:
            return False
        if np.size(alpha) != 1:
            self._refuse("it has an alpha for each of several targets")
        value = numbers(alpha, "alpha")[0]
        if any("ridge" in kind.__name__.lower() for kind in type(self._model).__mro__):
            return value
        for ridge in (value, False):
            settings = replace(self.settings, ridge=ridge)
            request = easy_request(self._operations()[0], 1, settings)
            if conventions_followed(request, self.reply(request), settings):
                return ridge
        self._refuse(f"its alpha of {alpha} may or may not be a ridge; say ridge={alpha} if it is, "
                     "or ridge=False")
