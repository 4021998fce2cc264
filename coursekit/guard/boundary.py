"""The way into a learner's code. What fails inside it is theirs, and what runs away is stopped."""

import math
import sys
import threading
import traceback
from collections.abc import Callable
from functools import partial, wraps
from time import monotonic
from types import FrameType
from typing import Any, NoReturn, ParamSpec, TypeVar

from coursekit.guard.budgets import ENDLESS_LOOP, Budget, Verdict
from coursekit.guard.instrument import add_ticks
from coursekit.guard.stuck import Trial
from coursekit.guard.ticks import MOMENT, steps
from gamelib import limits, origin
from gamelib.game import GameError

Given = ParamSpec("Given")
Result = TypeVar("Result")

# A learner can hand bad arguments to a game or a rule. These parts check theirs first.
_MACHINERY = (
    "coursekit.tutor.",
    "coursekit.guard.",
    "coursekit.reading.",
    "coursekit.views.pictures.",
    "coursekit.views.tracing.",
    "gamelib.solvers.",
)
# Our code calls these without meaning to, as when it looks a learner's state up in a table.
_UNASKED = ("__eq__", "__hash__", "__lt__", "__repr__", "__str__")
_BETWEEN_TRIALS = (0.1, 500_000)  # seconds or steps, whichever comes first

_stopped: dict[FrameType, Verdict] = {}  # by the frame of `call` or `supervise` that must end


class Stop(BaseException):
    """Unwinds a learner's code. If that code catches it, its next tick raises another."""


class Runaway(GameError):
    """A learner's code was stopped. The message says why, and where."""

    learners_fault = True

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(f"{verdict.why}\n{verdict.where}".strip())
        self.verdict = verdict


def call(
    function: Callable[..., Any],
    *arguments: Any,
    seconds: float | None = None,
    whole_cell: bool = False,
) -> Any:
    """Call a learner's function. Its errors pass through, marked for `is_learners_fault`.

    With no `seconds`, it has limits.RULE_STEPS. A look reads the budget from this frame, so a
    call that ends in good time costs almost nothing.
    """
    if seconds is not None:
        add_ticks(function)
    first_step = steps.count()  # noqa: F841
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        vars(error)["learners_fault"] = is_learners_fault(error)
        raise
    finally:
        if _stopped:
            _end(sys._getframe())


def supervise(job: Callable[[], Result]) -> Result:
    """Run a job of ours, which has no budget, and guard each call that it makes to a learner."""
    depth = sys.getrecursionlimit()
    _limit_depth()
    steps.start_afresh()
    try:
        return job()
    finally:
        _limit_depth()  # Pyodide loses count of its depth if a cell ends with another limit
        if depth > limits.DEPTH:
            sys.setrecursionlimit(depth)
        if _stopped:
            _end(sys._getframe())


def supervised(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """For a public function that is handed a learner's code, perhaps from a file or a bare cell."""

    @wraps(function)
    def run(*arguments: Given.args, **options: Given.kwargs) -> Result:
        add_ticks(*arguments, *options.values())
        return supervise(partial(function, *arguments, **options))

    return run


def is_learners_fault(error: BaseException) -> bool:
    """Whether an error came out of a learner's code."""
    if hasattr(error, "learners_fault"):
        return bool(error.learners_fault)
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not any(frame.f_code in _CALLS for frame in frames):
        return False
    if isinstance(error, GameError):
        return True
    if isinstance(error, RecursionError):
        return origin.is_learners_recursion(error)
    for frame in reversed(frames):
        module = str(frame.f_globals.get("__name__"))
        if frame.f_code in _CALLS or origin.is_learners(frame.f_globals):
            break
        if origin.is_our_module(module):
            return not module.startswith(_MACHINERY)
    return True


_CALLS = (call.__code__, origin.call.__code__)


def _limit_depth() -> None:
    """Past this depth, Python's own stack may overflow, which ends the kernel."""
    if sys.getrecursionlimit() > limits.DEPTH:
        sys.setrecursionlimit(limits.DEPTH)


def _end(frame: FrameType) -> None:
    if verdict := _stopped.pop(frame, None):
        raise Runaway(verdict) from None


class _Lookout(threading.local):
    """Finds the calls that are under way in one thread, and keeps a budget for each."""

    def __init__(self) -> None:
        self.budgets: dict[FrameType, Budget] = {}
        self.next_look = self.last_step = 0.0
        self.next_trial = (0.0, 0.0)

    def look(self, top: FrameType) -> float:
        now, count = monotonic(), steps.count()
        if now > self.next_look or count >= self.last_step:
            self.next_look = 0  # in case it raises
            if self._judge(_stack(top)):
                is_due = now > self.next_trial[0] or count > self.next_trial[1]
                if is_due and not steps.lap_watcher:
                    self._begin_trial(now, count)
                _limit_depth()
            self.last_step = min((b.last_step for b in self.budgets.values()), default=math.inf)
            self.next_look = monotonic() + MOMENT
        return self.last_step - count

    def _judge(self, frames: list[FrameType]) -> bool:
        """Stop the outermost call that has run away. False if nothing here is under guard."""
        guard, found = None, []
        for place, frame in enumerate(frames):
            code = frame.f_code
            if code is call.__code__ or code is supervise.__code__:
                guard = frame
                if frame in _stopped:
                    raise Stop
            if not guard:
                continue
            is_unasked = code.co_name in _UNASKED and guard.f_code is supervise.__code__
            if is_unasked or code is call.__code__ or code is origin.call.__code__:
                found.append((place, frame, guard))
        self.budgets = {frame: self.budgets.get(frame) or _budget(frame) for _, frame, _ in found}
        for place, frame, guard in found:
            inside = frames[place + (frame.f_code.co_name == "call") :]
            if verdict := self.budgets[frame].judge(inside, frame is not found[-1][1]):
                self._stop(guard, verdict)
        return guard is not None

    def _begin_trial(self, now: float, count: int) -> None:
        trial = Trial()

        def on_lap(top: FrameType, line: int, names: str | None) -> None:
            is_endless = trial.proves_endless(top, line, names)
            if is_endless or trial.is_over:
                steps.lap_watcher = None
            codes = (call.__code__, supervise.__code__)
            if is_endless and (guards := [f for f in _stack(top) if f.f_code in codes]):
                self._stop(guards[-1], Verdict(ENDLESS_LOOP, origin.quote_line(top.f_code, line)))

        steps.lap_watcher = on_lap
        self.next_trial = (now + _BETWEEN_TRIALS[0], count + _BETWEEN_TRIALS[1])

    def _stop(self, guard: FrameType, verdict: Verdict) -> NoReturn:
        _stopped[guard] = verdict
        self.next_look, self.next_trial = 0, (0, 0)
        raise Stop


def _budget(frame: FrameType) -> Budget:
    if frame.f_code is not call.__code__:
        return Budget(steps.count())
    given = frame.f_locals
    return Budget(given["first_step"], given["seconds"], given["whole_cell"])


def _stack(frame: FrameType | None) -> list[FrameType]:
    """The calls that led to a frame, outermost first."""
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


steps.watcher = _Lookout().look
