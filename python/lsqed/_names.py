"""What the names in regression code say about the values that they stand for."""

import itertools
import re
from collections.abc import Sequence

_START = r"(?:init|initial|start|starting|in|current|curr|now)?"

# Tried in order, on a name in lower case without its underscores.
_ROLES = {
    "cost_function": r"(compute|calc|calculate)?(cost|loss|j)(f|fn|fun|func|function)?",
    "gradient_function": r"(compute|calc|calculate)?grad(ient)?s?(f|fn|fun|func|function)?",
    "x": r"x(s|b|train|data|vals|values|mat|matrix|bias|aug)?|features|inputs?|design",
    "y": r"y(s|train|data|vals|values|true)?|targets?|labels|outputs?",
    "b": rf"{_START}(b|c|bias|intercept){_START}0?",
    "w": rf"{_START}(w|ws|weights?|slope|coefs?|coeffs?|coefficients){_START}0?",
    "theta": rf"{_START}(thetas?|betas?|params|parameters){_START}",
    "alpha": r"alpha|lr|eta|(learn|learning)?rate|stepsize",
    "steps": r"(n|num|no|max|number)?(of)?(steps|iters?|iterations?|epochs?)",
    "rows": r"m|n|(n|num)(samples|rows|examples)",
    "ridge": r"ridge|lam|lambda|lambd|lmbda|l2|reg",
    "weights": r"sampleweights?",
    "tolerance": r"tol|tolerance|eps|epsilon",
}


def plain(name: str) -> str:
    """So that compute_cost and computeCost are one name."""
    return name.replace("_", "").lower()


def role_of(name: str) -> str | None:
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, plain(name))),
                None)


def numbered_pair(first: str, second: str) -> bool:
    """Whether these are such as theta0 and theta1, where 0 is the intercept."""
    return "0" in first and first.replace("0", "1") == second


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]", name)}


def _mentions(names: Sequence[str], pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for name in names for word in _words(name))


def side(names: Sequence[str]) -> int:
    """1 if an expression with these names is about w, -1 if it is about b, and otherwise 0."""
    of_w = _mentions(names, r"(d|d?jd|grad)?(w|weights?|slope|coef)|dm")
    of_b = _mentions(names, r"(d|d?jd|grad)?(b|c|bias|intercept)")
    return of_w - of_b


def b_comes_first(first: Sequence[str], second: Sequence[str], numbered: bool) -> bool | None:
    """Of two expressions, by their names. None if the names do not say."""
    for one, other in itertools.product(first, second) if numbered else []:
        if numbered_pair(one, other) or numbered_pair(other, one):
            return numbered_pair(one, other)
    return None if side(first) == side(second) else side(first) < side(second)


def is_about_cost(names: Sequence[str]) -> bool:
    """As J_history is, but not dJ or cost_grad."""
    if side(names) or _mentions(names, r"d|grad|gradient"):
        return False
    bare = any(plain(name) in ("history", "hist") for name in names)
    return bare or _mentions(names, r"j|costs?|loss|losses|mse")
