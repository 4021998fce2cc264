"""Lesson 10: its numbers, and the wrong answers that it must turn down."""

import re
from functools import cache
from itertools import permutations

import pytest

from gamelib import AGENT, OPPONENT, HalvingGame, TicTacToe, check, watch
from tests.lessons.tools import defined, judged, prose, reply_to, stated


@cache
def nodes(number):
    return 1 if number == 0 else 1 + nodes(number // 2) + nodes(number - 1)


def states(game):
    seen, waiting = set(), [game.start_state()]
    while waiting:
        if (state := waiting.pop()) not in seen:
            seen.add(state)
            waiting += [game.succ(state, action) for action in game.actions(state)]
    return seen


def test_the_sizes_of_the_halving_game():
    count, start = stated("10", "visits {} nodes to solve the halving game from {}.")
    assert count == nodes(int(start))
    start, count = stated("10", "tree from {} has {} nodes")
    assert count == nodes(int(start))
    assert stated("10", "There are just {}.") == len(states(HalvingGame(int(start))))


def test_the_sizes_of_tic_tac_toe():
    game = TicTacToe()

    @cache
    def below(state):
        return 1 + sum(below(game.succ(state, action)) for action in game.actions(state))

    assert stated("10", "that takes {} nodes") == below(game.start_state())
    assert stated("10", "Tic-tac-toe has {} states") == len(states(game))


def test_the_table_keeps_the_opening_promise():
    space, start = defined("10"), int(stated("10", "Change 50 to {}."))
    assert watch(space["table_minimax"], HalvingGame(start)).visited < 1000
    assert space["games_from"](int(stated("10", "change 6 to {}:")), {}) > 2_000_000


def test_the_answers_by_hand():
    marks = [(1, "X"), (2, "O"), (5, "X"), (9, "O")]
    orders = [p for p in permutations(marks) if [mark for _, mark in p] == list("XOXO")]
    assert check("move_orders", len(orders)).passed
    game, state = HalvingGame(9), (AGENT, int(stated("10", "the value of `(AGENT, {})`")))
    assert check("table_keys", [game.succ(state, a) for a in game.actions(state)]).passed
    assert not check("table_keys", [(OPPONENT, 4), (OPPONENT, 7)]).passed


def test_the_queen_loses_on_wythoffs_pairs():
    """They are OEIS A000201 and A001950."""
    wins, table = defined("10")["queen_wins"], {}
    lost = [(x, y) for x in range(16) for y in range(x, 16) if not wins(x, y, table)]
    assert lost == [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15)]


@pytest.mark.parametrize(
    "edits",
    [
        ("table=None", "table={}"),
        (
            "table=None):\n    if table is None:\n        table = {}",
            "unused=None):",
            "def ",
            "table = {}\ndef ",
        ),
    ],
    ids=["default", "global"],
)
def test_a_table_that_outlives_its_search_is_refused_every_time(edits):
    """The next cells count nodes, and would count 1."""
    report = reply_to(
        "10", "table_minimax", *edits, 'check("', 'check("table_minimax", table_minimax)\ncheck("'
    )
    assert report.status == "mistake" and "bound" not in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("table_games", "table[number] = total", "pass", "the table is not filled"),
        ("table_games", "number in table", "False", "the table is never read"),
        ("table_games", "return table[number]", "return number", "a result is wrong"),
        ("table_minimax", "if state in table", "if False", "Look for the state in the table"),
        ("table_minimax", "child, table)", "child)", "Give the same table to every call"),
        ("table_minimax", "table[state] = value", "pass", "Store each state's value"),
        ("table_queen", "if not queen_wins", "if queen_wins", "a result is wrong"),
        ("table_queen", "table[(x, y)] = can_win", "pass", "the table is not filled"),
        ("table_queen", "return table[(x, y)]", "return True", "until it finds a key"),
        ("table_queen", "can_win = True", "return True", "Is every answer stored"),
        ("table_key_bug", "key = state", "key = player + number", "a result is wrong"),
        ("table_bug", "best > alpha and best < beta", "False", "the table saves no work"),
        ("table_bug", "best > alpha and best < beta", "alpha <= best <= beta", ""),
        ("table_bug", "best > alpha and best < beta", "best < beta", ""),
        ("table_bug", "best > alpha and best < beta", "alpha < best", ""),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("10", name, old, new)
    assert report.status == "mistake" and words in str(report)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("table_key_bug", "key = state", "key = player * number"),
        ("table_key_bug", "key = state", "key = str(state)"),
        ("table_queen", "    if (x, y) in", "    x, y = sorted([x, y])\n    if (x, y) in"),
    ],
)
def test_a_right_answer_in_another_style_passes(name, old, new):
    assert judged("10", name, old, new).passed


@pytest.mark.parametrize("stored", ["table[state] = scores[0]", "table[child] = value"])
def test_a_table_without_pruning_is_not_told_about_bounds(stored):
    report = judged("10", "table_minimax", "table[state] = value", stored)
    assert report.status == "mistake" and "bound" not in str(report)


def test_the_picture_of_the_queens_moves():
    rows = re.findall(r"(?m)^(\d)  ([.*Q ]+)$", prose("10"))
    marks = {(x, int(y)): mark for y, row in rows for x, mark in enumerate(row.split())}
    queen = tuple(map(int, stated("10", "Here she is on `({}, {})`")))
    stars = {square for square in marks if marks[square] == "*"}
    assert marks[queen] == "Q" and stars == set(defined("10")["queen_moves"](*queen))
