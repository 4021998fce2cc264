"""Finds all that a learner's answer uses: its helpers, its methods, and the values they name."""

import dis
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from gamelib.inputs.mentions import closed_over
from gamelib.origin import is_learners

_MOST = 1_000


def reachable(answer: Any) -> list[Any]:
    """The answer, then what it uses, nearest first. Only a learner's functions are looked into."""
    things, seen = [answer], {id(answer)}
    for thing in things:
        for used in _used_by(thing):
            if id(used) not in seen and len(things) < _MOST:
                seen.add(id(used))
                things.append(used)
    return things


def learners_functions(answer: Any) -> list[FunctionType]:
    """The functions that the learner wrote, of those that the answer uses."""
    functions = [thing for thing in reachable(answer) if isinstance(thing, FunctionType)]
    return [function for function in functions if is_learners(function.__globals__)]


def instructions(code: CodeType) -> Iterator[tuple[CodeType, dis.Instruction]]:
    """Every instruction of some code, and of the functions and comprehensions inside it."""
    for step in dis.get_instructions(code):
        yield code, step
        if isinstance(step.argval, CodeType):
            yield from instructions(step.argval)


def globals_used(function: FunctionType) -> dict[str, Any]:
    """The global names that a function reads, with their values."""
    space = function.__globals__
    return {name: space[name] for name in _global_names(function.__code__) if name in space}


@lru_cache(maxsize=1_000)
def _global_names(code: CodeType) -> list[str]:
    return [step.argval for _, step in instructions(code) if step.opname == "LOAD_GLOBAL"]


def _used_by(thing: Any) -> list[Any]:
    if isinstance(thing, FunctionType):
        if not is_learners(thing.__globals__):
            return []
        used = [*globals_used(thing).values(), *(thing.__defaults__ or ())]
        return used + [value for _, value in closed_over(thing)]
    if isinstance(thing, list | tuple):
        return list(thing[:50])
    if isinstance(thing, dict):
        return list(islice(thing.values(), 50))
    if isinstance(thing, type):
        parts = {name: part for kind in thing.__mro__[::-1] for name, part in vars(kind).items()}
        return [part for part in map(_undressed, parts.values()) if isinstance(part, FunctionType)]
    if isinstance(thing, ModuleType):
        own = vars(thing) if is_learners(vars(thing)) else {}
        return [value for name, value in own.items() if not name.startswith("__")]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if callable(thing) or hasattr(type(thing), "succ"):  # a player, a cached function or a game
        own = getattr(thing, "__dict__", {})
        return [type(thing), getattr(thing, "__self__", None), *own.values()]
    return [] if type(thing).__module__ == "builtins" else [type(thing)]


def _undressed(part: Any) -> Any:
    if isinstance(part, staticmethod | classmethod):
        return part.__func__
    return part.fget if isinstance(part, property) else part
