"""Guards every cell of a lesson: against running away, floods of print, and stale code."""

import ast
import sys
from functools import partial
from typing import Any

from coursekit.display import ORANGE, Block, panel, prose, show
from coursekit.guard.boundary import call
from coursekit.reading.stale import stale_part
from gamelib import limits


def guard_cells(shell: Any) -> None:
    """Turn all three on for this IPython, unless they are on already."""
    if _cap_printing in shell.events.callbacks["pre_run_cell"]:
        return
    # IPython runs each statement with `exec`, and has no hook round that call.
    run_code = getattr(shell.run_code, "__func__", None)
    if run_code:
        run_code.__globals__["exec"] = partial(call, exec, whole_cell=True)
    shell.events.register("pre_run_cell", _cap_printing)
    shell.events.register("post_run_cell", _uncap_printing)
    shell.events.register("post_run_cell", partial(_warn_of_stale_code, shell))


class _CappedOutput:
    """Passes on the first lines that a cell prints. A flood would freeze the page."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self.lines, self.letters = limits.CELL_LINES, 100 * limits.CELL_LINES

    def write(self, text: str) -> int:
        if self.lines > 0 and self.letters > 0:
            kept = "".join(text[: self.letters].splitlines(keepends=True)[: self.lines])
            self.lines -= kept.count("\n")
            self.letters -= len(kept)
            self.stream.write(kept)
            if self.lines <= 0 or self.letters <= 0:
                self.stream.write(
                    "\n... This cell has printed a great deal, so the rest is not shown. "
                    "Is there a print inside a long loop?\n"
                )
        return len(text)

    def flush(self) -> None:
        if self.lines > 0 and self.letters > 0:
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def _cap_printing(_: Any) -> None:
    _uncap_printing(None)
    sys.stdout, sys.stderr = _CappedOutput(sys.stdout), _CappedOutput(sys.stderr)


def _uncap_printing(_: Any) -> None:
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), _CappedOutput):
            setattr(sys, name, stream.stream)


def _warn_of_stale_code(shell: Any, result: Any) -> None:
    source = result.info.raw_cell if result else ""
    try:
        nodes = ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return
    names = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))
    if "check" in names:  # its verdict says so
        return
    for name in names:
        if advice := stale_part(shell.user_ns.get(name), name):
            show(Block(panel(ORANGE, prose(f"⚠ {advice}")), advice))
            return
