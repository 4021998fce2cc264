"""The guard stops runaway code at its loop, leaves right code alone, and leaves no trace."""

import itertools
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import gamelib as g
from coursekit.guard.attempts import attempt_call
from coursekit.guard.boundary import Runaway, call
from coursekit.reading.unfinished import find_gap
from gamelib import AGENT, check, find_defeat, limits, watch
from gamelib.origin import is_learners
from tests.oracle import TakeAway, cell
from tests.styles import MINIMAX

BOXES = g.TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
SPIN = "def f(*_):\n    while True:\n        pass"


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    for name, seconds in [("STUCK", 0.15), ("RULE", 0.6), ("BUSY", 0.9), ("REPAIR", 0.3)]:
        monkeypatch.setattr(limits, f"{name}_SECONDS", seconds)


RUNAWAYS = {
    "one line": "def f(game, state):\n    while True: pass",
    "printing": "def f(game, state):\n    while True: print('hello')",
    "same state": "def f(game, state):\n    while not game.is_end(state): game.succ(state, 1)",
    "recursion": "def f(game, state):\n    return f(game, state)",
    "retrying": (
        "def f(game, state):\n    for _ in 'ab':\n        try:\n            f(game, state)\n"
        "        except Exception:\n            pass"
    ),
    "swallowing": (
        "def f(game, state):\n    while True:\n        try:\n            while True:\n"
        "                game.player(state)\n        except:\n            pass"
    ),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_is_stopped(name, capsys):
    function, before = cell(RUNAWAYS[name]), (sys.gettrace(), sys.getprofile())
    report = check("minimax", function)
    assert report.mistake == "runaway"
    for text in map(str, (report, watch(function, BOXES), find_defeat(BOXES, function, AGENT))):
        assert re.search(r"Line [245], in f: \S", text)
    assert (sys.gettrace(), sys.getprofile()) == before
    assert capsys.readouterr().out == "" and len(report.printed) < 2_100


def test_code_that_fills_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "RULE_SECONDS", 600)
    greedy = cell(
        "def f():\n    kept = []\n    for _ in range(400):\n        kept += ['x' * size]",
        size=5_000_000,
    )
    assert "filling the memory" in str(attempt_call(greedy).problem)


def test_an_interrupt_leaves_no_hook_behind():
    before = (sys.gettrace(), sys.getprofile(), sys.stdout)
    function = cell("def f(game, state):\n    raise KeyboardInterrupt")
    for use in (lambda: watch(function, BOXES), lambda: check("minimax", function)):
        with pytest.raises(KeyboardInterrupt):
            use()
        assert (sys.gettrace(), sys.getprofile(), sys.stdout) == before


def test_a_loop_is_shown_at_its_while_and_not_at_the_line_that_was_running():
    source = (
        "def helper(n):\n    return sum(range(300)) and n - 2\n"
        "def f():\n    n = 7\n    while n != 0:\n        n = helper(n)"
    )
    assert attempt_call(cell(source)).problem.where == "Line 5, in f: while n != 0:"


def test_a_loop_is_still_seen_on_a_jump_that_has_no_line():
    source = (
        "def f():\n    turns = 0\n    while turns >= 0:\n        for n in range(99):\n"
        "            if n < 0:\n                turns = 0\n        turns += 1"
    )
    problem = attempt_call(cell(source)).problem
    assert problem.where == "Line 3, in f: while turns >= 0:"
    assert "SECONDS" not in problem.what


@pytest.mark.parametrize(
    "body",
    [
        "while time.process_time() < until: pass",
        "while not over(until): pass",
        "while not over(until): g.minimax(g.HalvingGame(100))",
    ],
)
def test_a_loop_that_is_getting_somewhere_is_not_taken_for_stuck(body):
    source = (
        f"def over(t):\n    return time.process_time() > t\ndef f(until):\n    {body}\n    return 1"
    )
    assert call(cell(source, time=time, g=g), time.process_time() + 0.45, seconds=30) == 1


def test_a_slow_bot_is_told_its_time_and_how_to_raise_it():
    source = (
        "def f(game, state):\n    until = time.process_time() + 1.3\n"
        "    for _ in iter(lambda: time.process_time() > until, True): pass\n    return '-'"
    )
    bot, game = cell(source, time=time), g.HalvingGame(1)
    forfeit = find_defeat(game, bot).forfeit
    assert "0.9 seconds" in forfeit and "seconds=4" in forfeit and "loop" not in forfeit
    assert find_defeat(game, bot, seconds=4) is None


def test_waiting_is_not_charged_as_thinking_but_does_not_last_for_ever(monkeypatch):
    assert call(cell("def f():\n    time.sleep(1.2)\n    return 1", time=time)) == 1
    monkeypatch.setattr(limits, "WAITING_SECONDS", 1)
    monkeypatch.setattr(limits, "RULE_SECONDS", 100)
    with pytest.raises(Runaway, match="only waiting"):
        call(cell("def f():\n    while True: time.sleep(0.2)", time=time))


def test_our_own_long_work_on_a_learners_game_is_not_charged_to_them(monkeypatch):
    monkeypatch.setattr(limits, "RULE_SECONDS", 0.3)
    assert g.minimax(TakeAway(20)).value < 0


def test_a_stop_never_arrives_after_its_call_has_ended():
    """Calls that end at about the moment when they are stopped."""
    busy = cell("def f(t):\n    while time.process_time() < t: pass", time=time)
    outcomes = set()
    for step in range(60):
        try:
            call(busy, time.process_time() + 0.002 * step, seconds=0.02)
            outcomes.add("finished")
        except Runaway:
            outcomes.add("stopped")
        sum(n for n in range(20_000))  # a late Stop would land here
    assert outcomes == {"finished", "stopped"}


USES = {
    "play": lambda game: g.play(game, "human").message,
    "watch": lambda game: watch(g.minimax, game)._repr_mimebundle_()["text/plain"],
    "step": lambda game: g.step(g.minimax, game).summary,
    "draw_tree": lambda game: g.draw_tree(game, values=True),
    "defeat": lambda game: find_defeat(game, g.random_player(1))._repr_mimebundle_()["text/plain"],
}
RULES = ["start_state", "player", "is_end", "actions", "succ", "utility", "picture", "action_name"]


@pytest.mark.parametrize(("use", "rule"), list(itertools.product(USES, RULES)))
def test_a_loop_in_any_method_is_stopped_wherever_it_is_used(use, rule):
    game = type("Spinning", (TakeAway,), {rule: cell(SPIN)})(4 if use != "play" else 1)
    try:
        said = USES[use](game)
        if use == "play":
            widget = g.play(game, "human")
            widget.act("move", 0, 0)
            said += widget.message
    except g.GameError as error:
        said = str(error)
    assert "Line 2, in f: while True:" in said


@pytest.mark.parametrize("use", [g.check_game, g.solve, g.play])
def test_endless_actions_are_refused(use):
    game = type("Generous", (TakeAway,), {"actions": lambda *_: itertools.count(1)})(3)
    try:
        said = str(use(game))
    except g.GameError as error:
        said = str(error)
    assert "100,000 moves" in said


def test_a_learners_own_exception_still_comes_out_of_a_solver():
    with pytest.raises(ZeroDivisionError):
        g.solve(type("Dividing", (TakeAway,), {"utility": lambda *_: 1 / 0})(3))


def test_dots_in_a_type_are_not_a_gap():
    typed = "def f(game, state):\n    def scores() -> tuple[float, ...]: return ()\n    return 0"
    assert not find_gap(cell(typed))
    assert all(find_gap(cell(f"def f(a):\n    return {gap}")) for gap in ("a[...]", "..., ..."))


def test_a_learners_code_is_known_positively(tmp_path, monkeypatch):
    import zipfile

    with zipfile.ZipFile(tmp_path / "library.zip", "w") as archive:
        archive.writestr("zipped_library.py", "")
    (tmp_path / "my_own_bot.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "library.zip")
    monkeypatch.syspath_prepend(tmp_path)
    modules = ["my_own_bot", "zipped_library", "random", "pytest", "gamelib"]
    assert [name for name in modules if is_learners(vars(__import__(name)))] == ["my_own_bot"]


NO_THREADS = """
import sys, threading
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["resource"] = sys.modules["ctypes"] = None
import gamelib, linecache
for source in sys.argv[1:]:
    linecache.cache[source] = (1, None, source.splitlines(True), source)
    exec(compile(source, source, "exec"))
    print(gamelib.check("minimax", f).mistake)
"""


def test_it_works_with_no_threads_as_in_pyodide(root):
    found = [sys.executable, *map(shutil.which, ("python3.14", "python3.13", "python3.12"))]
    found += sorted(Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python"))
    for python in filter(None, found):
        if not subprocess.call(
            [python, "-c", "import sys; sys.monitoring"], stderr=subprocess.DEVNULL
        ):
            break
    else:
        pytest.skip("This needs Python 3.12 or newer, for sys.monitoring.")
    answers = [RUNAWAYS["one line"], RUNAWAYS["swallowing"], "AGENT = 1" + MINIMAX["generator"]]
    command = [python, "-X", "utf8", "-c", NO_THREADS, *answers]
    printed = subprocess.check_output(command, cwd=root, text=True, timeout=300)
    assert printed.split() == ["runaway", "runaway", "None"]
