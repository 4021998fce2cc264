"""Finds the `...` that an exercise started with."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from gamelib.game import is_learners
from gamelib.watching.budget import quote_line


def find_gap(thing: Any) -> str:
    """The line where a learner's function or class, or one it uses, still has `...` for a value."""
    things = [thing]
    seen: set[int] = set()
    for each in things:
        if id(each) in seen or len(seen) > 500:
            continue
        seen.add(id(each))
        if isinstance(each, FunctionType):
            for code, step in _instructions(each.__code__):
                if step.argval is ... and step.positions:
                    return quote_line(code.co_filename, code.co_name, step.positions.lineno)
                used = each.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
                things += [used] * isinstance(used, FunctionType)
        elif isinstance(each, list | tuple):
            things += each[:50]
        elif isinstance(each, type):
            parts = {name: part for kind in each.__mro__[::-1] for name, part in vars(kind).items()}
            things += [part for part in parts.values() if isinstance(part, FunctionType)]
        elif callable(each) or hasattr(each, "succ"):
            things += [type(each), getattr(each, "__wrapped__", None), getattr(each, "rules", None)]
    return ""


def _instructions(code: CodeType) -> Iterator[tuple[CodeType, dis.Instruction]]:
    if is_learners(code.co_filename):
        for step in dis.get_instructions(code):
            yield code, step
            if isinstance(step.argval, CodeType):
                yield from _instructions(step.argval)
