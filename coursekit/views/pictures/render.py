"""Turns DOT into SVG, with whichever Graphviz this machine has."""

import os
import shutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Lock

_GRAPHVIZ = Lock()  # it keeps global state, and a click can be handled while a cell runs


def to_svg(source: str) -> str | None:
    """Use the web site's Graphviz, pygraphviz's, or a dot program. None if none can draw it."""
    for draw in (_with_viz_js, _with_pygraphviz, _with_dot):
        svg = draw(source)
        if b"<svg" in svg and b"</svg>" in svg:
            return svg[svg.index(b"<svg") :].decode()
    return None


def _with_viz_js(source: str) -> bytes:
    try:
        return str(import_module("viz_js").to_svg(source)).encode()  # see the site's kernel.js
    except ImportError:
        return b""


def _with_pygraphviz(source: str) -> bytes:
    try:
        with _GRAPHVIZ, _quiet():
            import pygraphviz

            return pygraphviz.AGraph(string=source).draw(format="svg", prog="dot") or b""
    except (ImportError, OSError, ValueError):  # ValueError: the layout or the rendering failed
        return b""


def _with_dot(source: str) -> bytes:
    program = shutil.which("dot")
    if not program:
        return b""
    try:
        return subprocess.run([program, "-Tsvg"], input=source.encode(), capture_output=True).stdout
    except OSError:
        return b""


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
