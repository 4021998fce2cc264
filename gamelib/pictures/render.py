"""Turns DOT into SVG, with whichever Graphviz this machine has."""

import os
import shutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_GRAPHVIZ = Lock()  # it keeps global state, and a click can be handled while a cell runs


def to_svg(source: str) -> str | None:
    """Use the Graphviz inside pygraphviz, or else a dot program. None if there is neither."""
    with _GRAPHVIZ, _quiet():
        try:
            import pygraphviz

            svg: bytes = pygraphviz.AGraph(string=source).draw(format="svg", prog="dot")
        except (ImportError, OSError):
            if not shutil.which("dot"):
                return None
            command = ["dot", "-Tsvg"]
            svg = subprocess.run(command, input=source.encode(), capture_output=True).stdout
    return svg[svg.index(b"<svg") :].decode() if b"<svg" in svg else None


@contextmanager
def _quiet() -> Iterator[None]:
    """Graphviz writes notes about fonts straight to file descriptor 2, which shows in red."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere, warnings.catch_warnings(action="ignore"):
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
