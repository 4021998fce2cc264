"""Sets up the browser's kernel. web/kernel.js calls this before the first cell runs."""

import builtins
import os
import sys
import time
from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from coursekit.tutor.lesson.cells import guard_cells
from coursekit.tutor.lesson.new_kernel import prepare
from coursekit.tutor.lesson.short_errors import shorten_errors
from gamelib import limits
from gamelib.game import GameError

# With the usual 1,000, endless recursion under @cache overflows the browser's own stack, which
# kills the kernel. In Chromium that can happen from a depth of about 560.
RECURSION_LIMIT = 450


def set_up(page: str, synchronise: Callable[[], Awaitable[None]]) -> None:
    """`page` is the notebook's file. `synchronise` matches the files to the browser's store."""
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # it is large, so the site does without it
    import_module("tqdm").tqdm.monitor_interval = 0  # that would need a thread
    sys.setrecursionlimit(RECURSION_LIMIT)
    limits.DEPTH = RECURSION_LIMIT  # so that no cell can raise it
    os.environ["JPY_SESSION_NAME"] = page
    shorten_errors(shell)
    guard_cells(shell)  # from the very first cell, since nothing else here can stop one
    prepare()
    keyboard, run, started = _Keyboard(shell), shell.kernel.run, False

    async def run_cell(code: str) -> Any:
        nonlocal started
        if not started:
            started = True
            os.chdir(Path(page).parent)
        builtins.input = keyboard.ask  # the kernel puts its own back before each cell
        await synchronise()
        try:
            return await run(code)
        finally:
            await synchronise()

    shell.kernel.run = run_cell


class _Keyboard:
    """`input`. A browser's "CPU time" is really the clock, so time spent typing is taken off it."""

    def __init__(self, shell: Any) -> None:
        self.shell, self.waited = shell, 0.0
        clock = time.process_time
        time.process_time = lambda: clock() - self.waited

    def ask(self, prompt: object = "") -> str:
        asked = time.monotonic()
        typed = self.shell.input(str(prompt))
        self.waited += time.monotonic() - asked
        if not isinstance(typed, str):
            raise GameError(
                "This page cannot ask you to type. Reload it and try again. If that does not "
                "help, use the buttons: typing needs an address that starts with https, and a "
                "window that is not private."
            )
        return typed
