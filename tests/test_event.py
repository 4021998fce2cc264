"""The class tournament: packing a bot, its budget, the league, and the command."""

import asyncio
import csv
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import combinations

import nbformat
import pytest

from coursekit import cli
from coursekit.teacher.tournament import processes
from coursekit.teacher.tournament.entries import read_entries
from coursekit.teacher.tournament.league import Ejected, hold, ranked, rounds
from coursekit.teacher.tournament.packing import pack
from coursekit.tutor.report import SAVED_TYPE
from gamelib import ConnectFour, GameError, check
from tests.lessons.tools import code, learners, run, solution

FIRST = "return game.actions(state)[0]"


def apart(job, *arguments):
    """The browser's driver may have an event loop running in this thread, so use another."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(job, *arguments).result()


def main(arguments):
    return apart(cli.main, arguments)


def bot(*lines):
    return "def cup_bot(game, state):\n" + "".join(f"    {line}\n" for line in lines)


def hand_in(folder, name, *cells):
    cells = [f"start_lesson(11, name={name!r})", *cells]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    folder.mkdir(exist_ok=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def first_move(*cells):
    process = processes.BotProcess()
    try:
        return process.answer({"program": asdict(pack("cup_bot", cells)), "seed": 1, "moves": []})
    except Ejected as why:
        return {"forfeit": str(why)}
    finally:
        process.close()


@pytest.mark.parametrize(
    "cells",
    [
        ["N = 1", "N = 3", bot("return N")],
        ["N = 1", "N = N + 1\nN += 1", bot("return N")],
        [bot("return helper()"), "def helper(): return 1", "def helper():\r\n    return 3"],
        ["T = []\nfor n in range(3):\n    T.append(n)", "%time 1\n!ls", bot("return len(T)")],
        ["T = {}\ndef fill():\n    T[0] = 3\nfill()", bot("return T[0]")],
        ["def f(): return 2", "N = f()", "def f(): return 1", bot("return N + f()")],
        ["from functools import cache\n@cache\ndef f():\n    return 3", bot("return f()")],
        ["class A:\n    n = 3\n    def __call__(self, g, s): return self.n", "cup_bot = A()"],
        ["from math import *", "if ready('x'):\n    N = 9\n    play()", bot("return isqrt(N)")],
        ["from statistics import *; a = 1; b = 5", bot("return mean([a, b])")],
        ["cup_bot = lambda g, s: [n for n in g.actions(s) if n > 2][0]", "def broken(:"],
        [bot("print('é' * 99)", "display(1)", "import heapq", "return 3")],
    ],
)
def test_a_bot_brings_what_it_needs_and_nothing_else(cells):
    assert first_move("input()", *cells, "while True: pass", "cup_bot(1, 2)").get("move") == 3


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", "Line 2, in cup_bot: return 1 / 0"),
        ("return cup_bot(game, state)", "RecursionError"),
        ("return 0", "one of [1, 2, 3, 4, 5, 6, 7]"),
        ("return True", "It returned True"),
        ("return ...", "unfinished"),
        ("return (", "SyntaxError"),
        ("while True: pass", "500,000 steps"),
        ("while True:\n        try:\n            while True: pass\n        except: pass", "steps"),
        ("return any(n < 0 for n in range(10**12))", "500,000 steps"),
        ("from gamelib import search; return search(game, state, depth=30)", "500,000 steps"),
        ("while True: print('thinking')", "printing"),
        ("import time; time.sleep(999)", "slept"),
        ("return int(input())", "nobody can type"),
        ("exit()", "tried to stop Python"),
        ("import os; os._exit(0)", "made its own Python stop"),
        ("return sum(range(10**14))", "stuck"),
        ("import threading; threading.Event().wait()", "stuck"),
        ("big = []\n    while True: big.append('x' * 10**6)", "memory"),
        ("game.is_end = None; return 1", "changed `is_end`"),
        ("type(game).succ = None; return 1", "changed `succ`"),
        ("import gamelib; gamelib.limits.POSITIONS = 1; return 1", "changed `POSITIONS`"),
        ("open(LOG, 'w'); return 1", "a file"),
        ("import numpy; return 1", "needs `numpy`"),
    ],
)
def test_a_forfeit_says_why(body, reason, monkeypatch, tmp_path):
    if reason == "stuck":
        monkeypatch.setattr(processes, "CPU_SECONDS", 0.5)
        monkeypatch.setattr(processes, "IDLE_SECONDS", 1)
    monkeypatch.setattr(processes, "MOST_BYTES", 80_000_000)
    assert reason in first_move(f"LOG = {str(tmp_path / 'log')!r}", bot(body))["forfeit"]
    assert not list(tmp_path.iterdir())


def test_a_bot_that_watches_the_clock_gets_the_same_steps_every_time():
    cells = ["from gamelib import search", bot("return search(game, state, seconds=0.4)")]
    one, other = first_move(*cells), first_move(*cells)
    assert one == other and 100_000 <= one["steps"] < 101_000


@pytest.mark.parametrize("count", [4, 5, 16, 17, 28])
def test_everyone_meets_everyone_and_shares_the_first_move(count):
    names = list(map(str, range(count)))
    games = [game for day in rounds(names) for game in day]
    legs = 2 if count <= 16 else 1
    assert Counter(map(frozenset, games)) == {frozenset(p): legs for p in combinations(names, 2)}
    first, second = (Counter(side) for side in zip(*games, strict=True))
    assert all(abs(first[name] - second[name]) <= 1 for name in names)


class Scripted:
    """Bot n plays column 1 to 7 by a rule of its own. Bot 0 is ejected at its second move."""

    async def ask(self, request):
        self.name = request["program"]["name"] if "program" in request else self.name
        if self.name == "0" and len(request["moves"]) > 1:
            raise Ejected("Gone.")
        game = ConnectFour(request["moves"])
        legal = game.actions(game.start_state())
        return {"move": legal[sum(self.name.encode()) * len(request["moves"]) // 3 % len(legal)]}

    def close(self):
        pass


@pytest.mark.parametrize("count", [1, 2, 3, 6, 20])
def test_the_knockout_takes_the_best_of_the_class_down_to_one(count):
    entries = {str(n): pack(str(n), []) for n in range(count)}
    event = apart(asyncio.run, hold(entries, Scripted, 1, 2))
    assert event.league.points["0"] == 0 and sum(event.league.points.values()) == len(
        event.league.games
    )
    order = [name for name in ranked(event.league) if name in entries or count == 1][:16]
    left = set(order)
    assert event.knockout[0][0].names[0] == order[0]
    for stage in event.knockout:
        assert sorted(name for tie in stage for name in tie.names) == sorted(left)
        for tie in (tie for tie in stage if tie.games):
            wins = Counter(game.names[game.winner] for game in tie.games if game.winner)
            assert tie.winner == min(tie.names, key=lambda n: (-wins[n], order.index(n)))
        left = {tie.winner for tie in stage}
    assert len(left) == 1


def test_the_bot_that_passed_is_saved_and_plays_even_if_its_cells_have_gone(tmp_path):
    space = run(["def column(game, state): return game.actions(state)[-1]"])
    report = check("class_bot", run([bot("return column(game, state)")], space)["cup_bot"])
    assert report.passed
    hand_in(tmp_path, "Ann", "pass")
    notebook = nbformat.read(tmp_path / "Ann.ipynb", 4)
    notebook.cells[1].outputs = [nbformat.v4.new_output("display_data", report.bundle())]
    nbformat.write(notebook, tmp_path / "Ann.ipynb")
    entries, notes = read_entries(tmp_path)
    assert first_move(*entries["Ann"].pieces)["move"] == 7 and "one that passed" in notes[-1]


def test_a_saved_bot_of_version_1_plays(root, tmp_path):
    saved = json.loads((root / "tests" / "samples" / "saved_bot_v1.json").read_bytes())
    hand_in(tmp_path, "Ann", "pass")
    notebook = nbformat.read(tmp_path / "Ann.ipynb", 4)
    notebook.cells[1].outputs = [nbformat.v4.new_output("display_data", {SAVED_TYPE: saved})]
    nbformat.write(notebook, tmp_path / "Ann.ipynb")
    assert first_move(*read_entries(tmp_path)[0]["Ann"].pieces)["move"] in range(1, 8)


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["return 4"], "it would forfeit"),
        (["return game.actions(state)[1]"], "it would forfeit"),
        (["for n in range(400_000): pass", FIRST], "it is too near the budget"),
    ],
)
def test_the_check_turns_down_a_bot_that_could_forfeit(lines, label):
    report = check("class_bot", run([bot(*lines)])["cup_bot"])
    assert report.label == label and "bot" not in report.bundle()[SAVED_TYPE]


def test_the_lesson_itself_is_an_entry_and_an_untouched_copy_is_unfinished():
    assert first_move(*code(solution("11")))["move"] == 4
    assert "unfinished" in first_move(*code(learners("11")))["forfeit"]


def test_the_command(tmp_path, monkeypatch, capsys):
    folder, out = tmp_path / "class", tmp_path / "out"
    hand_in(folder, "=Zoë", "import random", bot("return random.choice(game.actions(state))"))
    hand_in(folder, "Bo", bot("return 1 / 0"))
    hand_in(folder, "Cy", "x = 1")
    command = ["tournament", str(folder), "--out", str(out)]
    monkeypatch.setattr("builtins.input", lambda _: "")
    assert main(command) == 1 and not out.exists()
    assert "runs your learners' code" in capsys.readouterr().out
    monkeypatch.setattr("builtins.input", lambda _: " Yes ")
    assert main(command) == 0 and main([*command, "--yes"]) == 0
    assert "left alone" in capsys.readouterr().out
    for name in ("table.csv", "tournament.html"):
        assert (out / name).read_bytes() == (tmp_path / "out-2" / name).read_bytes()
    table = csv.DictReader((out / "table.csv").read_text(encoding="utf-8-sig").splitlines())
    rows = {row["bot"]: row for row in table}
    assert sum(int(rows["'=Zoë"][key]) for key in ("wins", "draws", "losses")) == 6
    assert "ZeroDivision" in rows["Bo"]["trouble"] and "no function" in rows["Cy"]["trouble"]


def test_too_many_bots_or_none_are_refused(tmp_path):
    hand_in(tmp_path, "Cy", "x = 1")
    with pytest.raises(GameError, match="No bot was found"):
        read_entries(tmp_path)
    for number in range(41):
        hand_in(tmp_path, f"Kid{chr(97 + number % 26)}{'z' * (number // 26)}", bot(FIRST))
    with pytest.raises(GameError, match="limit is 40"):
        read_entries(tmp_path)
