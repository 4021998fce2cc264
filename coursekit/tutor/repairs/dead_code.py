"""Things in a function that are surely not meant. They are said when no single edit mends it."""

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import FunctionType
from typing import Any

from coursekit.reading.reach import globals_used
from coursekit.reading.source import loops_in
from coursekit.tutor.judges.functions import written_as
from coursekit.tutor.repairs.edits import Edit, Swaps, blocks_of, code_of, in_effect, name
from coursekit.tutor.repairs.worked import calls_in

_KINDS = {str: "text", int: "a number", float: "a number", list: "a list", tuple: "a tuple"}


def dead_lines(function: ast.FunctionDef) -> Iterator[Edit]:
    """Each `return` with a line after it that can never run."""
    for node in ast.walk(function):
        for lines in blocks_of(node):
            for line, following in pairwise(lines):
                if isinstance(line, ast.Return):
                    words = (
                        f"A `return` ends the function, so line {following.lineno} can never run. "
                        "Are the two in the right order, and the right blocks?"
                    )
                    yield Edit(line, {}, words, certain=True)


def calls_the_old_one(
    function: FunctionType, tree: ast.FunctionDef, twin: ast.FunctionDef | None
) -> Edit | None:
    """A copy that should call itself, but still calls the function of an earlier cell."""
    if not twin or tree.name not in calls_in(twin.body) or tree.name in calls_in(tree.body):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            old = function.__globals__.get(node.func.id)
            if not isinstance(old, FunctionType) or node.func.id in calls_in(twin.body):
                continue
            earlier = old.__code__.co_filename != function.__code__.co_filename
            if earlier and node.func.id in globals_used(old):
                way = "It must do the search itself, with a base case and a loop of its own."
                if loops_in(tree) or not loops_in(twin):
                    way = "If you began with a copy, change this name too."
                words = f"This calls `{node.func.id}`, and `{tree.name}` never calls itself. {way}"
                return Edit(node, {}, words, "it never calls itself")
    return None


def unlike_things(
    function: FunctionType, tree: ast.FunctionDef, run: Callable[[], object]
) -> Edit | None:
    """An `==` that, all through a run, compared two kinds of thing that are never equal."""
    tests = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare)
        and [type(op) for op in node.ops] in ([ast.Eq], [ast.NotEq])
    ]
    seen: dict[tuple[int, int], Any] = {}
    kinds: dict[tuple[int, int], set[str]] = {}

    def note(test: int, side: int, value: Any) -> Any:
        kind = next((word for each, word in _KINDS.items() if isinstance(value, each)), "")
        kinds.setdefault((test, side), set()).add(kind)
        seen.setdefault((test, side), value)
        return value

    swaps: Swaps = {}
    for place, test in enumerate(tests):
        for side, part in enumerate((test.left, test.comparators[0])):
            where = [ast.Constant(place), ast.Constant(side)]
            swaps[part] = ast.Call(name("__note__"), [*where, part], [])
    function.__globals__["__note__"] = note
    try:
        with in_effect(function, tree, swaps):
            run()
    finally:
        del function.__globals__["__note__"]
    for place, test in enumerate(tests):
        left, right = (kinds.get((place, side), {""}) for side in (0, 1))
        if len(left) == len(right) == 1 and left != right and "" not in left | right:
            example = written_as(ast.unparse(test.left), seen[place, 0])
            words = (
                f"In the test, {code_of(test.left)} was {min(left)}, such as "
                f"`{example}`, but {code_of(test.comparators[0])} was {min(right)}. "
                "Those can never be equal."
            )
            return Edit(test, {}, words, certain=True)
    return None
