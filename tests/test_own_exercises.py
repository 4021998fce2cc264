"""A teacher's exercise, from a cell or a file, through to the tally and the class report."""

import csv
import io

import nbformat
import pytest

from coursekit.cli import main
from coursekit.publish.authoring import rerun
from gamelib import GameError, HalvingGame, alphabeta, check, minimax, ready, tally
from gamelib.exercises import (
    SOLVERS,
    Report,
    answer,
    attempt,
    bug_hunt,
    call,
    examples,
    exercise,
    searches,
)
from tests.oracle import cell, run_cell
from tests.styles import MINIMAX

FILE = """
from gamelib.exercises import Slip, examples, exercise
exercise("Double it", examples(lambda n: 2 * n, [0, 3], "Twice n.",
    Slip(lambda n: n * n, "it squares", "Multiply by 2.")), lesson=1)
"""
CELLS = [
    "import my_checks\nfrom gamelib import *\nfrom gamelib.exercises import *",
    'exercise("=legs", answer(8, "Yes.", "Count them."))\ncheck("=legs", 8)',
    'check("double_it", lambda n: n * n)',
    "tally(1)",
]


def test_from_a_notebook_to_the_class_report(tmp_path, capsys):
    (tmp_path / "my_checks.py").write_text(FILE)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    nbformat.write(rerun(notebook, "own", tmp_path), tmp_path / "Ann.ipynb")
    shown = notebook.cells[-1].outputs[0].data["text/plain"]
    assert "✗ it squares" in shown and "=legs" in shown and "Exercise 4" in shown
    (tmp_path / "my_checks.py").write_text("raise SystemExit")  # the report runs nothing
    assert main(["report", str(tmp_path), "--csv"]) == 0
    (row,) = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (row["double_it"], row["'=legs"], row["zero_sum"]) == ("wrong-value", "passed", "")


def test_running_the_cell_again_replaces_it_and_a_stretch_counts_apart():
    exercise("legs", answer(6, "", ""), 20)
    exercise("legs", answer(8, "", ""), "20")
    exercise("eyes", answer(8, "", ""), 20, stretch=True)
    assert check("legs", 8).passed
    assert str(tally(20)).startswith("Lesson 20: 1 of 1 passed. Stretch: 0 of 1.")


@pytest.mark.parametrize("arguments", [("legs", 8), ("", print), ("legs", print, "seven")])
def test_a_bad_exercise_is_refused(arguments):
    with pytest.raises(GameError):
        exercise(*arguments)


def test_cases_are_fresh_for_each_run_and_need_not_be_boards():
    exercise("last", examples(lambda items, word: items[-1], [([1, 2], "hello")], ""))
    assert check("last", lambda items, word: items.pop()) and check("last", lambda a, b: a.pop())
    exercise("length", examples(len, ["hello"], ""))
    assert check("length", lambda word: 0).picture is None


def test_a_bug_hunt_is_not_yet_only_while_its_code_is_untouched():
    planted = "def f(n):\n    return n / 2"
    exercise("half", bug_hunt(examples(lambda n: n // 2, [4, 5], "Round down."), cell(planted)))
    tried = [
        planted,
        f"{planted}  # hmm\n\n",
        "def f(n):\n    return n / 2.0",
        "f = lambda n: n // 2",
    ]
    statuses = [check("half", cell(source)).status for source in tried]
    assert statuses == ["not yet", "not yet", "mistake", "passed"]


@pytest.mark.parametrize(
    "source",
    [
        "f = minimax",
        "def f(game, state):\n    return alphabeta(game, state)",
        "def helper(g, s):\n    return minimax(g, s)\nf = lambda g, s: helper(g, s)",
        "import gamelib as lib\ndef f(game, state):\n    return lib.solve(game, state)[:2]",
        "def f(game, state):\n    from gamelib import minimax as m\n    return m(game, state)",
    ],
)
def test_our_own_solver_is_no_answer(source):
    exercise("mine", searches(), forbidden=SOLVERS)
    function = cell(source, minimax=minimax, alphabeta=alphabeta)
    assert function(HalvingGame(2), (1, 2))[1] < 0
    assert check("mine", function).mistake == "borrowed"
    assert check("mine", cell(MINIMAX["generator"].replace("f(", "minimax("), "minimax")).passed


def test_a_pass_goes_stale_when_a_helper_is_rewritten(capsys):
    exercise("double", examples(lambda n: 2 * n, [1, 2], ""))
    function = cell("def two():\n    return 2\ndef f(n):\n    return two() * n")
    assert check("double", function) and ready("double")
    run_cell("def two():\n    return 3", function.__globals__)
    assert not ready("double") and "has changed" in capsys.readouterr().out


def test_a_judge_of_ones_own_tells_the_learners_faults_from_its_own():
    def judge(function):
        tried = attempt(function, 0)
        return tried.report("With 0:") if tried.failed else Report(evidence=f"{1 / tried.value}")

    exercise("own", judge)
    crash = check("own", cell("def f(n):\n    print('hello')\n    return 1 / n"))
    assert (crash.mistake, crash.printed) == ("crash", "hello\n")
    assert crash.evidence.startswith("With 0:") and "Line 3" in crash.evidence
    assert check("own", cell("def f(n):\n    while True:\n        pass")).mistake == "runaway"
    assert check("own", cell("def f(n):\n    return n")).status == "not checked"
    assert check("own", cell("def f(n):\n    return 2")).evidence == "0.5"


def test_a_failed_call_ends_the_judge_as_the_learners_mistake():
    exercise("own", lambda function: Report(evidence=call(function)))
    assert check("own", lambda: [][0]).mistake == "crash" and check("own", lambda: "Yes.").passed


def test_a_call_that_worked_has_no_report():
    with pytest.raises(ValueError, match="failed"):
        attempt(len, "abc").report()
