"""Lesson 12: the numbers that it states, and the wrong answers that it must refuse."""

import re
from fractions import Fraction
from statistics import fmean

import pytest

from gamelib import TicTacToe, check, limits, solve
from tests.lessons.tools import (
    code,
    judged,
    outputs,
    prose,
    solution,
    stated,
    verdict_on,
)

AVERAGE = "playout_average(game, child, 50)"


def trees():
    """The lesson's trees, with a win as 1 point."""
    cells = "\n".join(code(solution("12")))
    return [
        eval(part.partition(")")[0].replace("math.inf", "1"))
        for part in cells.split("TreeGame(")[1:]
    ]


def test_the_averages_of_the_three_trees():
    gamble, by_hand, bait = ([fmean(branch) for branch in tree] for tree in trees())
    assert [stated("12", "so it averages {}"), stated("12", "and it averages {}")] == gamble
    assert stated("12", "first branch averages {} and the second {}.") == by_hand
    assert stated("12", "would get only {}") == max(map(min, trees()[1]))
    assert check("average", max(by_hand)).passed
    assert stated("12", "average about {} points, which beats {}") == bait


def test_the_sums_in_the_prose():
    *numbers, total = stated("12", "`sum([{}, {}, {}])` is {}")
    top, bottom, quotient = stated("12", "`{} / {}` is {}")
    assert sum(numbers) == total and Fraction(int(top), int(bottom)) == quotient


def test_every_first_move_of_tic_tac_toe_draws():
    game = TicTacToe()
    assert "every first move in tic-tac-toe is a draw" in prose("12")
    assert {solve(game, game.succ(game.start_state(), n)).value for n in range(1, 10)} == {0}


def test_most_lines_of_four_pass_through_the_middle_of_the_bottom_row():
    lines = [
        [(x + n * dx, y + n * dy) for n in range(4)]
        for x in range(7)
        for y in range(6)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        if x + 3 * dx < 7 and 0 <= y + 3 * dy < 6
    ]
    through = [sum((x, 0) in line for line in lines) for x in range(7)]
    assert "The middle column: More lines of four" in prose("12")
    assert through[3] > max(through[:3]) and through[0] == min(through)


def test_the_corner_is_only_just_the_best_first_move():
    assert "The corner is best, but only just" in prose("12")
    printed = "".join(output.get("text", "") for output in outputs(solution("12")))
    worth = {name: float(n) for name, n in re.findall(r"(\w+) is worth ([\d.]+)", printed)}
    assert max(worth, key=worth.get) == "corner" and min(worth.values()) > 0.98


def test_a_bot_that_searches_the_whole_tree_is_refused(monkeypatch):
    """The next cell plays it at Connect Four, where it would never move."""
    monkeypatch.setattr(limits, "BUSY_SECONDS", 1)
    whole = """
def mean(game, state):
    if game.is_end(state):
        return points(game.utility(state))
    values = [mean(game, game.succ(state, action)) for action in game.actions(state)]
    return sum(values) / len(values)
"""
    report = judged("12", "by_playouts", AVERAGE, "mean(game, child)", "def ", f"{whole}def ")
    assert report.status == "mistake" and "Connect Four" in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("expectimax", ") / len", ") // len", "a result is wrong"),
        (
            "playout_bug",
            "random.choice(game.actions(state))",
            "game.actions(state)[0]",
            "never happens",
        ),
        (
            "playout_bug",
            "    while",
            "    state = game.start_state()\n    while",
            "a result is wrong",
        ),
        ("playout_bug", "(state) > 0", "(state) >= 0", "a result is wrong"),
        ("by_playouts", "child, 50", "state, 50", "there is a better move"),
        ("by_playouts", "child, 50", "child, 1", "misses the best average"),
        (
            "by_playouts",
            "best_score = -math.inf",
            "best_score = -1",
            "no move when every move loses",
        ),
        (
            "by_playouts",
            "None\n    best_score = -math.inf",
            "2\n    best_score = 0",
            "best average",
        ),
        ("by_playouts", "score > best_score", "score >= 0", ""),
        ("by_playouts", "game.player(state) * ", "", "opponent wants the lowest"),
        ("by_playouts", "return best_action", "return best_score", "It may be a score"),
        ("by_playouts", "return best_action", "return best_action, best_score", ""),
        ("half_awake", "(careful + careless) / 2", "careless", "a result is wrong"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("12", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("by_playouts", "score > best_score", "score >= best_score"),
        ("by_playouts", AVERAGE, "sum(playout(game, child) for _ in range(50))"),
        ("playout_bug", "return 0", "return points(game.utility(state))"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("12", name, old, new).passed


@pytest.mark.parametrize(
    ("result", "words"),
    [("playout(game, state)", "not the average"), ("playout_average(game, state, 50)", "not the")],
)
def test_an_old_copys_average_must_use_count_playouts(result, words):
    source = f"def f(game, state, count):\n    return {result}"
    assert words in verdict_on("12", "playout_average", source).label
