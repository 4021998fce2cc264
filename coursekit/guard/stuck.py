"""Proves that a `while` loop never ends: one lap changed nothing, and nothing else could."""

import math
import threading
from collections import ChainMap, Counter
from types import BuiltinFunctionType, FrameType, FunctionType
from typing import Any

from coursekit.guard.ticks import CLOCK, DUE, LAP, TICK
from coursekit.reading.reach import instructions
from gamelib.game import CHANCE
from gamelib.inputs.adapter import Wrapper
from gamelib.inputs.mentions import closed_over, names_in
from gamelib.origin import is_learners, is_our_module, is_ours

_MOST_LAPS = 500  # that one trial waits for
_MOST_LOOPS = 30  # each holds on to a frame
_WARM_UP = 11  # laps, so that a watched search has repeated itself enough to be shown
_MOST_VALUES = 2_000  # in one copy
_UNSTEADY = {"input", "id", "eval", "exec", "globals", "locals", "vars", "breakpoint", "__import__"}


class Trial:
    """Is shown every lap for a while, and compares two in a row of each loop that lasts."""

    def __init__(self) -> None:
        self.is_over = False
        self._seen = 0
        self._laps: Counter[tuple[FrameType, int]] = Counter()
        self._copies: dict[tuple[FrameType, int], list[Any] | None] = {}

    def proves_endless(self, frame: FrameType, line: int, names: str | None) -> bool:
        """Take in a lap of the loop that starts on this line, and uses these names."""
        for loop in [(f, first) for f, first in self._laps if f is frame and first > line]:
            del self._laps[loop]  # it has ended, since a loop further out has gone round
        loop, self._seen = (frame, line), self._seen + 1
        self._laps[loop] += 1
        self.is_over = self._seen >= _MOST_LAPS or len(self._laps) > _MOST_LOOPS
        if names is None or self._laps[loop] not in (_WARM_UP, _WARM_UP + 1):
            return False
        earlier, self._copies[loop] = self._copies.get(loop), _all_that_matters(frame, names)
        if self._laps[loop] == _WARM_UP:
            return False
        self._seen += _MOST_LAPS // 4  # copies are slow
        return earlier is not None and earlier == self._copies[loop] and not _has_company()


def _all_that_matters(frame: FrameType, names: str) -> list[Any] | None:
    """A copy of all that decides what a loop does next, or None if that cannot be known."""
    visible = ChainMap(frame.f_locals, frame.f_globals, frame.f_builtins)
    waiting = list(map(visible.get, names.split()))
    copy: list[Any] = []
    places: dict[int, int] = {}
    for value in waiting:
        if value is None or type(value) in (bool, int, str, bytes, range):
            copy += [type(value), value]
        elif type(value) is float:
            copy.append(repr(value))
        elif id(value) in places:  # two names for one list are not the same as two equal lists
            copy.append(places[id(value)])
        else:
            places[id(value)], parts = len(copy), _parts(value)
            if parts is None or len(waiting) + len(parts) > _MOST_VALUES:
                return None
            copy += [id(value) if callable(value) else id(type(value)), len(parts)]
            waiting += parts
    return copy


def _parts(value: Any) -> list[Any] | None:
    """What a value holds or can reach. None for dice, clocks, iterators and all else unknown."""
    kind = type(value)
    if kind in (list, tuple, set, frozenset, dict) or (is_ours(value) and isinstance(value, tuple)):
        if len(value) > _MOST_VALUES:
            return None
        return [*value, *value.values()] if kind is dict else list(value)
    if value is math or value is CHANCE:
        return []
    if kind in (BuiltinFunctionType, type) and value.__module__ in ("builtins", "math"):
        return None if value.__name__ in _UNSTEADY else []
    if kind is FunctionType and is_learners(value.__globals__):
        parts = _named_by(value) + [held for _, held in closed_over(value)]
        return [*parts, value.__defaults__, value.__kwdefaults__, vars(value)]
    if kind is type:
        if is_our_module(value.__module__):
            return [] if hasattr(value, "succ") else None
        own = [part for name, part in vars(value).items() if name[:2] != "__" or callable(part)]
        return [*own, *value.__bases__]
    if issubclass(kind, Wrapper):
        return [value.inner]
    is_plain = all(base.__module__ != "builtins" for base in kind.__mro__[:-1])
    return [kind, vars(value)] if is_plain and kind.__dictoffset__ else None


def _named_by(function: Any) -> list[Any]:
    """The values of the names in a function. An `import` could bring in anything at all."""
    if any(step.opname == "IMPORT_NAME" for _, step in instructions(function.__code__)):
        return [NotImplemented]
    visible = ChainMap(function.__globals__, function.__builtins__)
    return list(map(visible.get, names_in(function.__code__) - {TICK, CLOCK, DUE, LAP}))


def _has_company() -> bool:
    """Whether a thread of the learner's is running, which could change what the loop waits for."""
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        job = getattr(thread, "_target", None) or getattr(thread, "function", thread.run)
        is_worker = thread.name.startswith("ThreadPoolExecutor")
        if is_worker or is_learners(getattr(job, "__globals__", vars(threading))):
            return True
    return False
