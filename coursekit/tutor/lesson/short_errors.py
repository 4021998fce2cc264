"""Shows an error in a cell as a few helpful lines, with the full traceback folded away."""

import re
import sys
import traceback
import warnings
from typing import Any

from coursekit.course import place
from coursekit.display import GREY, RED, Block, folded, panel, prose, show
from coursekit.guard.attempts import Problem
from gamelib.game import GameError

_FRAMES = 30  # of the full traceback, counting from the error


def shorten_errors(shell: Any) -> None:
    """Take over each of the ways in which this IPython shows an error."""

    def show_error(exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        error = exc_tuple[1] if isinstance(exc_tuple, tuple) else sys.exception()
        error = error or getattr(sys, "last_value", None)
        if error is None:
            return
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        told, details = in_short(error), ""
        if not isinstance(error, KeyboardInterrupt | GameError | SyntaxError):
            full = "".join(traceback.format_exception(error, limit=-_FRAMES))
            details = folded("The full traceback", full[-6_000:])
        bold = re.sub(r"`([^`\n]+)`", "\x1b[1m\\1\x1b[22m", told)
        shell._showtraceback(type(error), error, bold.splitlines())
        if place():  # the course's page shows this in place of Jupyter's pink box
            colour = GREY if isinstance(error, KeyboardInterrupt) else RED
            details = f'<div class="gl-error">{panel(colour, prose(told) + details)}</div>'
        if details:
            show(Block(details, ""))

    # Python prints these raw and several times over, above the reply to the same slip.
    warnings.filterwarnings("ignore", category=SyntaxWarning)
    shell.showtraceback = shell.showsyntaxerror = shell.showindentationerror = show_error


def in_short(error: BaseException) -> str:
    """What happened, where, and what to try."""
    if isinstance(error, KeyboardInterrupt):
        return "You stopped this cell. Nothing is lost."
    problem = Problem(error)
    if not isinstance(error, GameError) and not getattr(error, "learners_fault", True):
        ours = (
            "The course's own code failed here. If what you gave it is right, the fault is the "
            "course's and not yours: please tell your teacher."
        )
        return "\n".join(filter(None, [ours, problem.where, problem.python_says]))
    return str(problem)
