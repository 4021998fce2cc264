"""Runs a learner's code so that a crash, an endless loop or a flood of print does no harm."""

import dis
import io
import linecache
import math
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from threading import RLock
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from gamelib import limits
from gamelib.game import GameError, is_learners

# JupyterLab may handle a click while a cell runs, and both would swap sys.stdout.
_ONE_AT_A_TIME = RLock()
_PROGRESS = 30  # different positions that show a search is getting somewhere


@dataclass
class Problem:
    """Why code did not finish. `kind` is "runaway", "crash" or "not-started"."""

    kind: str
    what: str
    where: str = ""
    error: BaseException | None = None

    def __str__(self) -> str:
        return f"{self.what}\n{self.where}".strip()


@dataclass
class Outcome:
    """What came of running some code."""

    value: Any = None
    problem: Problem | None = None
    printed: str = ""
    rolled_dice: bool = False


def guarded(code: Callable[[], Any], patience: float = limits.BUSY_SECONDS) -> Outcome:
    """Run code(). Stop it after a second, or after `patience` if it keeps finding positions."""
    outcome, printed, guard = Outcome(), _ShortOutput(), _Guard(patience)
    with _ONE_AT_A_TIME, redirect_stdout(printed), redirect_stderr(printed):
        before = sys.gettrace()
        try:
            try:
                sys.settrace(guard.on_call)
                outcome.value = code()
            finally:
                guard.armed = False
                sys.settrace(before)
        except (Exception, SystemExit, _Stop) as error:
            outcome.problem = _problem(error)
    if guard.problem:
        outcome.value, outcome.problem = None, guard.problem
    outcome.printed, outcome.rolled_dice = printed.getvalue(), guard.rolled_dice
    return outcome


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in the learner's code lets it through."""

    def __init__(self, guard: "_Guard") -> None:
        self.guard = guard

    def __del__(self) -> None:
        # Raising switches tracing off. If a bare `except:` swallowed us, switch it on again.
        if self.guard.armed:
            self.guard.rearm(sys._getframe(1))


class _Guard:
    """The trace functions. They run for every call and line, so most of the time they do little."""

    def __init__(self, patience: float) -> None:
        now = monotonic()
        self.patience, self.last_chance = patience, now + patience
        self.deadline, self.next_check, self.next_look = now + limits.STUCK_SECONDS, now, now
        self.most_bytes = _peak_bytes() + limits.RUNAWAY_BYTES if patience < math.inf else math.inf
        self.seen: set[str] = set()
        self.calls = 0
        self.armed, self.rolled_dice = True, False
        self.problem: Problem | None = None
        self.on_line = self._on_line  # bound once: it is returned for every line

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code, now = frame.f_code, monotonic()
        if now > self.next_check and code.co_filename != __file__:
            self.check(frame, now)
        if code.co_name == "succ" and now >= self.next_look and code.co_argcount >= 2:
            self.note_progress(frame.f_locals.get(code.co_varnames[code.co_argcount - 2]), now)
        if not _is_learners(code.co_filename):
            self.rolled_dice = self.rolled_dice or code.co_filename == random.__file__
            return None
        self.calls += 1
        if not self.calls % 16 and not _has_headroom():
            self.stop_recursion(frame)
        if _jumps_to_itself(code):
            frame.f_trace_opcodes = True
        return self.on_line

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if (now := monotonic()) > self.next_check and event != "exception":
            self.check(frame, now)
        return self.on_line

    def note_progress(self, state: Any, now: float) -> None:
        self.seen.add(repr(state))
        if len(self.seen) >= _PROGRESS:
            self.seen.clear()
            self.next_look = now + 0.1
            self.deadline = max(self.deadline, min(now + limits.STUCK_SECONDS, self.last_chance))

    def check(self, frame: FrameType, now: float) -> None:
        if not self.armed:
            return
        if self.problem is None:
            if _peak_bytes() > self.most_bytes:
                what = "Your code was filling the memory, so it was stopped."
            elif now <= self.deadline:
                self.next_check = now + 0.01
                return
            elif now > self.last_chance and self.patience > limits.STUCK_SECONDS:
                what = (
                    f"Your code was still searching after {self.patience:g} seconds, so it was "
                    "stopped."
                )
            else:
                what = "Your code ran for too long, so it was stopped."
            self.problem = Problem(
                "runaway", f"{what} Does a loop never end?", _last_line(_stack(frame))
            )
        raise _Stop(self)

    def stop_recursion(self, frame: FrameType) -> None:
        """Get in before a RecursionError, which would switch tracing off, and can be caught."""
        places = _stack(frame)
        if sum(_is_learners(caller.f_code.co_filename) for caller, _ in places) > 50:
            self.problem, self.next_check = _endless_recursion(places), 0
            raise _Stop(self)

    def rearm(self, frame: FrameType) -> None:
        for caller, _ in _stack(frame):
            caller.f_trace = self.on_line
        sys.settrace(self.on_call)


def _stack(frame: FrameType) -> list[tuple[FrameType, int]]:
    """The calls made since `guarded`, outermost first."""
    inside = takewhile(
        lambda place: place[0].f_code.co_filename != __file__, traceback.walk_stack(frame)
    )
    return list(inside)[::-1]


def _has_headroom(calls: int = 100) -> bool:
    try:
        return not calls or _has_headroom(calls - 1)
    except RecursionError:
        return False


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


_is_learners = lru_cache(maxsize=1024)(is_learners)


@lru_cache(maxsize=1024)
def _jumps_to_itself(code: CodeType) -> bool:
    """A one-line `while True: pass` never starts a new line, so it is traced by instruction."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


class _ShortOutput(io.StringIO):
    def write(self, text: str) -> int:
        room = limits.PRINTED - self.tell()
        if room >= 0:
            super().write(text[:room])
            if len(text) > room:
                super().write("\n... (the rest of the printing was cut short)")
        return len(text)


def _endless_recursion(places: list[tuple[FrameType, int]]) -> Problem:
    what = (
        "Your function called itself again and again and never came back. Does it stop at "
        "an end state, and does each call get the next state?"
    )
    # The deepest call stopped wherever it happened to be, so quote one from the middle.
    return Problem("runaway", what, _last_line(places[: len(places) // 2]))


def _problem(error: BaseException) -> Problem:
    places = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, RecursionError):
        return _endless_recursion(places)
    where, error = _last_line(places), error.with_traceback(None)
    if isinstance(error, NotImplementedError):
        return Problem("not-started", "This part is not written yet.", where, error)
    name = "" if isinstance(error, GameError) else f"{type(error).__name__}: "
    return Problem("crash", f"Your code stopped with an error. {name}{error!s:.400}", where, error)


def _last_line(places: list[tuple[FrameType, int]]) -> str:
    for frame, number in reversed(places):
        generated = str(frame.f_globals.get("__name__")).startswith("gamelib.")  # by dataclasses
        if is_learners(frame.f_code.co_filename) and not generated:
            return quote_line(frame.f_code.co_filename, frame.f_code.co_name, number)
    return ""


def quote_line(filename: str, name: str, number: int | None) -> str:
    text = linecache.getline(filename, number or 0).strip()
    return f"Line {number}, in {name}" + (f": {text}" if text else "")
