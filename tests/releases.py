"""Freezes what a release promises, for test_released.py to hold every later version to.

To add a release, check it out and run: python tests/releases.py NAME
"""

import inspect
import json
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import gamelib

FROZEN = Path(__file__).resolve().parent / "samples" / "releases"
CHECKOUT = Path(gamelib.__file__).resolve().parents[1]
CHECK = "application/vnd.gamelib.check+json"
PUBLIC = ("gamelib", "gamelib.exercises")


def verdicts(cells, folder):
    """Run cells in a new kernel, as a learner does. An error in any of them is raised."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    env = {**os.environ, "PYTHONPATH": str(CHECKOUT)}
    NotebookClient(notebook, timeout=300, store_widget_state=False).execute(cwd=folder, env=env)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert not [output for output in outputs if output.output_type == "error"]
    results = [output.data[CHECK] for output in outputs if CHECK in output.get("data", ())]
    return [[result["exercise"], result["status"]] for result in results]


def parameters(thing):
    """Each parameter's name and kind, and whether it can be left out. None if there is no call."""
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Exception)):
        return None
    found = inspect.signature(thing).parameters.values()
    return [[p.name, p.kind.name, p.default is not p.empty] for p in found]


def freeze(name):
    names = {
        f"{module}.{public}": parameters(getattr(import_module(module), public))
        for module in PUBLIC
        for public in import_module(module).__all__
    }
    numbers, notebooks = {}, {}  # a cell that two notebooks share is kept once
    for path in sorted((CHECKOUT / "notebooks").glob("**/[!.]*.ipynb")):
        if ".ipynb_checkpoints" in path.parts:
            continue
        cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        with tempfile.TemporaryDirectory() as folder:
            notebooks[path.relative_to(CHECKOUT / "notebooks").as_posix()] = {
                "cells": [numbers.setdefault(cell, str(len(numbers))) for cell in cells],
                "verdicts": verdicts(cells, folder),
            }
    parts = {"names": names, "notebooks": notebooks, "cells": {n: c for c, n in numbers.items()}}
    sections = [
        f'"{part}": {{\n'
        + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in entries.items())
        + "\n}"
        for part, entries in parts.items()
    ]
    FROZEN.mkdir(exist_ok=True)
    with (FROZEN / f"{name}.json").open("x", encoding="utf-8") as file:  # never refrozen
        file.write("{\n" + ",\n".join(sections) + "\n}\n")


if __name__ == "__main__":
    freeze(*sys.argv[1:])
