"""The names that a game's code uses, found without running it."""

from contextlib import suppress
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from gamelib.game import METHODS
from gamelib.origin import is_learners, is_ours

_RULES = (*METHODS, "startState", "isEnd", "action", "probability")
_BOUND = (MethodType, staticmethod, classmethod)
_OURS: dict[type, set[str]] = {}


def mentions(game: Any) -> set[str]:
    """The names in a game's rules, and in the methods and the learner's functions they call."""
    if not is_ours(game):
        return _search(game)[0]
    if type(game) not in _OURS:
        _OURS[type(game)] = _search(game)[0]
    return _OURS[type(game)]


def things_used(game: Any) -> list[Any]:
    """The functions and the values that those names stand for."""
    return [t.__func__ if isinstance(t, _BOUND) else t for t in _search(game)[1]]


def _search(game: Any) -> tuple[set[str], list[Any]]:
    spaces = [getattr(game, "__dict__", {}), *map(vars, type(game).__mro__[:-1])]
    names: set[str] = set()
    things = [space[name] for space in spaces for name in _RULES if name in space]
    seen = set()
    for thing in things:
        if isinstance(thing, _BOUND):
            thing = thing.__func__
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, FunctionType | BuiltinFunctionType | ModuleType):
            names.add(thing.__name__)  # it may have been imported under another name
        elif hasattr(type(thing), "__next__"):
            names.add("__next__")
        if not isinstance(thing, FunctionType):
            parts = vars(thing if isinstance(thing, type) else type(thing)).values()
            things += [p for p in parts if type(p) is FunctionType and is_learners(p.__globals__)]
            continue
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # a variable that has no value yet
                things.append(cell.cell_contents)
        used = names_in(thing.__code__)
        names |= used
        places = [*spaces, thing.__globals__] if is_learners(thing.__globals__) else spaces
        things += [place[name] for place in places for name in used if name in place]
    return names, things


@lru_cache(maxsize=1_000)
def names_in(code: CodeType) -> frozenset[str]:
    """The names in some code, and in the functions and comprehensions inside it."""
    inner = [names_in(part) for part in code.co_consts if isinstance(part, CodeType)]
    return frozenset(code.co_names + code.co_freevars).union(*inner)
