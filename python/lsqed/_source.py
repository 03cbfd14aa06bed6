"""What can be read from a function's source, and from the things that it uses."""

import ast
import functools
import inspect
import linecache
import re
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ._names import role_of

Definition = ast.FunctionDef | ast.Lambda


@functools.lru_cache(maxsize=16)
def _definitions_in(text: str) -> list[Definition]:
    return [node for node in ast.walk(ast.parse(text))
            if isinstance(node, (ast.FunctionDef, ast.Lambda))]


def definition(function: Any) -> Definition | None:
    """None where there is no source, or a line has several lambdas."""
    try:
        code = inspect.unwrap(function).__code__
        candidates = _definitions_in("".join(linecache.getlines(code.co_filename)))
    except (AttributeError, SyntaxError):
        return None
    found = [node for node in candidates if getattr(node, "name", "<lambda>") == code.co_name
             and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno]
    return found[0] if len(found) == 1 else None


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.FunctionDef, ast.Lambda, ast.ClassDef)):
            yield child
            yield from _own_nodes(child)


def returned_names(function: Any) -> list[list[str]]:
    """The names in each member of the last tuple that it returns."""
    tree = definition(function)
    if tree is None:
        return []
    returned = [tree.body] if isinstance(tree, ast.Lambda) else [
        node.value for node in _own_nodes(tree) if isinstance(node, ast.Return) and node.value]
    members: list[ast.expr] = []
    for value in returned:
        if isinstance(value, ast.Call) and len(value.args) == 1:  # Such as np.array([a, b]).
            value = value.args[0]
        if isinstance(value, (ast.Tuple, ast.List)):
            members = value.elts
    return [[node.id for node in ast.walk(member) if isinstance(node, ast.Name)]
            for member in members]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _used_by(thing: Any) -> Iterator[Any]:
    if isinstance(thing, functools.partial):
        yield from [thing.func, *thing.args, *thing.keywords.values()]
    elif inspect.ismethod(thing):
        yield from [thing.__func__, *getattr(thing.__self__, "__dict__", {}).values()]
    elif isinstance(thing, FunctionType):
        names = {name for code in codes_in(thing.__code__) for name in code.co_names}
        yield from (value for name, value in thing.__globals__.items() if name in names)
        yield from thing.__defaults__ or ()
        for cell in thing.__closure__ or ():
            try:
                yield cell.cell_contents
            except ValueError:  # The variable is not set yet.
                continue


def package_of(thing: Any) -> str:
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(name).partition(".")[0]


def reached(functions: Iterable[Any]) -> list[Any]:
    """These, and what they use. Only functions of their own packages are looked into."""
    found = list(functions)
    packages = {package_of(getattr(function, "func", function)) for function in found}
    for thing in found:
        if isinstance(thing, FunctionType) and package_of(thing) not in packages:
            continue
        found += [used for used in _used_by(thing) if not any(used is seen for seen in found)]
    return found


def uses_package(functions: Iterable[Any], *packages: str) -> bool:
    things = reached(functions)
    in_place = {name.partition(".")[0] for thing in things if isinstance(thing, FunctionType)
                for name in thing.__code__.co_names}
    # A function that JAX has wrapped keeps its own module, but not its type or its code's globals.
    makers = {str(thing.__globals__.get("__name__")).partition(".")[0]
              if isinstance(thing, FunctionType) else package_of(type(thing)) for thing in things}
    return not (in_place | makers | set(map(package_of, things))).isdisjoint(packages)


def _own_definitions(functions: list[Any]) -> list[Definition]:
    own = {package_of(function) for function in functions}
    trees = (definition(thing) for thing in reached(functions)
             if callable(thing) and package_of(thing) in own)
    return [tree for tree in trees if tree]


_COUNTS_COLUMNS = re.compile(
    r"shape\[-?1\]|\w+, \w+\)? = \w+\.shape|len\(\w+\[0\]\)|len\((theta|w)\w*\)|"
    r"\b(theta|w)\w*\.(size|shape)|enumerate\((theta|w)")


def picks_one_feature(functions: list[Any], column: int) -> bool:
    """Whether the code names this column by its number, and never asks how many there are."""
    trees = _own_definitions(functions)
    if any(_COUNTS_COLUMNS.search(ast.unparse(tree)) for tree in trees):
        return False
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Subscript):
            found = re.fullmatch(r"(\w+)\[(.+(?:, |\]\[))?(\d)\]", ast.unparse(node))
            if found and int(found[3]) == column:
                if role_of(found[1]) in (["x"] if found[2] else ["w", "theta"]):
                    return True
    return False


def may_stop_early(function: Any) -> bool:
    """Whether a loop in it can end on a condition."""
    tree = definition(function)
    nodes = _own_nodes(tree) if tree else []
    loops = [node for node in nodes if isinstance(node, (ast.For, ast.While))]
    if any(isinstance(loop, ast.While) and isinstance(loop.test, ast.BoolOp) for loop in loops):
        return True
    tests = [node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.If)]
    return any(isinstance(node, (ast.Break, ast.Return))
               for test in tests for node in ast.walk(test))
