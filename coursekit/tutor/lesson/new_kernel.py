"""Sets up a kernel that has just started, so that a slip in a lesson's first cell is explained."""

import os
from contextlib import suppress
from pathlib import Path

from coursekit.display import notebook_shell
from coursekit.tutor.lesson.short_errors import shorten_errors


def prepare() -> None:
    """Turn on short errors, if the kernel's notebook is a lesson."""
    with suppress(KeyError, OSError):
        page = Path(os.environ["JPY_SESSION_NAME"]).read_bytes()
        if b"start_lesson(" in page and (shell := notebook_shell()):
            shorten_errors(shell)
