"""Finds a submission's functions, and runs only the top-level statements that they need."""

import __future__

import ast
import dis
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

from .._layout import Habits
from .._names import plain
from .._source import codes_in
from ._journal import Journal
from ._reading import Source, Statement

_VERB = "(compute|calculate|calc|get|my|linear)"
_TAIL = "(function|func|fn|multi|linear|linreg|vectori[sz]ed|matrix)?"
# The likeliest first, without case or underscores.
_FUNCTION_NAMES = {
    "cost": ["computecost", f"{_VERB}?cost{_TAIL}",
             f"{_VERB}?(loss|mse|meansquared?error|j){_TAIL}"],
    "gradient": ["computegradients?", f"{_VERB}?(grad|gradient|derivative)s?{_TAIL}"],
    "descend": ["gradientdescent", f"(run|batch|my)?(gradientdescent|graddescent|gd){_TAIL}",
                "descend|descent|train"],
}
_COLUMN = re.compile(r", 1\)|newaxis|None\]|\[\[|, -?\d*:-?\d*\]")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """The alarm ends the process, which no `except` can prevent."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@dataclass(frozen=True)
class Submission:
    namespace: dict[str, Any]
    names: dict[str, str]
    """Of the function for each operation that has one."""
    failures: dict[str, str]
    """Why, for each name that a statement failed to define."""
    habits: Habits


class _Step:
    """A statement, and the global names that it reads and binds."""

    def __init__(self, statement: Statement, code: CodeType) -> None:
        self.place = statement.place
        self.node = statement.node
        self.code = code
        self.reads = {instruction.argval for inner in codes_in(code)
                      for instruction in dis.get_instructions(inner)
                      if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
        self.binds = {instruction.argval for instruction in dis.get_instructions(code)
                      if instruction.opname in ("STORE_NAME", "STORE_GLOBAL")}
        self.imports = any(isinstance(node, (ast.Import, ast.ImportFrom))
                           for node in ast.walk(self.node))

    def changes(self) -> str | None:
        """The name whose object it sets up, as `jax.config.update(...)` or `a[k] = v` does."""
        node: ast.AST = self.node
        if isinstance(node, ast.Assign):
            node = node.targets[0]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node = node.value.func
        if not isinstance(node, (ast.Attribute, ast.Subscript)):
            return None
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            node = node.value
        return node.id if isinstance(node, ast.Name) else None


def load(source: Source, journal: Journal) -> Submission:
    steps = list(_compiled(source))
    defined = [step.node.name for step in steps if isinstance(step.node, ast.FunctionDef)]
    others = [name for step in steps for name in sorted(step.binds)]
    names = {op: name for op, patterns in _FUNCTION_NAMES.items()
             if (name := _likeliest(patterns, [*defined, *source.broken], others))}
    module = sys.modules["submission"] = ModuleType("submission")
    namespace = vars(module)
    failures = dict(source.broken)
    for step in _needed(steps, set(names.values()), set(defined)):
        functions = {name: namespace[name] for name in defined if name in namespace}
        if failure := _run(step, namespace, journal):
            failures |= dict.fromkeys(step.binds, f"{step.place} failed: {failure}")
        # An example may end with `cost = cost(x, y, w, b)`.
        namespace |= {name: function for name, function in functions.items()
                      if not callable(namespace.get(name))}
    failures = {name: why for name, why in failures.items() if name not in namespace}
    names = {op: name for op, name in names.items()
             if callable(namespace.get(name)) or name in failures}
    habits = Habits(column_y=any(map(_makes_y_a_column, steps)),
                    matrices=any({"mat", "matrix", "asmatrix"} & set(step.code.co_names)
                                 for step in steps))
    return Submission(namespace, names, failures, habits)


def _compiled(source: Source) -> Iterator[_Step]:
    for statement in source.statements:
        try:
            # An annotation may name what is never imported here.
            code = compile(ast.Module([statement.node], []), statement.cell, "exec",
                           __future__.annotations.compiler_flag)
        except SyntaxError as error:
            if isinstance(statement.node, ast.FunctionDef):
                source.broken[statement.node.name] = f"a syntax error in {statement.place}: {error}"
        else:
            yield _Step(statement, code)


def _likeliest(patterns: list[str], defined: list[str], others: list[str]) -> str | None:
    """A mere assignment counts under the likeliest name only: `cost = ...` is an example's."""
    for pattern in patterns:
        for name in defined + (others if pattern == patterns[0] else []):
            if re.fullmatch(pattern, plain(name)):
                return name
    return None


def _needed(steps: list[_Step], names: set[str], functions: set[str]) -> list[_Step]:
    def is_needed(step: _Step) -> bool:
        if isinstance(step.node, ast.ImportFrom) and step.node.names[0].name == "*":
            return True
        return bool(step.binds & names) or (step.changes() in names and not step.reads & functions)

    while True:
        needed = list(filter(is_needed, steps))
        reads = {name for step in needed for name in step.reads}
        if reads <= names:
            return needed
        names = names | reads


def _run(step: _Step, namespace: dict[str, Any], journal: Journal) -> str | None:
    """Says why it failed, if it did."""
    if step.place in journal.skipped:
        return journal.skipped[step.place]
    journal.begin(step.place)
    try:
        with time_limit(journal.rules.import_timeout if step.imports else journal.rules.timeout):
            exec(step.code, namespace)
    except BaseException as error:
        return f"{type(error).__name__}: {error}"
    return None


def _makes_y_a_column(step: _Step) -> bool:
    return any(isinstance(node, ast.Assign) and re.match(r"[yY]\w*$", ast.unparse(node.targets[0]))
               and _COLUMN.search(ast.unparse(node.value))
               for node in ast.walk(step.node)
               if not isinstance(step.node, ast.FunctionDef) or step.node.name == "main")
