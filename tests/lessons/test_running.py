"""The learner's copies, run as a learner runs them."""

import shutil
import subprocess
import sys

import nbformat

from coursekit.publish.authoring import rerun
from coursekit.tutor import records
from tests.lessons.slices import after_a_change
from tests.lessons.tools import (
    CHECK,
    NOTEBOOKS,
    PATHS,
    code,
    each_lesson,
    exercise_names,
    learners,
    outputs,
    run,
    solution,
    verdicts,
)


@each_lesson
def test_an_untouched_copy_says_not_yet_and_runs_twice(lesson, tmp_path):
    notebook = learners(lesson)
    notebook.cells = [nbformat.v4.new_code_cell(s) for s in code(notebook) for _ in range(2)]
    rerun(notebook, lesson, tmp_path)
    names = exercise_names(PATHS[lesson].name)
    assert verdicts(notebook) == [(name, "not yet") for name in names for _ in range(2)]
    assert not [output for output in outputs(notebook) if output.get("name") == "stderr"]
    assert "Ellipsis" not in str(outputs(notebook)) and "was made before" not in str(notebook)


@each_lesson
def test_the_later_cells_run_whichever_exercise_is_left_out(lesson):
    """Each exercise in turn is the only one left undone, and then the only one done.

    A cell that does not depend on it runs as in the solution, or as in the untouched copy.
    """
    blank, solved = code(learners(lesson)), code(solution(lesson))
    for place, source in enumerate(solved):
        if CHECK.search(source) and ("def " in source or "class " in source):
            for others, this in ((solved, blank), (blank, solved)):
                records.latest.clear()
                cells = [*others[:place], this[place], *others[place + 1 :]]
                reports = run(after_a_change(others, cells))["reports"]
                assert not [name for name, report in reports.items() if report.unchecked]


def test_a_slice_keeps_what_a_change_can_reach_and_what_that_needs():
    cells = [
        "import math",
        "size = 3",
        "colour = 1",
        'def f(n):\n    return n\ncheck("first", f)',
        "def g(colour):\n    return f(colour)",
        "print(colour)",
        "print(g(size))",
        'print(ready("first"))',
    ]
    emptied = after_a_change(cells, [*cells[:3], "pass", *cells[4:]])  # later cells still need `f`
    assert emptied == [cells[0], cells[1], "pass", cells[4], cells[6], cells[7]]


def test_nbval_notices_a_reversed_halving_winner(root, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for package in ("gamelib", "coursekit"):
        shutil.copytree(root / package, tmp_path / package)
    shutil.copytree(NOTEBOOKS / "checks", tmp_path / "notebooks" / "checks")
    shutil.copy(NOTEBOOKS / "conftest.py", tmp_path)
    shutil.copy(PATHS["06"], tmp_path)
    for page in NOTEBOOKS.glob("0[16]_*.ipynb"):  # lesson 06 links to lesson 01
        shutil.copy(page, tmp_path / "notebooks")
    rules = tmp_path / "gamelib" / "games" / "halving.py"
    rules.write_text(rules.read_text().replace("winner * math.inf", "-winner * math.inf"))
    command = [sys.executable, "-m", "pytest", "--nbval", PATHS["06"].name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 1 and " 1 failed" in result.stdout and "Halving" in result.stdout
