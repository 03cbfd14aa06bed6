"""Writes a failing call as Python that can be pasted."""

import math
import sys
from typing import Any

import numpy as np


class Script:
    def __init__(self) -> None:
        self._imports = ["import numpy as np"]
        self._lines: list[str] = []

    def assign(self, name: str, value: Any) -> None:
        self._lines.append(f"{name} = {self.literal(value)}")

    def text(self, *last_lines: str) -> str:
        return "\n".join([*dict.fromkeys(self._imports), *self._lines, *last_lines])

    def reference(self, thing: Any, fallback: str) -> str:
        """The name of a function or class, imported if it can be."""
        name = getattr(thing, "__name__", "")
        parts = str(getattr(thing, "__module__", "")).split(".")
        for module in (".".join(parts[:length]) for length in range(1, len(parts) + 1)):
            if module != "__main__" and getattr(sys.modules.get(module), name, None) is thing:
                self._imports.append(f"from {module} import {name}")
                return name
        name = name if name.isidentifier() else fallback
        self._imports.append(f"# {name} is the one that was audited.")
        return name

    def literal(self, value: Any) -> str:
        if isinstance(value, np.ndarray):
            maker = "np.matrix" if isinstance(value, np.matrix) else "np.array"
            dtype = ", np.float32" if value.dtype == np.float32 else ""
            return f"{maker}({self.literal(value.tolist())}{dtype})"
        if isinstance(value, np.generic):
            return f"np.{value.dtype}({self.literal(value.item())})"
        if isinstance(value, list):
            return f"[{', '.join(map(self.literal, value))}]"
        if isinstance(value, tuple):
            return f"({', '.join(map(self.literal, value))}{',' * (len(value) == 1)})"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if hasattr(value, "get_params") and not isinstance(value, type):
            keywords = (f"{name}={self.literal(entry)}"
                        for name, entry in value.get_params(deep=False).items())
            return f"{self.reference(type(value), 'Model')}({', '.join(keywords)})"
        if hasattr(value, "fit"):
            return f"{self.reference(type(value), 'Model')}()"
        return self.reference(value, "function") if callable(value) else repr(value)
