"""A plain function as a subject: which argument goes where."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from ._answers import Reader
from ._layout import Layout
from ._names import numbered_pair, role_of
from ._request import Reply, Request, Unsupported, attempt
from ._settings import Settings
from ._source import returned_names
from ._witness import Script

Parameter = inspect.Parameter

_POINTS = [["w", "b"], ["theta"]]
_AFTER_X_AND_Y: dict[str, list[list[str]]] = {
    "cost": _POINTS,
    "gradient": _POINTS,
    "descend": [point + ["alpha", "steps"] for point in _POINTS + [[]]],
    "fit": [[]],
    "predict": [["at"]],
    "window": [["size"]],
    "merge": [["parts"]],
}
_SHAPED = ("x", "y", "at", "w", "b", "theta", "weights")


@dataclass(frozen=True)
class Argument:
    role: str
    name: str
    by_keyword: bool


class Function:
    """`helpers` has fixed arguments by role, such as a trainer's gradient function."""

    def __init__(self, op: str, call: Callable[..., Any], settings: Settings,
                 helpers: Mapping[str, Any] | None = None) -> None:
        if not callable(call):
            raise TypeError(f"{op} must be a function, not a {type(call).__name__}")
        self.op = op
        self.call = call
        self.settings = settings
        self.helpers = dict(helpers or {})
        self.arguments = _arguments(op, call, settings.extras(op), self.helpers)
        roles = [argument.role for argument in self.arguments]
        self.point = next((role for role in roles if role in ("w", "theta")), None)
        b_first = "b" in roles and roles.index("b") < roles.index("w")
        numbered = "b" not in roles or numbered_pair(self.name_of("b"), self.name_of("w"))
        self._reader = Reader(self.point == "theta", returned_names(call), b_first, numbered)

    def name_of(self, role: str) -> str:
        """That of the parameter, or nothing if there is none."""
        return next((argument.name for argument in self.arguments if argument.role == role), "")

    def result(self, request: Request, layout: Layout) -> Any:
        values = [(argument, self._value(argument.role, request, layout))
                  for argument in self.arguments]
        return self.call(*(value for argument, value in values if not argument.by_keyword),
                         **{argument.name: value for argument, value in values
                            if argument.by_keyword})

    def reply(self, request: Request, layout: Layout) -> Reply:
        return attempt(lambda _: self._answer(request, layout), request)

    def witness(self, request: Request, layout: Layout) -> str:
        script = Script()
        name = script.reference(self.call, self.op)
        words = []
        for argument in self.arguments:
            script.assign(argument.role, self._value(argument.role, request, layout))
            words.append(f"{argument.name}={argument.role}" if argument.by_keyword
                         else argument.role)
        return script.text(f"print('got', {name}({', '.join(words)}))")

    def _answer(self, request: Request, layout: Layout) -> Reply:
        if layout.one_feature and request.features > 1:
            raise Unsupported
        reply = self._reader.reply(self.result(request, layout), request, layout)
        if self.op != "descend" or self.point or reply.start:
            return reply
        # A trainer that takes no start shows its own when it does not move.
        still = replace(request, alpha=0.0, steps=max(1, min(request.steps, 100)))
        start = self._reader.reply(self.result(still, layout), still, layout)
        return replace(reply, start=start.values)

    def _value(self, role: str, request: Request, layout: Layout) -> Any:
        if role in self.helpers:
            return self.helpers[role]
        if role in _SHAPED:
            return layout.value(role, request, self.settings)
        if role == "rows":
            return len(request.y)
        value = getattr(request, role)
        return list(value) if role == "parts" else 0.0 if value is None else value


def _arguments(op: str, call: Callable[..., Any], extras: Mapping[str, bool | float],
               helpers: Mapping[str, Any]) -> list[Argument]:
    """By the parameters' names where they tell, and otherwise in the documented order."""
    forms = [["x", "y", *rest] for rest in _AFTER_X_AND_Y[op]]
    parameters, takes_any_keyword = _parameters(call, forms[0])
    roles = _named_roles(parameters, forms[0], extras, helpers)
    if takes_any_keyword:
        unnamed = [name for name in extras if name not in roles.values()]
        parameters += [Parameter(name, Parameter.KEYWORD_ONLY) for name in unnamed]
        roles |= {name: name for name in unnamed}
    varied = [name for name, value in extras.items() if value is True and name != "nesterov"]
    # An m is a slope, and an n a number of steps, unless there is no other place for it.
    counts = {parameter.name: "rows" for parameter in parameters
              if role_of(parameter.name) == "rows"}
    for known, with_defaults, form in product([roles, roles | counts], [False, True], forms):
        if complete := _completed(known, parameters, form + varied, with_defaults):
            return _in_order(parameters, complete)
    names = ", ".join(parameter.name for parameter in parameters)
    raise TypeError(f"{op} takes ({names}), but it must take ({', '.join(forms[0] + varied)})")


def _completed(roles: dict[str, str], parameters: list[Parameter], form: list[str],
               with_defaults: bool) -> dict[str, str] | None:
    """Hands out the rest of a form in order, if that leaves nothing over."""
    # Beside a b, theta is w; without one, w may be all of theta.
    synonyms = {"w": "theta"} if "theta" in form else {}
    if "b" in roles.values():
        synonyms = {"theta": "w"}
    roles = {name: synonyms.get(role, role) for name, role in roles.items()}
    if any(role in ("w", "b", "theta") and role not in form for role in roles.values()):
        return None
    wanted = [role for role in form if role not in roles.values()]
    free = [parameter for parameter in parameters if parameter.name not in roles]
    required = sum(parameter.default is Parameter.empty for parameter in free)
    if not required <= len(wanted) <= (len(free) if with_defaults else required):
        return None
    return roles | {parameter.name: role for parameter, role in zip(free, wanted)}


def _parameters(call: Callable[..., Any], usual: list[str]) -> tuple[list[Parameter], bool]:
    try:
        every = list(inspect.signature(call).parameters.values())
    except ValueError:  # Compiled functions may not say.
        every = [Parameter("arguments", Parameter.VAR_POSITIONAL)]
    kinds = {parameter.kind for parameter in every}
    named = [parameter for parameter in every
             if parameter.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)]
    if Parameter.VAR_POSITIONAL in kinds:
        given = sum(parameter.kind != Parameter.KEYWORD_ONLY for parameter in named)
        named[given:given] = [Parameter(role, Parameter.POSITIONAL_ONLY) for role in usual[given:]]
    return named, Parameter.VAR_KEYWORD in kinds


def _named_roles(parameters: list[Parameter], usual: list[str], extras: Mapping[str, bool | float],
                 helpers: Mapping[str, Any]) -> dict[str, str]:
    names = [parameter.name for parameter in parameters]
    roles: dict[str, str] = {}
    if "w" in usual:
        roles = next(({b: "b", w: "w"} for b in names for w in names if numbered_pair(b, w)), {})
    welcome = {*usual, *extras, *helpers, *(["theta"] if "w" in usual else [])}
    has_sample_weight = any(role_of(name) == "weights" for name in names)
    for parameter in parameters:
        name, role = parameter.name, role_of(parameter.name)
        if name in welcome and not (name == "weights" and has_sample_weight):
            role = name
        # A penalty that is not declared is given 0, if it must be given.
        needs_zero = role == "ridge" and parameter.default is Parameter.empty
        if role and (role in welcome or needs_zero) and role not in roles.values():
            roles.setdefault(name, role)
    return roles


def _in_order(parameters: list[Parameter], roles: Mapping[str, str]) -> list[Argument]:
    arguments = []
    by_keyword = False
    for parameter in parameters:
        skipped = parameter.name not in roles
        by_keyword = by_keyword or skipped or parameter.kind == Parameter.KEYWORD_ONLY
        if not skipped:
            arguments.append(Argument(roles[parameter.name], parameter.name, by_keyword))
    return arguments
