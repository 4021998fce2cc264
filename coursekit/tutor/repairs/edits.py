"""An edit to a learner's function, and putting one into effect for a moment."""

import ast
import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from coursekit.guard.instrument import put_ticks

Swaps = dict[ast.AST, Any]  # what replaces each node: another, or a list of statements


@dataclass
class Edit:
    """A change to try, and what to say if the answer then passes.

    With a `label`, it names the cause. If `certain`, the words are true whether or not it passes,
    unless there are more careful words, `unproved`, for when it has not been seen to pass.
    """

    at: ast.stmt | ast.expr
    swaps: Swaps
    words: str
    label: str = ""
    mistake: str = ""
    certain: bool = False
    unproved: str = ""


def code_of(node: ast.AST) -> str:
    """A node as code in a message."""
    text = ast.unparse(node).splitlines()[0]
    return "`{}`".format(text if '"' in text else text.replace("'", '"'))


def variables_of(function: ast.FunctionDef) -> list[str]:
    """Its parameters, and the names that it sets."""
    names = [argument.arg for argument in function.args.args]
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
    return list(dict.fromkeys(names))


def comparison_round(node: ast.AST, function: ast.FunctionDef) -> ast.Compare | None:
    """The comparison that a node is, or is part of."""
    tests = (test for test in ast.walk(function) if isinstance(test, ast.Compare))
    return next((test for test in tests if any(part is node for part in ast.walk(test))), None)


def blocks_of(node: ast.AST) -> list[list[ast.stmt]]:
    """The lists of lines that are indented directly under a node."""
    parts = (getattr(node, "body", None), getattr(node, "orelse", None))
    return [part for part in parts if isinstance(part, list)]


def name(text: str) -> ast.Name:
    return ast.Name(text, ast.Load())


def assign(text: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(text, ast.Store())], value)


def changed(node: Any, **fields: Any) -> Any:
    """A copy of a node with some fields replaced. The tree itself is shared, and never changed."""
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


@contextmanager
def in_effect(function: FunctionType, tree: ast.FunctionDef, swaps: Swaps) -> Iterator[None]:
    """Give a function edited code, so that its callers and its own recursion use that too."""
    original = function.__code__
    inner = changed(swapped(tree, swaps), name="edited", decorator_list=[])
    module = ast.parse(f"def outer({', '.join(original.co_freevars)}): pass")
    module.body = [changed(module.body[0], body=[inner])]
    for line, node in enumerate(ast.walk(module), 1):  # moved nodes have crossed over
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    (outer,) = _codes_in(compile(put_ticks(module), "<edited>", "exec"))
    function.__code__ = next(code for code in _codes_in(outer) if code.co_name == "edited")
    try:
        yield
    finally:
        function.__code__ = original


def swapped(node: Any, swaps: Swaps) -> Any:
    """A whole new tree, with the swaps made."""
    if isinstance(node, list):
        parts = (swapped(item, swaps) for item in node)
        return [one for part in parts for one in (part if isinstance(part, list) else [part])]
    if not isinstance(node, ast.AST):
        return node
    if node in swaps:
        return swapped(swaps[node], {old: new for old, new in swaps.items() if old is not node})
    return changed(node, **{key: swapped(value, swaps) for key, value in ast.iter_fields(node)})


def _codes_in(code: CodeType) -> list[CodeType]:
    return [part for part in code.co_consts if isinstance(part, CodeType)]
