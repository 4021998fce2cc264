"""Slips in how a game's class is put together: its methods' names and places, and `__init__`."""

import ast
import inspect
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from coursekit.reading.source import function_tree
from coursekit.tutor.report import Report
from coursekit.tutor.rules.faults import NOT_A_GAME, shown
from gamelib.game import METHODS, GameError
from gamelib.inputs.adapter import as_game, rule_of
from gamelib.origin import is_learners

_KNOWN = (*METHODS, "__init__", "startState", "isEnd", "action")
_ARGUMENTS = {"start_state": "self", "succ": "self, state, action"}


def not_a_game(thing: Any) -> Report | None:
    """The report for something that lacks one of the six methods."""
    missing = [name for name in METHODS if rule_of(thing, name) is None]
    if isinstance(thing, type) or not 0 < len(missing) < len(METHODS):
        try:
            as_game(thing)
        except GameError as error:
            return NOT_A_GAME.report(str(error))
        return None
    name = missing[0]
    evidence = f"`{type(thing).__name__}` has no method called `{name}`."
    add = f"Add `def {name}({_ARGUMENTS.get(name, 'self, state')}):`, indented inside the class."
    if name in dir(thing) and not callable(getattr(thing, name)):
        evidence = f"`self.{name}` is {shown(getattr(thing, name))}, not a method."
        add = f"A game needs a method called `{name}`, so give that value another name."
    nudge = misplaced(type(thing), name) or add
    return Report(NOT_A_GAME.name, f"the method `{name}` is missing", evidence, nudge)


def misplaced(recipe: type, name: str) -> str:
    """A sentence if the class seems to have a method, but it is misspelt or wrongly indented."""
    own: dict[str, Any] = {}
    for kind in takewhile(lambda kind: name not in vars(kind), recipe.__mro__):
        for word, part in vars(kind).items():
            if inspect.isfunction(part) and is_learners(part.__globals__):
                own.setdefault(word, part)
    mangled = f"_{recipe.__name__}"  # Python renames a method that only starts with __
    words = [word.removeprefix(mangled) for word in own if word not in _KNOWN]
    bare = {word.strip("_").lower(): word for word in words}
    if near := get_close_matches(name.strip("_"), bare, n=1, cutoff=0.72):
        return f"There is a method called `{bare[near[0]]}`. Should that be spelt `{name}`?"
    for word, part in own.items():
        tree = function_tree(part.__code__)
        inner = [node for node in ast.walk(tree) if node is not tree] if tree else []
        if any(isinstance(node, ast.FunctionDef) and node.name == name for node in inner):
            return f"`def {name}` is inside `{word}`. Move it left, to line up with `def {word}`."
        outside = part.__globals__.get(name)
        if inspect.isfunction(outside) and outside.__code__.co_varnames[:1] == ("self",):
            return f"`def {name}` is outside the class. Indent it, to line up with `def {word}`."
    return ""


def cannot_be_made(recipe: type, start: Any) -> Report | None:
    """The report for a class that cannot be given its starting value."""
    made = f"`{recipe.__name__}({shown(start).strip('`')})`"
    what, n = ("starting number", "n") if isinstance(start, int) else ("starting position", "start")
    write = f"Write `def __init__(self, {n}):`, and keep `{n}` with `self.{n} = {n}`."
    setup = inspect.getattr_static(recipe, "__init__")
    if setup is object.__init__:
        evidence = f"The check makes your game with {made}, and `__init__` must take the {what}."
        near = misplaced(recipe, "__init__")
        nudge = f"{near} It has two underscores on each side." if "spelt" in near else near or write
        return Report(NOT_A_GAME.name, "the class has no `__init__`", evidence, nudge)
    if not inspect.isfunction(setup):
        return None
    try:
        inspect.signature(setup).bind(None, start)
    except TypeError:
        evidence = (
            f"The check makes your game with {made}, so `__init__` must take `self` and the "
            f"{what}. Yours takes `({', '.join(inspect.signature(setup).parameters)})`."
        )
        return Report(NOT_A_GAME.name, f"`__init__` does not take just a {what}", evidence, write)
    return None
