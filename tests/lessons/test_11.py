"""Lesson 11: its numbers, its tournament, and the wrong answers that it must turn down."""

import math
import re

import pytest

from gamelib import AGENT, ConnectFour, check, search, tournament
from tests.lessons.tools import (
    code,
    defined,
    judged,
    outputs,
    solution,
    stated,
)


def cell_with(text):
    return next(source for source in code(solution("11")) if text in source)


def position(name):
    return ConnectFour(re.search(r'ConnectFour\("(\d+)"', cell_with(f"{name} = ConnectFour"))[1])


def x_wins_within(game, state, plies):
    if game.is_end(state) or plies == 0:
        return game.is_end(state) and game.utility(state) > 0
    pick = any if game.player(state) == AGENT else all
    return pick(x_wins_within(game, game.succ(state, a), plies - 1) for a in game.actions(state))


def first_win(game):
    return next(d for d in range(1, 8) if x_wins_within(game, game.start_state(), d))


@pytest.fixture(scope="module")
def space():
    return defined("11")


def test_the_size_of_the_game():
    game = ConnectFour()
    branching, plies = stated("11", "by about {}, and a game can last {} plies")
    assert (branching, plies) == (game.columns, game.columns * game.rows)
    nodes_in_a_year = 549_946 * 365 * 24 * 3600
    assert stated("11", "only about {} plies deep") == round(math.log(nodes_in_a_year, branching))


def test_the_horizon():
    depth = first_win(position("puzzle"))
    assert check("horizon", depth).passed
    assert stated("11", "X needs {} moves, and O gets {} in") == [depth // 2 + 1, depth // 2]


def test_the_guess_that_o_is_fine_is_wrong(space):
    game, column = position("trouble"), int(stated("11", "X can play column {},"))
    guess = search(game, depth=2, evaluate=space["centre_discs"]).value
    assert guess == stated("11", "two plies ahead, and guesses {}.")
    assert first_win(game) == stated("11", "The win comes at ply {},")
    assert x_wins_within(game, game.succ(game.start_state(), column), 2)


@pytest.mark.parametrize("seed", range(3))
def test_the_worked_guess_wins_and_not_by_luck(space, seed):
    bots = {"my bot": space["cup_bot"], "rival": space["rival"], "zero": space["zero"]}
    results = tournament(ConnectFour(), bots, rounds=2, seed=seed)
    assert results.points["my bot"] > results.points["zero"] > results.points["rival"]
    assert results.games[int(stated("11", "Yours is X in game {}."))].names[AGENT] == "my bot"


@pytest.mark.parametrize("guess", [lambda *_: 100, "centre_discs"])
def test_a_guess_that_knows_little_does_not_come_first(space, guess):
    def mine(game, state):
        return search(game, state, depth=2, evaluate=space.get(guess, guess)).action

    bots = {"mine": mine, "rival": space["rival"], "zero": space["zero"]}
    points = tournament(ConnectFour(), bots, rounds=2).points
    assert points["mine"] == points["zero"]


def test_the_deepening_cell_shows_its_depths():
    printed = "".join(output.get("text", "") for output in outputs(solution("11")))
    assert re.search(r"depth 1 .*\ndepth 2 .*\ndepth 3 ", printed)


def test_a_table_that_ignores_depth_fails():
    edits = (
        "evaluate):", "evaluate, memo=None):\n    memo = {} if memo is None else memo",
        "    scores = []", "    if state in memo:\n        return memo[state]\n    scores = []",
        "depth - 1, evaluate)", "depth - 1, evaluate, memo)",
        "return max(scores)", "return memo.setdefault(state, max(scores))",
        "return min(scores)", "return memo.setdefault(state, min(scores))",
    )  # fmt: skip
    assert judged("11", "depth_limit", *edits).status == "mistake"


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("depth_limit", "depth - 1", "depth + 1", "a result is wrong"),
        ("threes", "total - 1", "total", "a result is wrong"),
        ("threes", 'line.count(".") == 1', "True", "a blocked line counts"),
        ("threes", "total = total + 1", "total = 1", "a result is wrong"),
        ("proof_depth", " or value == -math.inf", "", "it misses O's wins"),
        ("proof_depth", "value == math.inf or ", "", "it misses X's wins"),
        ("proof_depth", "or value == -math.inf", "or -math.inf", "Only a value of"),
        ("proof_depth", "search(game, state,", "search(game,", "a result is wrong"),
    ],
)
def test_a_wrong_answer_gets_the_lessons_reply(name, old, new, words):
    report = judged("11", name, old, new)
    assert report.status == "mistake" and words in str(report)
