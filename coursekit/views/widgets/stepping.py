"""step: replay a recorded search, one call at a time."""

from typing import Any

from coursekit.guard.attempts import safely
from coursekit.views.tracing.watch import Watched
from coursekit.views.widgets.frames import Frames
from coursekit.views.widgets.live import Live
from gamelib import limits
from gamelib.game import GameError, State, TooBig


class Stepper(Live):
    """A replay. The page is sent all of it at once, so stepping never waits for the kernel."""

    script = "stepper.js"

    def __init__(self, run: Watched) -> None:
        super().__init__()
        if run.problem and run.problem.kind == "not-started":
            self.summary = str(run.problem)
            self.say(self.summary)
            return
        self.view = safely(lambda: Frames(run).view())
        if not run.problem and run.warning():
            self.say(run.warning())
        steps = f"{len(self.view['steps'])} steps to replay."
        self.summary = f"{steps} {run.summary()} {run.warning()}".strip()
        self.still = safely(run.picture).html()


def step(function: Any, game: Any, state: State = None, *, seconds: float | None = None) -> Stepper:
    """Replay a search: the tree, the line of code, the variables, and a sentence for each step."""
    too_big = TooBig(
        f"This search enters more than {limits.STEPPED} positions, too many to step through. "
        "Start nearer the end of the game, or use watch to see the finished tree."
    )
    try:  # it may run on well past the limit, which shows whether it is big or only repeating
        run = Watched(function, game, state, 20 * limits.STEPPED, seconds, in_writing=True)
    except TooBig:
        raise too_big from None
    if run.broken_rules:
        raise GameError(str(run.problem))
    if len(run.visits) > limits.STEPPED:
        raise TooBig(f"{too_big}\n{run.warning()}".strip())
    return Stepper(run)
