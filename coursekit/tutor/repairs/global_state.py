"""Finds what a learner's function keeps from one call to the next."""

import ast
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from coursekit.guard.attempts import attempt_call
from coursekit.reading.source import function_tree
from coursekit.tutor.repairs.edits import variables_of
from coursekit.tutor.report import Judge
from gamelib.wording import brief

_GROWS = ("append", "add", "extend", "insert", "update", "pop", "setdefault")


def kept_between_calls(function: FunctionType) -> str:
    """The name of a variable that the function changes and that outlives the call, or ""."""
    tree = function_tree(function.__code__)
    if tree is None:
        return ""
    defaults = zip(tree.args.args[::-1], (function.__defaults__ or ())[::-1], strict=False)
    shared = [each.arg for each, value in defaults if isinstance(value, list | dict | set)]
    outside = {*function.__globals__, *function.__code__.co_freevars}
    fresh = set(_started_afresh(tree))
    outside -= fresh
    lasting = (outside - set(variables_of(tree))) | (set(shared) - fresh)
    for node in ast.walk(tree):
        match node:
            case ast.Global([variable, *_]) if variable in outside:
                return variable
            case ast.Subscript(ast.Name(variable), ctx=ast.Store()) if variable in lasting:
                return variable
            case ast.Call(ast.Attribute(ast.Name(variable), method)) if method in _GROWS:
                if variable in lasting:
                    return variable
    return ""


def _started_afresh(function: ast.FunctionDef) -> Iterator[str]:
    """The names that every call sets or empties before it uses them."""
    used: set[str] = set()
    for line in function.body:
        names = [node.id for node in ast.walk(line) if isinstance(node, ast.Name)]
        match line:
            case ast.Assign([ast.Name(variable)]) | ast.Expr(
                ast.Call(ast.Attribute(ast.Name(variable), "clear"))
            ) if variable not in used and names.count(variable) == 1:
                yield variable
        used.update(names)


@contextmanager
def emptied(function: FunctionType, variable: str) -> Iterator[Callable[[], None]]:
    """Put a global aside, so that no trial changes it. What is yielded sets it to an empty one."""
    space = function.__globals__
    original = space[variable]
    try:
        yield lambda: space.__setitem__(variable, type(original)())
    finally:
        space[variable] = original


def answers_differ(judge: Judge, function: Any) -> bool:
    """Whether one of a judge's first cases, asked twice running, gets two answers."""
    before = random.getstate()
    for case in getattr(getattr(judge, "judge", judge), "cases", [])[:10]:
        answers = []
        for _ in range(2):
            random.setstate(before)
            value = attempt_call(function, *case).value
            answers.append((brief(value), len(value) if isinstance(value, list | set) else 0))
        if answers[0] != answers[1]:
            return True
    return False
