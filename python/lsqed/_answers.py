"""Reads what a function returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

import numpy as np

from ._layout import Layout
from ._names import b_comes_first, is_about_cost, role_of, side
from ._request import Malformed, Reply, Request


def numbers(value: Any, what: str, count: int | None = None) -> list[float]:
    """From a number, a list, or a row or column of NumPy, JAX or PyTorch."""
    try:
        array = np.asarray(_untracked(value))
        if array.dtype.kind not in "biufO" or value is None:
            raise TypeError
        result = [float(entry) for entry in array.flat]
    except (TypeError, ValueError):
        raise Malformed(f"gave a {type(value).__name__} for {what}, not numbers") from None
    if count not in (None, array.size) or array.squeeze().ndim > 1:
        due = "one number" if count == 1 else f"{count or 'a row of'} numbers"
        raise Malformed(f"gave the shape {array.shape} for {what}, not {due}")
    return result


def _untracked(value: Any) -> Any:
    """A PyTorch tensor that tracks its gradient refuses to become an array."""
    if isinstance(value, (list, tuple)):
        return [_untracked(entry) for entry in value]
    return value.tolist() if hasattr(value, "detach") else value


def _by_name(result: Any) -> Mapping[str, Any] | None:
    if isinstance(result, Mapping):
        return {str(name): value for name, value in result.items()}
    if hasattr(result, "_asdict"):
        return dict(result._asdict())
    return vars(result) if is_dataclass(result) else None


@dataclass(frozen=True)
class Reader:
    """Knows the order of one function's results."""

    takes_theta: bool
    names: Sequence[Sequence[str]]
    """Those in each member of the tuple that it returns, if its source can be read."""
    b_first: bool
    """Among its parameters. Results that have no telling names are in the same order."""
    numbered: bool
    """Whether a 0 in a name may mean the intercept. Beside a w and a b it means only the first."""

    def reply(self, result: Any, request: Request, layout: Layout) -> Reply:
        if request.op == "cost":
            return Reply(values=numbers(result, "the cost", 1))
        if request.op == "predict":
            return Reply(values=numbers(result, "the predictions", len(request.at)))
        members = _by_name(result)
        if members is not None:
            reader = replace(self, names=[[name] for name in members])
            return reader._from_named(members, request, layout)
        if not isinstance(result, (tuple, list)):
            return Reply(values=self._from_vector(result, request, layout))
        if len(self.names) != len(result):
            return replace(self, names=[[]] * len(result)).reply(result, request, layout)
        if self.takes_theta and all(np.size(_untracked(entry)) == 1 for entry in result[:2]):
            if len(result) == request.features + request.intercept:
                return Reply(values=self._from_vector(result, request, layout))
        return self._from_tuple(result, request, layout)

    def _from_named(self, members: Mapping[str, Any], request: Request, layout: Layout) -> Reply:
        """w and b go by name wherever they stand. A trainer may add `steps`, `costs`, `start`."""
        w, b = ([name for name in members if side([name]) == wanted] for wanted in (1, -1))
        if not w or not b:
            return self._from_tuple(list(members.values()), request, layout)
        # The shortest, so that w_history is not taken for w.
        reply = Reply(values=_pair(members[min(w, key=len)], members[min(b, key=len)], request))
        if request.op != "descend":
            return reply
        steps = next((members[name] for name in members if role_of(name) == "steps"), None)
        taken = None if steps is None else int(numbers(steps, "the steps", 1)[0])
        start = members.get("start")
        return replace(
            reply, steps=taken, start=() if start is None else _pair(start[0], start[1], request),
            costs=self._history(list(members.values()), request.steps if taken is None else taken))

    def _from_tuple(self, result: Sequence[Any], request: Request, layout: Layout) -> Reply:
        # A longer expression, such as X.T @ loss, may well be a derivative.
        is_cost = [len(names) == 1 and is_about_cost(names) for names in self.names]
        point = sorted(range(len(result)), key=is_cost.__getitem__)
        alone = is_cost.count(False) == 1 or len(result) == 1
        if point and (self.takes_theta or (alone and not request.intercept)):
            values = self._from_vector(result[point[0]], request, layout)
        elif len(point) >= 2:
            first, second = point[:2]
            if self._is_swapped(first, second):
                first, second = second, first
            values = _pair(result[first], result[second], request)
        else:
            raise Malformed(f"gave {len(result)} results, without a pair for w and b")
        costs = self._history(result, request.steps) if request.op == "descend" else None
        return Reply(values=values, costs=costs)

    def _from_vector(self, result: Any, request: Request, layout: Layout) -> list[float]:
        if not request.intercept:
            return [*numbers(result, "w", request.features), 0]
        values = numbers(result, "theta" if self.takes_theta else "w and b", request.features + 1)
        if self.takes_theta:
            return layout.w_and_b(values)
        swapped = self._is_swapped(0, 1) if len(self.names) == 2 else self.b_first
        return [*values[1:], values[0]] if swapped else values

    def _is_swapped(self, first: int, second: int) -> bool:
        said = b_comes_first(self.names[first], self.names[second], self.numbered)
        return self.b_first if said is None else said

    def _history(self, result: Sequence[Any], steps: int) -> list[float] | None:
        """The costs, if they are named as such and were kept for every step."""
        for names, value in zip(self.names, result):
            if is_about_cost(names) and hasattr(value, "__len__"):
                try:
                    costs = numbers(value, "the costs")
                except Malformed:  # Such as pairs of a step and its cost.
                    continue
                if getattr(value, "ndim", 1) > 0 and len(costs) in (steps, steps + 1):
                    return costs
        return None


def _pair(w: Any, b: Any, request: Request) -> list[float]:
    prefix = "d" if request.op == "gradient" else ""
    return numbers(w, f"{prefix}w", request.features) + numbers(b, f"{prefix}b", 1)
