"""Finds the `while` loop that a learner's code is in, and sees whether it is getting anywhere."""

import ast
from functools import lru_cache
from types import CodeType, FrameType, ModuleType
from typing import Any

from coursekit.reading.source import cell_tree, function_tree, loops_in
from gamelib.game import METHODS
from gamelib.origin import is_learners, is_ours, quote_line

_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "datetime", "now"}
_MOST_VALUES = 2_000  # that are compared from one look to the next


class Loops:
    """The loops seen in one call. Times are the call's own CPU seconds."""

    def __init__(self) -> None:
        self.since: dict[tuple[FrameType, int], float] = {}  # by frame and line of the `while`
        self.stuck_at = ""
        self._variables: Any = None
        self._changed = 0.0
        self._callee: FrameType | None = None
        self._locals: dict[FrameType, dict[str, Any]] = {}

    def look(self, frames: list[FrameType], now: float) -> None:
        own = [frame for frame in frames[-100:] if is_learners(frame.f_globals)]
        loops = [(frame, line) for frame in own for line in _loops_round(frame)]
        self.since = {loop: self.since.get(loop, now) for loop in loops}
        variables = callee = None
        if loops:
            frame, line = loops[-1]
            deeper = frames[frames.index(frame) + 1 :]
            callee = deeper[0] if deeper else None
            # A helper might be changing something out of sight. A game's rules may not.
            hidden = any(f in own and f.f_code.co_name not in METHODS for f in deeper)
            if not hidden and (callee is None or callee is not self._callee):
                variables = _variables(frame, self._locals_of(frame, frames))
                self.stuck_at = quote_line(frame.f_code, line)
        if variables is None or variables != self._variables:
            self._changed = now
        self._variables, self._callee = variables, callee

    def unchanged_for(self, now: float) -> float:
        """How long the innermost loop has been going round with all its variables the same."""
        return now - self._changed

    def lasting(self, before: float) -> str:
        """The innermost function's loops that have been running since before this time."""
        old = [loop for loop, since in self.since.items() if since <= before]
        return "\n".join(quote_line(f.f_code, line) for f, line in old if f is old[-1][0])

    def _locals_of(self, frame: FrameType, running: list[FrameType]) -> dict[str, Any]:
        """Up to Python 3.12, reading f_locals drops the values that it gave last time.

        Freeing one can let the frame's own thread run on, which crashes Python. So hold them.
        """
        fresh = {} if frame.f_code.co_name == "<module>" else dict(frame.f_locals)
        self._locals = {f: old for f, old in self._locals.items() if f in running} | {frame: fresh}
        return fresh


def line_of(frame: FrameType) -> int:
    """The line that a frame is on. The jump back to the top of a loop may have none of its own."""
    earlier = (line for start, _, line in frame.f_code.co_lines() if start <= frame.f_lasti)
    return frame.f_lineno or [frame.f_code.co_firstlineno, *filter(None, earlier)][-1]


@lru_cache(maxsize=256)
def has_a_loop(code: CodeType) -> bool:
    """Whether a function has a `for` or `while` statement, or may have."""
    tree = function_tree(code)
    return not tree or bool(loops_in(tree))


def _loops_round(frame: FrameType) -> list[int]:
    line = line_of(frame)
    return [first for first, last in _while_loops(frame.f_code) if first <= line <= last]


def _while_loops(code: CodeType) -> list[tuple[int, int]]:
    inside = range(code.co_firstlineno, 10**9) if code.co_name != "<module>" else range(10**9)
    loops = _spans(cell_tree(code))
    # A comprehension or a lambda inside a loop is not running that loop itself.
    anonymous = code.co_name.startswith("<") and code.co_name != "<module>"
    return [] if anonymous else [span for span in loops if span[0] in inside]


@lru_cache(maxsize=64)
def _spans(tree: ast.Module | None) -> list[tuple[int, int]]:
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)] if tree else []
    return sorted((loop.lineno, loop.end_lineno or loop.lineno) for loop in loops)


def _variables(frame: FrameType, own: dict[str, Any]) -> Any:
    """A copy of all that a frame can see and change, or None if that cannot be known."""
    code = frame.f_code
    if _CLOCKS & set(code.co_names):
        return None
    waiting = [*map(frame.f_globals.get, code.co_names), *own.values()]
    copy: list[Any] = [frame]
    for value in waiting:
        if len(waiting) > _MOST_VALUES:
            return None
        if value is None or type(value) in (bool, int, float, str, range):
            copy.append(value)
        elif isinstance(value, list | tuple | set | frozenset | dict):
            if len(value) > _MOST_VALUES:
                return None
            copy.append(len(value))
            waiting += list(value.items() if isinstance(value, dict) else value)
        elif callable(value) or isinstance(value, ModuleType) or _is_our_game(value):
            copy.append(id(value))
        elif type(value).__module__ not in ("builtins", "itertools") and hasattr(value, "__dict__"):
            waiting.append(dict(vars(value)))
        else:
            return None
    return copy


def _is_our_game(value: Any) -> bool:
    return is_ours(value) and hasattr(value, "succ")
