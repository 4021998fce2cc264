"""Reruns the solution notebooks, and makes the learner's copies from them."""

import copy
import re
import textwrap
from pathlib import Path
from typing import Any

from gamelib.game import GameError

_SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION(\n|\Z)", re.S | re.M)
_GIVEN = re.compile(r"^ *# Learners see: (.*)$", re.M)
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def build(notebooks: Path, names: list[str]) -> None:
    """Rebuild the lessons whose file names start with one of `names`, or else all of them."""
    import nbformat

    sources = sorted((notebooks / "solutions").glob("*.ipynb"))
    sources = [path for path in sources if path.name.startswith(tuple(names) or "")]
    if not sources:
        raise GameError(f"{notebooks / 'solutions'} has no such lessons. Run this in a clone.")
    for path in sources:
        solution = rerun(nbformat.read(path, as_version=4), path.name)
        nbformat.write(solution, path)
        nbformat.write(learners_copy(solution), notebooks / path.name)
        print(f"Built {path.name}")


def rerun(notebook: Any, name: str) -> Any:
    """Run every cell, and leave out whatever would differ from one run to the next."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook.metadata = copy.deepcopy(_METADATA)
    options: Any = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    try:
        NotebookClient(notebook, timeout=120, **options).execute()
    except CellExecutionError as error:
        raise GameError(f"{name} stopped with {error.ename}: {error.evalue}") from None
    notebook.metadata = copy.deepcopy(_METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def learners_copy(solution: Any) -> Any:
    """The notebook with no answers, teacher cells or outputs."""
    notebook = copy.deepcopy(solution)
    notebook.cells = [c for c in notebook.cells if "teacher" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _SOLUTION.sub(_gap, cell.source)
            cell.outputs, cell.execution_count = [], None
    return notebook


def _gap(block: re.Match[str]) -> str:
    """What stands in for an answer: its "Learners see" lines, `name = ...`, or `return ...`."""
    indent, answer, end = block.groups()
    lines = _GIVEN.findall(answer)
    if not lines:
        answer = textwrap.dedent(answer).strip()
        if name := re.fullmatch(r"(\w+) = .*", answer):
            lines = [f"{name[1]} = ..."]
        else:
            lines = ["# Write your code here."] * ("\n" in answer) + ["return ..."]
    return "\n".join(indent + line for line in lines) + end
