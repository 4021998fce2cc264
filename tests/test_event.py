"""The class tournament: packing a bot, its budget, the league, and its results."""

import asyncio
import csv
import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import combinations

import nbformat
import pytest

from coursekit.teacher.report.archives import gather
from coursekit.teacher.report.marks import mark_class
from coursekit.teacher.tournament import budget
from coursekit.teacher.tournament.contestant import Contestant
from coursekit.teacher.tournament.entries import read_entries
from coursekit.teacher.tournament.league import Referee, ranked, rounds
from coursekit.teacher.tournament.packing import pack
from coursekit.teacher.tournament.scoreboard import results
from coursekit.tutor.report import SAVED_TYPE
from gamelib import ConnectFour, GameError, check
from tests.lessons.tools import code, learners, run, solution

FIRST = "return game.actions(state)[0]"


class Here(Contestant):
    """A seat in this Python. It has dice of its own, as a worker in the browser has."""

    dice = random.getstate()

    async def ask(self, line, seconds):
        random.setstate(self.dice)
        reply, self.dice = self.reply(line), random.getstate()
        return reply

    def close(self):
        pass


def held(entries, seat=Here, tell=lambda *_: None):
    """The browser's driver may have an event loop running in this thread, so use another."""
    with ThreadPoolExecutor() as pool:
        referee = Referee(seat, 1, asyncio.Semaphore(2), tell)
        return pool.submit(asyncio.run, referee.hold(entries)).result()


def bot(*lines):
    return "def cup_bot(game, state):\n" + "".join(f"    {line}\n" for line in lines)


def notebook(name, *cells, output=None):
    cells = [*map(nbformat.v4.new_code_cell, [f"start_lesson(11, name={name!r})", *cells])]
    cells[-1].outputs = [nbformat.v4.new_output("display_data", output)] if output else []
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()


def entries_in(notebooks):
    return read_entries(mark_class(gather({f"{n}.ipynb": data for n, data in notebooks.items()})))


def first_move(*cells):
    return Contestant().answer({"program": asdict(pack("cup_bot", cells)), "seed": 1, "moves": []})


@pytest.mark.parametrize(
    "cells",
    [
        ["N = 1", "N = 3", bot("return N")],
        ["N = 1", "N = N + 1\nN += 1", bot("return N")],
        [bot("return helper()"), "def helper(): return 1", "def helper():\r\n    return 3"],
        ["T = []\nfor n in range(3):\n    T.append(n)", "%time 1\n!ls", bot("return len(T)")],
        ["T = {}", "T.setdefault(0, 3)", bot("return T[0]")],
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
        ("raise KeyboardInterrupt", "interrupted"),
        ("s = 'x'\n    while True: s = s + s", "memory"),
        ("big = []\n    while True: big.append('x' * 10**6)", "memory"),
        ("game.is_end = None; return 1", "changed `is_end`"),
        ("type(game).succ = None; return 1", "changed `succ`"),
        ("import gamelib; gamelib.limits.POSITIONS = 1; return 1", "changed `POSITIONS`"),
        ("open(LOG, 'w'); return 1", "a file"),
        ("import numpy; return 1", "needs `numpy`"),
    ],
)
def test_a_forfeit_says_why(body, reason, monkeypatch, tmp_path):
    monkeypatch.setattr(budget, "MOST_BYTES", 80_000_000)
    assert reason in first_move(f"LOG = {str(tmp_path / 'log')!r}", bot(body))["forfeit"]
    assert not list(tmp_path.iterdir())


def test_the_rules_leave_a_kernels_other_threads_alone(tmp_path):
    asked, answered, times = threading.Event(), threading.Event(), []

    def beside():
        asked.wait()
        time.sleep(0.001)
        (tmp_path / "history").write_text("kept")
        times.append(time.time())
        answered.set()

    threading.Thread(target=beside, daemon=True).start()
    meter, before = budget.Meter(), time.time()
    meter.run(lambda: (asked.set(), answered.wait(10)))
    assert (meter.foul, meter.steps) == ("", 0) and times[0] >= before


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

    async def ask(self, line, seconds):
        request = json.loads(line)
        self.name = request["program"]["name"] if "program" in request else self.name
        if self.name == "0" and len(request["moves"]) > 1:
            return "stuck"
        game = ConnectFour(request["moves"])
        legal = game.actions(game.start_state())
        place = sum(self.name.encode()) * len(request["moves"]) // 3
        return json.dumps({"move": legal[place % len(legal)]})

    def close(self):
        pass


@pytest.mark.parametrize("count", [1, 2, 3, 6, 20])
def test_the_knockout_takes_the_best_of_the_class_down_to_one(count):
    entries = {str(n): pack(str(n), []) for n in range(count)}
    told = []
    event = held(entries, Scripted, told.append)
    assert told[-2].split()[-1] == told[-2].split()[-3] and "knockout" in told[-1]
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


def test_the_bot_that_passed_is_saved_and_plays_even_if_its_cells_have_gone():
    space = run(["def column(game, state): return game.actions(state)[-1]"])
    report = check("class_bot", run([bot("return column(game, state)")], space)["cup_bot"])
    assert report.passed
    entries, notes = entries_in({"Ann": notebook("Ann", "pass", output=report.bundle())})
    assert first_move(*entries["Ann"].pieces)["move"] == 7 and "one that passed" in notes[-1]


def test_a_saved_bot_of_version_1_plays(root):
    saved = json.loads((root / "tests" / "samples" / "saved_bot_v1.json").read_bytes())
    entries, _ = entries_in({"Ann": notebook("Ann", "pass", output={SAVED_TYPE: saved})})
    assert first_move(*entries["Ann"].pieces)["move"] in range(1, 8)


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["return 4"], "it cannot play yet"),
        (["return game.actions(state)[1]"], "it cannot play yet"),
        (["for n in range(400_000): pass", FIRST], "it is too near the budget"),
    ],
)
def test_the_check_turns_down_a_bot_that_could_forfeit(lines, label):
    report = check("class_bot", run([bot(*lines)])["cup_bot"])
    assert report.label == label and "bot" not in report.bundle()[SAVED_TYPE]


def test_the_lesson_itself_is_an_entry_and_an_untouched_copy_is_unfinished():
    assert first_move(*code(solution("11")))["move"] == 4
    assert "unfinished" in first_move(*code(learners("11")))["forfeit"]


def test_the_table_says_how_each_bot_did():
    cells = {
        "=Zoë": ["import random", bot("return random.choice(game.actions(state))")],
        "Bo": [bot("return 1 / 0")],
        "Cy": ["x = 1"],
    }
    entries, _ = entries_in({name: notebook(name, *cells[name]) for name in cells})
    rows = {row["bot"]: row for row in csv.DictReader(results(held(entries))["csv"].splitlines())}
    assert sum(int(rows["'=Zoë"][key]) for key in ("wins", "draws", "losses")) == 6
    assert "ZeroDivision" in rows["Bo"]["trouble"] and "no function" in rows["Cy"]["trouble"]


def test_too_many_bots_or_none_are_refused():
    with pytest.raises(GameError, match="No bot was found"):
        entries_in({"Cy": notebook("Cy", "x = 1")})
    names = [f"Kid{chr(97 + number % 26)}{'z' * (number // 26)}" for number in range(41)]
    with pytest.raises(GameError, match="limit is 40"):
        entries_in({name: notebook(name, bot(FIRST)) for name in names})
