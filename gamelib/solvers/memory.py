"""How much memory this process is using."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module


def bytes_in_use() -> int:
    """The figure from whichever source this Python has, or 0 if it has none."""
    return _meter()()


@cache
def _meter() -> Callable[[], int]:
    for make in (_from_linux, _from_psutil, _from_pyodide, _from_resource):
        try:
            meter = make()
            meter()
            return meter
        except (ImportError, AttributeError, OSError, ValueError):
            continue
    return lambda: 0


def _from_linux() -> Callable[[], int]:  # a solver looks often, and this needs no import
    page, figures = os.sysconf("SC_PAGE_SIZE"), os.open("/proc/self/statm", os.O_RDONLY)
    return lambda: int(os.pread(figures, 200, 0).split()[1]) * page


def _from_psutil() -> Callable[[], int]:  # Jupyter's kernel needs it, on every system
    psutil = import_module("psutil")
    return lambda: psutil.Process().memory_info().rss


def _from_pyodide() -> Callable[[], int]:
    runtime = import_module("pyodide_js")._module
    return lambda: runtime.HEAP8.length


def _from_resource() -> Callable[[], int]:
    resource, unit = import_module("resource"), 1 if sys.platform == "darwin" else 1024
    return lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_meter.cache_clear)  # or it would read its parent's figure
