"""The options of an audit, as the extension module reads them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Intercept = bool | Literal["penalised"]
Features = Literal["one", "several"]


class Table(NamedTuple):
    x: list[list[float]]
    y: list[float]
    weights: list[float]


@dataclass(frozen=True)
class Settings:
    """A setting such as `ridge` is False where the code lacks it, True to vary it, or a value."""

    ops: tuple[str, ...] = ()
    weights: bool = False
    ridge: bool | float = False
    decay: bool | float = False
    momentum: bool | float = False
    nesterov: bool = False
    batch: bool | int = False
    intercept: Intercept = True
    range: tuple[float, float] | None = None
    integers: bool = False
    max_rows: int | None = None
    max_features: int | None = None
    few_shapes: bool = False
    resolution: float | None = None
    digits: int | None = None
    allow: tuple[str, ...] = ()
    seed: int = 1
    convention: str | None = None
    precision: str | None = None
    data: Table | None = None

    def extras(self, op: str) -> dict[str, bool | float]:
        """The declared settings that requests for this operation carry."""
        rule = ["decay", "momentum", "nesterov", "batch"] if op == "descend" else []
        values = {name: getattr(self, name) for name in ["weights", "ridge", *rule]}
        return {name: value for name, value in values.items() if value is not False}
