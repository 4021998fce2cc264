"""Helps a learner whose kernel has not yet run the lesson's first cell."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from coursekit.display import notebook_shell
from coursekit.tutor.lesson.short_errors import shorten_errors

RUN_ABOVE = "Run → Run All Above Selected Cell"
_FORGOTTEN = [
    "Python needs the cells above. It forgets them each time that it starts. Your typing is safe.",
    f"In the menu at the top, choose {RUN_ABOVE}.",
    "If this message is still here after that, run this cell again.",
]


def prepare() -> None:
    """Set up a kernel that has just started, if its notebook is a lesson."""
    shell = notebook_shell()
    try:
        page = Path(os.environ["JPY_SESSION_NAME"]).read_bytes()
    except (KeyError, OSError):
        return
    if shell is None or not re.search(rb"(?s)from gamelib import.*start_lesson\(", page):
        return
    shorten_errors(shell)  # the first cell can go wrong too, as with name=Ada
    show_as_usual = shell.showtraceback

    def show_error(*arguments: Any, **options: Any) -> None:
        error = sys.exception()
        if isinstance(error, NameError) and "check" not in shell.user_ns:
            shell._showtraceback(NameError, error, _FORGOTTEN)
        else:
            show_as_usual(*arguments, **options)

    shell.showtraceback = show_error
