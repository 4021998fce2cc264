"""Looks at the stack fifty times a second, and stops a call that has run away.

A thread does the looking, so the learner's code runs at full speed. Pyodide has no threads, so
there sys.monitoring interrupts the learner's own functions and loops, and looks from inside.
"""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import CodeType, FrameType
from typing import Any, TypeVar

from coursekit.guard.loops import has_a_loop
from coursekit.guard.timing import Timer, Verdict
from gamelib.game import METHODS
from gamelib.origin import is_learners
from gamelib.solvers.memory import bytes_in_use

Function = TypeVar("Function", bound=Callable[..., Any])

_TICK = 0.02  # seconds between looks
_IDLE_TICKS = 25  # with nothing to watch, before it goes to sleep
_TOOL = 4  # a slot of sys.monitoring that Python keeps for nobody

awake = False
verdicts: dict[FrameType, Verdict] = {}  # by the frame of the boundary to be stopped
_timers: dict[FrameType, Timer] = {}
_boundary: CodeType | None = None
_lock = threading.RLock()


class Stop(BaseException):
    """Not an Exception, so that `except Exception` in a learner's code lets it through."""

    def __del__(self) -> None:
        # If a bare `except:` swallowed this, have the learner's next line raise it again.
        frames = _stack(sys._getframe()) if verdicts else []
        for place, frame in enumerate(frames):
            if frame in verdicts:
                for inner in frames[place + 1 :]:
                    if is_learners(inner.f_globals):
                        inner.f_trace = _stop_at_next_line
                        sys.settrace(_ignore)


def boundary(function: Function) -> Function:
    """Name the function whose calls are watched."""
    global _boundary
    _boundary = function.__code__
    return function


def wake() -> None:
    """Start looking."""
    global awake
    with _lock:
        if not awake:
            awake = True
            try:
                threading.Thread(target=_look_from_outside, daemon=True).start()
            except RuntimeError:
                _look_from_inside()
            else:  # loading these during a look would give runaway code many more turns
                bytes_in_use()
                import_module("ctypes")


def collect(frame: FrameType) -> Verdict | None:
    """The verdict on a call that is ending, if it has one. No Stop for it arrives after this."""
    with _lock:
        # Any call lets in a Stop that is on its way, perhaps for an outer call. It must land here:
        # under a profiler it could land just as the lock is let go, which would keep it for ever.
        _ignore()
        if frame not in verdicts:
            return None
        _timers.pop(frame, None)
        if sys.gettrace() is _ignore:
            sys.settrace(None)
        return verdicts.pop(frame)


def _look_from_outside() -> None:
    global awake
    idle = 0
    while True:
        time.sleep(_TICK)
        with _lock, _no_collecting():
            awake = idle < _IDLE_TICKS  # first, so that a call that starts now wakes a new thread
            for thread in _judge(sys._current_frames()):
                _send_stop(thread)
            idle = 0 if _timers else idle + 1
            if not awake and not _timers:
                return
            awake = True


def _look_from_inside() -> None:
    monitoring: Any = getattr(sys, "monitoring")  # noqa: B009 (Python 3.11 has none)
    countdown, next_look, last_count = 0, 0.0, 0.0

    def on_event(code: CodeType, start: int, end: int = 0) -> Any:  # the hot path
        nonlocal countdown
        countdown -= 1
        return None if countdown > 0 else look(code, start < end)

    def look(code: CodeType, jumps_forward: bool) -> Any:
        global awake
        nonlocal countdown, next_look, last_count
        top = sys._getframe(2)
        if jumps_forward or not is_learners(top.f_globals):
            return monitoring.DISABLE
        if code.co_name in METHODS and not has_a_loop(code):  # tiny, and called millions of times
            return monitoring.DISABLE
        now = time.monotonic()
        countdown = 17 if now < last_count + _TICK else 0  # a slow loop is seen each time round
        last_count = now
        if now > next_look:
            next_look = now + _TICK
            if _judge({0: top}):
                raise Stop
            if not _timers:
                awake = False
                monitoring.set_events(_TOOL, 0)
        return None

    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "gamelib")
    for event in (monitoring.events.JUMP, monitoring.events.PY_START):
        monitoring.register_callback(_TOOL, event, on_event)
    monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)


def _judge(tops: dict[int, FrameType]) -> set[int]:
    """Look at each call under way, and return the threads that must be stopped."""
    running, doomed = {}, set()
    for thread, top in tops.items():
        frames = _stack(top)
        for place, frame in enumerate(frames[:-1]):
            if frame.f_code is _boundary:
                given = frame.f_locals
                timer = _timers.get(frame) or Timer(given["seconds"], given["whole_cell"])
                running[frame] = timer
                if verdict := timer.look(frames[place + 1 :]):
                    # From here on the call cannot end without `collect`, which waits for the lock.
                    verdicts[frame] = verdict
                    if frame in _stack(sys._current_frames().get(thread) if thread else top)[:-1]:
                        doomed.add(thread)
                    else:  # it ended while we were looking
                        del verdicts[frame]
    _timers.clear()
    _timers.update(running)
    return doomed


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Python 3.11 may collect garbage in the middle of reading another thread's frame.

    That can let the other thread run on and free the frame, which hangs or crashes Python.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _stack(frame: FrameType | None) -> list[FrameType]:
    """The calls that led to a frame, outermost first."""
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def _send_stop(thread: int) -> None:
    """This cannot be taken back: withdrawing it hangs Python 3.11 while a search is recorded."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stop))


def _stop_at_next_line(frame: FrameType, event: str, _: Any) -> Any:
    if event == "line":
        raise Stop
    return _stop_at_next_line


def _ignore(*_: Any) -> None:
    return None


def _after_fork() -> None:
    global awake, _lock
    awake, _lock = False, threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
