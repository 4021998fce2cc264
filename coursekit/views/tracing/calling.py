"""Calls a search function however it was written, and reads what it returns."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from coursekit.guard.boundary import call
from coursekit.guard.instrument import add_ticks
from coursekit.views.tracing.parameters import Extras
from gamelib import limits
from gamelib.game import blame
from gamelib.inputs.typed import is_number
from gamelib.wording import brief

Caller = Callable[..., Any]  # (game, state, seconds=None)
_LONGEST = 10**limits.DIGITS


def caller(function: Any) -> Caller:
    """Wrap f(game, state), filling in any other parameters that need it."""
    if not callable(function):
        raise blame(
            f"A function belongs here, but this is `{brief(function)}`. "
            "Pass the function's name with no brackets after it."
        )
    add_ticks(function)
    try:
        inner = undecorated(function) if _takes_anything(function) else function
    except ValueError:  # some built-in functions have no signature
        return partial(call, function)
    return Extras(function, inner, score_in).run


def undecorated(function: Any) -> Any:
    """The function inside a decorator's wrapper, or else the function itself."""
    if inspect.isfunction(function) and function.__qualname__.count("<locals>"):
        for inner in inspect.getclosurevars(function).nonlocals.values():
            if inspect.isfunction(inner) and function.__globals__.get(inner.__name__) is function:
                return inner
    return getattr(function, "__wrapped__", function)


def _takes_anything(function: Any) -> bool:
    return any(p.kind == p.VAR_POSITIONAL for p in inspect.signature(function).parameters.values())


def score_in(result: Any) -> float | None:
    """The score in a bare score or an (action, score) pair, or None if there is none."""
    score = result[1] if is_pair(result) else getattr(result, "value", result)
    too_long = isinstance(score, int) and abs(score) > _LONGEST  # Python refuses to print it
    return score if is_number(score) and not too_long else None


def is_pair(result: Any) -> bool:
    """Whether a result has the shape of (action, score)."""
    return isinstance(result, tuple | list) and len(result) == 2
