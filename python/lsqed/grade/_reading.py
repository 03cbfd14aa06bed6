"""Splits a script or a notebook into its top-level statements."""

import ast
import copy
import json
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_MAGIC = re.compile(r"(\s*)([%!?]|[\w, ]+=\s*[%!]|[\w.]+\?+\s*$|(pip|conda|cd|ls)\s)")
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun")


class Unreadable(Exception):
    """Nothing in the file can be run."""


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    cell: str
    """The name under which its text is kept in `linecache`."""

    @property
    def place(self) -> str:
        return f"line {self.node.lineno} of {self.cell.strip('<>')}"


@dataclass
class Source:
    statements: list[Statement] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)
    """The syntax error, for each function that is defined in a cell with one."""


def read(path: Path) -> Source:
    notebook = path.suffix.lower() == ".ipynb"
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"the file cannot be read: {error.strerror}") from None
    cells = _cells(content) if notebook else {"the file": content.decode("utf-8-sig", "replace")}
    source = Source()
    for name, text in cells.items():
        try:
            tree = _parsed(text, f"<{name}>")
        except (SyntaxError, ValueError) as error:
            place = f"line {error.lineno} of {name}" if isinstance(error, SyntaxError) else name
            message = f"a syntax error in {place}: {error.args[0]}"
            if not notebook:
                raise Unreadable(message) from None
            source.broken |= dict.fromkeys(re.findall(r"^\s*def\s+(\w+)", text, re.M), message)
        else:
            ast.fix_missing_locations(_AllowFewSteps().visit(tree))
            source.statements += [Statement(node, f"<{name}>") for node in _top_level(tree.body)]
    return source


def _cells(content: bytes) -> dict[str, str]:
    try:
        cells = enumerate(json.loads(content)["cells"], 1)
        texts = {f"cell {number}": "".join(cell["source"])
                 for number, cell in cells if cell["cell_type"] == "code"}
    except (ValueError, KeyError, TypeError):
        raise Unreadable("the file is not a Jupyter notebook") from None
    return {name: text for name, text in texts.items()
            if not text.lstrip().startswith("%%") or text.lstrip().startswith(_PYTHON_CELL_MAGICS)}


def _parsed(text: str, name: str) -> ast.Module:
    """A line is a magic only where Python rejects it, since a continued line may start with %."""
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", text)]
    while True:
        try:
            tree = ast.parse("".join(lines), name)
        except SyntaxError as error:
            row = min(error.lineno or 1, len(lines)) - 1
            magic = _MAGIC.match(lines[row])
            if not magic:
                raise
            lines[row] = f"{magic[1]}pass\n"
        else:
            linecache.cache[name] = (len(text), None, lines, name)
            return tree


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Imports come one name at a time, so that a missing module takes no other with it."""
    for node in body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from _top_level(node.body)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


class _AllowFewSteps(ast.NodeTransformer):
    """Reports of progress fail on the short runs that an audit needs, and are not being marked."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """i % (num_iters // 10)"""
        counts = not isinstance(node.left, (ast.Constant, ast.JoinedStr))
        if isinstance(node.op, ast.Mod) and counts and not isinstance(node.right, ast.Tuple):
            node.right = _or_one(node.right)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """range(0, num_iters, num_iters // 10)"""
        if ast.unparse(node.func) == "range" and len(node.args) == 3:
            node.args[2] = _or_one(node.args[2])
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """print(i / (num_iters - 1), history[-2])"""
        self.generic_visit(node)
        if not isinstance(node.value, ast.Call) or ast.unparse(node.value.func) != "print":
            return node
        errors = ast.parse("ZeroDivisionError, IndexError", mode="eval").body
        guard = ast.Try([node], [ast.ExceptHandler(errors, None, [ast.Pass()])], [], [])
        return ast.copy_location(guard, node)


def _or_one(node: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or(), [node, ast.Constant(1)])
