"""The one way into a learner's code. What fails inside it is theirs, and all else is ours."""

import sys
import traceback
from collections.abc import Callable
from typing import Any

from coursekit.guard import watchdog
from coursekit.guard.timing import Verdict
from gamelib.game import GameError
from gamelib.origin import is_learners, learners_places

# A learner can hand bad arguments to a game or a rule. These parts check theirs first.
_MACHINERY = (
    "coursekit.tutor.",
    "coursekit.guard.",
    "coursekit.reading.",
    "coursekit.views.pictures.",
    "coursekit.views.tracing.",
    "gamelib.solvers.",
)


class Runaway(GameError):
    """A learner's code was stopped. The message says why, and where."""

    learners_fault = True

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(f"{verdict.why}\n{verdict.where}".strip())
        self.verdict = verdict


@watchdog.boundary
def call(
    function: Callable[..., Any],
    *arguments: Any,
    seconds: float | None = None,
    whole_cell: bool = False,
) -> Any:
    """Call a learner's function. Its errors pass through, marked for `is_learners_fault`.

    The watchdog reads `seconds` and `whole_cell` from this frame, so a call that ends in good
    time costs almost nothing. With no `seconds`, it has limits.RULE_SECONDS.
    """
    if not watchdog.awake:
        watchdog.wake()
    try:
        try:
            return function(*arguments)
        finally:
            if watchdog.verdicts and (verdict := watchdog.collect(sys._getframe())):
                raise Runaway(verdict) from None
    except watchdog.Stop:  # it is meant for an outer call, or it arrived just as this one ended
        if verdict := watchdog.collect(sys._getframe()):
            raise Runaway(verdict) from None
        raise
    except (Exception, SystemExit) as error:
        if not hasattr(error, "learners_fault"):
            vars(error)["learners_fault"] = _began_with_the_learner(error)
        raise


def is_learners_fault(error: BaseException) -> bool:
    """Whether an error came out of a learner's code."""
    return getattr(error, "learners_fault", False)


def _began_with_the_learner(error: BaseException) -> bool:
    if isinstance(error, GameError):
        return True
    if isinstance(error, RecursionError):  # or else our own search used up the stack
        return len(learners_places(error)) > 50
    _, *frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    for frame in reversed(frames):
        module = str(frame.f_globals.get("__name__"))
        if is_learners(frame.f_globals) or module.startswith(("gamelib.", "coursekit.")):
            return not module.startswith(_MACHINERY)
    return True
